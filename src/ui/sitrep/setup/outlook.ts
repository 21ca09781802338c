// This file builds the setup window's predictions and warnings about the GM's choices.
import { t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { LIMITS } from "../../../rules/limits.js";
import { hasZones, isHaul } from "../../../rules/sitrep/mechanics.js";
import { outlook } from "../../../rules/sitrep/play.js";
import { presetOf } from "../../../rules/sitrep/presets.js";
import { lastRoundOf, thresholdOf, usualCount, type Choices, type Setup } from "../../../rules/sitrep/setup.js";
import { isDefeated } from "../../../state/defeat.js";
import { nameOf } from "../../../state/seen/names.js";
import { markedObjectives, seenWaves } from "../../../state/seen/sitrep.js";
import { seesToken } from "../../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../../state/seen/viewer.js";
import { seenZones } from "../../../state/seen/zones.js";
import { chosenPreset } from "../../../state/sitrep/sitreps.js";
import { Briefing } from "../../../storage/sitrep/entries.js";
import { presetName } from "../preset-text.js";

export interface OutlookView {
  outlook: string[];
  warnings: string[];
}

function countWarning(choices: Choices, count: number): string | false {
  const { min, max } = usualCount(choices);
  if (count === 0 || (count >= min && count <= max)) return false;
  const name = presetName(choices);
  if (min === max) return tn("Setup.count.exactly", min, { name });
  return t(max === min + 1 ? "Setup.count.either" : "Setup.count.between", { name, min, max });
}

function markerWarnings(scene: Scene, choices: Choices): (string | false)[] {
  const marked = markedObjectives(scene);
  const usable = marked.filter((token) => !isDefeated(token));
  const { size } = presetOf(choices).objectives;
  const lacksExit = isHaul(choices) && usable.length > 0 && seenZones(scene).every(({ role }) => role !== "extraction");
  return [
    size > 1 && usable.some(({ width }) => width < size) && t("Setup.small", { size }),
    ...marked.filter(isDefeated).map((token) => t("Setup.destroyed", { name: nameOf(token) })),
    usable.some((token) => !seesToken(token, ANY_PLAYER)) && t("Setup.hidden"),
    lacksExit && t("Refusal.needs-extraction"),
  ];
}

function outlookLines(scene: Scene, setup: Setup, objectives: number): string[] {
  const threshold = thresholdOf(setup, objectives);
  const last = lastRoundOf(setup);
  const limit = last === null ? [] : [t("Score.limit", { last })];
  if (threshold === 0) return limit;
  const { earliestWin, partialReachable } = outlook(setup);
  const lateWave = seenWaves(scene).find(({ from, round }) => !from && round > (earliestWin ?? Infinity));
  return [
    earliestWin ? tn("Setup.earliest", threshold, { round: earliestWin }) : tn("Setup.takes", threshold),
    partialReachable ? tn("Setup.partial", setup.pcs) : t("Setup.noPartial"),
    ...limit,
    ...(lateWave ? [t("Setup.lateWave", { round: lateWave.round })] : []),
  ];
}

export function outlookView(scene: Scene, briefing: Briefing, pcs: number, firstRound: number): OutlookView {
  const choices = { ...chosenPreset(briefing), duration: briefing.duration, pcs };
  const objectives = hasZones(choices)
    ? seenZones(scene)
        .filter(({ role }) => role === "control")
        .map(idOf)
    : markedObjectives(scene)
        .filter((token) => !isDefeated(token))
        .map(idOf);
  const warnings = [
    !!briefing.preset &&
      !choices.name &&
      t("Setup.presetGone", { name: briefing.preset, original: presetName(choices) }),
    pcs > 0 && countWarning(choices, objectives.length),
    ...(hasZones(choices) ? [] : markerWarnings(scene, choices)),
  ].filter((text) => text !== false);
  const maxObjectives = presetOf(choices).objectives.single ? 1 : LIMITS.objectives;
  const isPlayable = pcs > 0 && objectives.length > 0 && objectives.length <= maxObjectives;
  return {
    outlook: isPlayable ? outlookLines(scene, { ...choices, firstRound, objectives }, objectives.length) : [],
    warnings,
  };
}
