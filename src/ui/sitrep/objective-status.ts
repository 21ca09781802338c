// This file computes the status of one objective, for its mark on the map and its row on the scoreboard.
import { formatList, formatNumber, t } from "../../foundry/i18n.js";
import { getMechanic, isAssault } from "../../rules/sitrep/mechanics.js";
import { getPreset, isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import { EMPTY_HEADCOUNT, getZoneHolder, type ZoneHolder } from "../../rules/sitrep/scoring/zones.js";
import type { Headcount } from "../../rules/sitrep/sides.js";
import { formatTokenNameInSentence } from "../../state/seen/names.js";
import { listSeenHandlers } from "../../state/seen/sitrep.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { computeZoneStatus, findKnownTrueZone, mustBeDestroyed, type ZoneStatus } from "../../state/seen/zones.js";
import { isLoadFrozen } from "../../state/sitrep/carrying.js";
import { buildCurrentMarks } from "../../state/sitrep/marks.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";

type Holding = "held" | "lost" | "contested" | "open" | "removed";

export interface ObjectiveStatus {
  holding: Holding;
  icon: string;
  text: string;
  /** The mark on the map shows this figure in place of the icon. */
  face?: number;
}

const ICONS: Record<Holding, string> = {
  held: "check",
  lost: "xmark",
  contested: "bolt",
  open: "minus",
  removed: "ban",
};
const HOLDING_BY_HOLDER: Record<ZoneHolder, Holding> = { pc: "held", npc: "lost", both: "contested", nobody: "open" };

const buildObjectiveStatus = (holding: Holding, text: string): ObjectiveStatus => ({
  holding,
  icon: ICONS[holding],
  text,
});

function getTallyStatus({ sitrep, state }: SeenInPlay, id: string): ObjectiveStatus {
  const byEnemy = state.enemyHeld.includes(id);
  if (!state.held.includes(id))
    return {
      ...buildObjectiveStatus("open", t(byEnemy ? "Control.enemyScored" : "Control.open")),
      icon: "hand-pointer",
    };
  if (getPreset(sitrep).yields === "once") return buildObjectiveStatus("held", t("Control.scored"));
  return buildObjectiveStatus("held", t(byEnemy ? "Control.bothScored" : "Control.scoredThisRound"));
}

function getHaulStatus(inPlay: SeenInPlay): ObjectiveStatus {
  const handlers = listSeenHandlers(inPlay);
  const [handler] = handlers;
  if (inPlay.state.secured) return buildObjectiveStatus("held", t("Control.extracted"));
  if (isLoadFrozen(inPlay)) return { ...buildObjectiveStatus("contested", t("Control.frozen")), icon: "lock" };
  const tokens = listSeenTokensById(
    inPlay.sitrep.scene,
    handlers.map(({ token }) => token),
  );
  const names = tokens.map(formatTokenNameInSentence);
  if (!handler) return { ...buildObjectiveStatus("open", t("Control.lying")), icon: "hand" };
  return {
    ...buildObjectiveStatus(HOLDING_BY_HOLDER[handler.side], t("Control.carried", { names: formatList(names) })),
    icon: "hand-fist",
  };
}

const getRemovedStatus = ({ run }: SeenInPlay): ObjectiveStatus =>
  buildObjectiveStatus("removed", t(isFoughtOverWorks(run.setup) ? "Control.destroyed" : "Control.removed"));

/** An objective of an assault stays taken when the PCs move on, and is the enemy's until then even if it is empty. */
function getAssaultStatus(inPlay: SeenInPlay, id: string, { pc, npc }: Headcount): ObjectiveStatus {
  if (mustBeDestroyed(inPlay, id)) return buildObjectiveStatus("lost", t("Control.toDestroy"));
  if (npc > 0)
    return buildObjectiveStatus(pc > 0 ? "contested" : "lost", t("Zone.enemiesIn", { npc: formatNumber(npc) }));
  if (inPlay.state.held.includes(id)) return buildObjectiveStatus("held", t("Control.taken"));
  return pc > 0
    ? buildObjectiveStatus("held", t("Control.beingTaken"))
    : buildObjectiveStatus("open", t("Control.toTake"));
}

export function getZoneStatus(inPlay: SeenInPlay, id: string, { headcounts, forecast }: ZoneStatus): ObjectiveStatus {
  const { run, state } = inPlay;
  if (state.removed.includes(id)) return getRemovedStatus(inPlay);
  const headcount = headcounts[id] ?? EMPTY_HEADCOUNT;
  if (isAssault(run.setup)) return getAssaultStatus(inPlay, id, headcount);
  const figures = { pc: formatNumber(headcount.pc), npc: formatNumber(headcount.npc) };
  // With this measure only the enemies in the zone matter, and it makes no difference where the PCs stand.
  if (getPreset(run.setup).measure === "left") {
    return buildObjectiveStatus(forecast.verdict === "total-victory" ? "held" : "lost", t("Zone.enemiesIn", figures));
  }
  const holder = getZoneHolder(run.setup, headcount);
  return buildObjectiveStatus(HOLDING_BY_HOLDER[holder], t(`Zone.holder.${holder}`, figures));
}

export function getObjectiveStatus(inPlay: SeenInPlay, id: string): ObjectiveStatus {
  const { run, state } = inPlay;
  const { rate, held, removed } = state;
  if (removed.includes(id)) return getRemovedStatus(inPlay);
  switch (getMechanic(run.setup).shows) {
    case "control":
      return held.includes(id)
        ? buildObjectiveStatus("held", t("Control.held"))
        : buildObjectiveStatus("lost", t("Control.lost"));
    case "rate":
      return {
        ...buildObjectiveStatus(rate > 0 ? "held" : "lost", t("Control.rate", { rate, pcs: run.setup.pcs })),
        face: rate,
      };
    case "tally":
      return getTallyStatus(inPlay, id);
    case "haul":
      return getHaulStatus(inPlay);
    case "protected":
      return { ...buildObjectiveStatus("held", t("Control.protected")), icon: "shield-heart" };
    case "zones":
      return getZoneStatus(inPlay, id, computeZoneStatus(inPlay));
  }
}

/** Says whether a zone is the true one, as far as this user knows. Returns false if there is nothing to say. */
export function describeZoneTruth(inPlay: SeenInPlay, id: string): string | false {
  const isKnownToAll = inPlay.state.surveyed.includes(id) || findKnownTrueZone(inPlay, ANY_PLAYER) === id;
  if (findKnownTrueZone(inPlay) === id) return t(isKnownToAll ? "Zone.true" : "Zone.secretlyTrue");
  return isKnownToAll && t("Zone.false");
}

export function describeZoneForecast(
  inPlay: SeenInPlay,
  { forecast: { points, enemyPoints, verdict } }: ZoneStatus,
): string {
  const { run } = inPlay;
  if (getPreset(run.setup).measure === "lead") return t("Score.wouldScore", { points, enemy: enemyPoints });
  if (isAssault(run.setup))
    return t("Score.wouldHaveTaken", { score: points, objectives: buildCurrentMarks(inPlay).objectives ?? 0 });
  return verdict ? t("Score.wouldDecide", { outcome: t(`Outcome.${verdict}`) }) : t("Score.unfound");
}
