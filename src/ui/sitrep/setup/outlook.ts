// This file builds the setup page's predictions and warnings about the GM's choices.
import { t, tn } from "../../../foundry/i18n.js";
import { LIMITS } from "../../../rules/limits.js";
import { hasZones, isHaul, isLastStand } from "../../../rules/sitrep/mechanics.js";
import { computeOutlook } from "../../../rules/sitrep/play.js";
import { getPreset } from "../../../rules/sitrep/presets.js";
import {
  computeWinningScore,
  findLastRound,
  getUsualObjectiveRange,
  isScoredByDuration,
  type Setup,
  type SitrepChoices,
} from "../../../rules/sitrep/setup.js";
import { isDefeated } from "../../../state/characters/in-fight.js";
import { formatTokenName } from "../../../state/seen/names.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { seesToken } from "../../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../../state/seen/viewer.js";
import { listSeenWaitingWaves, listSeenWaves } from "../../../state/seen/waves.js";
import { listSeenZones } from "../../../state/seen/zones.js";
import { getChosenPreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import { listAllWaveProblems } from "../../waves/wave-text.js";
import { getPresetName } from "../preset-text.js";
import { listChosenObjectiveIds } from "./chosen-start.js";

export interface OutlookView {
  outlook: string[];
  warnings: string[];
}

function describeUnusualCount(choices: SitrepChoices, count: number): string | false {
  const { min, max } = getUsualObjectiveRange(choices);
  if (count === 0 || (count >= min && count <= max)) return false;
  const name = getPresetName(choices);
  if (min === max) return tn("Setup.count.exactly", min, { name });
  return t(max === min + 1 ? "Setup.count.either" : "Setup.count.between", { name, min, max });
}

function listMarkerWarnings(scene: Scene, choices: SitrepChoices): (string | false)[] {
  const marked = listMarkedObjectives(scene);
  const usable = marked.filter((token) => !isDefeated(token));
  const { size } = getPreset(choices).objectives;
  const lacksExit =
    isHaul(choices) && usable.length > 0 && listSeenZones(scene).every(({ role }) => role !== "extraction");
  return [
    size > 1 && usable.some(({ width }) => width < size) && t("Setup.small", { size }),
    ...marked.filter(isDefeated).map((token) => t("Setup.destroyed", { name: formatTokenName(token) })),
    usable.some((token) => !seesToken(token, ANY_PLAYER)) && t("Setup.hidden"),
    lacksExit && t("Refusal.needs-extraction"),
  ];
}

function listOutlookLines(scene: Scene, setup: Setup, objectives: number): string[] {
  const threshold = computeWinningScore(setup, objectives);
  const last = findLastRound(setup);
  const limit = last === null ? [] : [t("Score.limit", { last })];
  if (isLastStand(setup) && listSeenWaitingWaves(scene).length === 0) return [...limit, t("Setup.noWaves")];
  if (threshold === 0) return limit;
  const { earliestWin, partialReachable } = computeOutlook(setup);
  const lateWave = listSeenWaves(scene).find(
    ({ from, round, afterLoss }) => !from && !afterLoss && round + setup.firstRound - 1 > (earliestWin ?? Infinity),
  );
  return [
    earliestWin ? tn("Setup.earliest", threshold, { round: earliestWin }) : tn("Setup.takes", threshold),
    partialReachable ? tn("Setup.partial", setup.pcs) : t("Setup.noPartial"),
    ...limit,
    ...(lateWave ? [t("Setup.lateWave", { round: lateWave.round })] : []),
  ];
}

export function buildOutlookView(scene: Scene, briefing: Briefing, pcs: number, firstRound: number): OutlookView {
  const choices = { ...getChosenPreset(briefing), duration: briefing.duration, pcs };
  const objectives = listChosenObjectiveIds(scene, choices);
  const warnings = [
    !!briefing.preset &&
      !choices.name &&
      t("Setup.presetGone", { name: briefing.preset, original: getPresetName(choices) }),
    pcs > 0 ? describeUnusualCount(choices, objectives.length) : isScoredByDuration(choices) && t("Setup.needsPcs"),
    ...(hasZones(choices) ? [] : listMarkerWarnings(scene, choices)),
    ...listAllWaveProblems(scene),
  ].filter((text) => text !== false);
  const maxObjectives = getPreset(choices).objectives.single ? 1 : LIMITS.objectives;
  const isPlayable = pcs > 0 && (objectives.length > 0 || isLastStand(choices)) && objectives.length <= maxObjectives;
  return {
    outlook: isPlayable ? listOutlookLines(scene, { ...choices, firstRound, objectives }, objectives.length) : [],
    warnings,
  };
}
