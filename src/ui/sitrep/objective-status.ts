// This file computes the status of one objective, for its mark on the map and its row on the scoreboard.
import { figure, list, t } from "../../foundry/i18n.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { type Holder, holderOf, NOBODY } from "../../rules/sitrep/scoring/zones.js";
import { handlerNames } from "../../state/seen/sitrep.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { knownTrueZone, zonesNow, type ZonesNow } from "../../state/seen/zones.js";
import { isFrozen } from "../../state/sitrep/carrying.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";

export type Holding = "held" | "lost" | "contested" | "open" | "removed";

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
const HOLDINGS: Record<Holder, Holding> = { pc: "held", npc: "lost", both: "contested", nobody: "open" };

const status = (holding: Holding, text: string): ObjectiveStatus => ({ holding, icon: ICONS[holding], text });

function tallyStatus({ sitrep, state }: SeenInPlay, id: string): ObjectiveStatus {
  const byEnemy = state.enemyHeld.includes(id);
  if (!state.held.includes(id))
    return { ...status("open", t(byEnemy ? "Control.enemyScored" : "Control.open")), icon: "hand-pointer" };
  if (presetOf(sitrep).yields === "once") return status("held", t("Control.scored"));
  return status("held", t(byEnemy ? "Control.bothScored" : "Control.scoredThisRound"));
}

function haulStatus(inPlay: SeenInPlay): ObjectiveStatus {
  const { secured, handlers } = inPlay.state;
  const [handler] = handlers;
  if (secured) return status("held", t("Control.extracted"));
  if (isFrozen(inPlay)) return { ...status("contested", t("Control.frozen")), icon: "lock" };
  const names = handlerNames(inPlay);
  if (!handler || names.length === 0) return { ...status("open", t("Control.lying")), icon: "hand" };
  return { ...status(HOLDINGS[handler.side], t("Control.carried", { names: list(names) })), icon: "hand-fist" };
}

export function zoneStatus(
  { run, state }: SeenInPlay,
  id: string,
  { headcounts, forecast }: ZonesNow,
): ObjectiveStatus {
  if (state.removed.includes(id)) return status("removed", t("Control.removed"));
  const headcount = headcounts[id] ?? NOBODY;
  const figures = { pc: figure(headcount.pc), npc: figure(headcount.npc) };
  // With this measure only the enemies in the zone matter, and it makes no difference where the PCs stand.
  if (presetOf(run.setup).measure === "left") {
    return status(forecast.verdict === "total-victory" ? "held" : "lost", t("Zone.enemiesIn", figures));
  }
  const holder = holderOf(run.setup, headcount);
  return status(HOLDINGS[holder], t(`Zone.holder.${holder}`, figures));
}

export function objectiveStatus(inPlay: SeenInPlay, id: string): ObjectiveStatus {
  const { run, state } = inPlay;
  const { rate, held, removed } = state;
  if (removed.includes(id)) return status("removed", t("Control.removed"));
  switch (mechanicOf(run.setup).shows) {
    case "control":
      return held.includes(id) ? status("held", t("Control.held")) : status("lost", t("Control.lost"));
    case "rate":
      return { ...status(rate > 0 ? "held" : "lost", t("Control.rate", { rate, pcs: run.setup.pcs })), face: rate };
    case "tally":
      return tallyStatus(inPlay, id);
    case "haul":
      return haulStatus(inPlay);
    case "zones":
      return zoneStatus(inPlay, id, zonesNow(inPlay));
  }
}

/** Says whether a zone is the true one, as far as this user knows. Returns false if there is nothing to say. */
export function truthOf(inPlay: SeenInPlay, id: string): string | false {
  const isKnownToAll = inPlay.state.surveyed.includes(id) || knownTrueZone(inPlay, ANY_PLAYER) === id;
  if (knownTrueZone(inPlay) === id) return t(isKnownToAll ? "Zone.true" : "Zone.secretlyTrue");
  return isKnownToAll && t("Zone.false");
}

export function forecastText({ run }: SeenInPlay, { forecast: { points, enemyPoints, verdict } }: ZonesNow): string {
  if (presetOf(run.setup).measure === "lead") return t("Score.wouldScore", { points, enemy: enemyPoints });
  return verdict ? t("Score.wouldDecide", { outcome: t(`Outcome.${verdict}`) }) : t("Score.unfound");
}
