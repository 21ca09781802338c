import { t } from "../../foundry/i18n.js";
import { scoresByRate } from "../../rules/sitrep/mechanics.js";
import { isNearScorelessLimit } from "../../rules/sitrep/play.js";
import { onChange } from "../../state/changes.js";
import { seesScene } from "../../state/seen/scenes.js";
import { findSeenInPlay, findSeenSitrep } from "../../state/seen/sitrep.js";
import { followsCombat } from "../../state/sitrep/in-play.js";
import { buildCurrentMarks } from "../../state/sitrep/marks.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { createElement, createIcon } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { openSitrep } from "../sitrep/open.js";
import { getPresetName } from "../sitrep/preset-text.js";
import { describeRunningScore, describeScore } from "../sitrep/score-text.js";

function describeTrackerScore(inPlay: SeenInPlay): string {
  const { run, state, unrecorded } = inPlay;
  const { rate, outcome } = state;
  const mode = getPresetName(run.setup);
  if (outcome)
    return t("Tracker.ended", {
      mode,
      score: describeScore(buildCurrentMarks(inPlay)),
      outcome: t(`Outcome.${outcome}`),
    });
  const params = { mode, rate, score: describeRunningScore(buildCurrentMarks(inPlay)) };
  if (unrecorded !== null) return t("Tracker.unrecorded", { ...params, round: unrecorded });
  if (!scoresByRate(run.setup)) return t("Tracker.plain", params);
  return t(isNearScorelessLimit(run.setup, state) && rate === 0 ? "Tracker.lastRound" : "Tracker.running", params);
}

function createTrackerLine(inPlay: SeenInPlay): HTMLElement {
  const { sitrep } = inPlay;
  const line = createElement("button", "dig-in dig-in-tracker", createIcon("flag"), describeTrackerScore(inPlay));
  line.type = "button";
  line.addEventListener("click", () => {
    void tryOrWarn(() => openSitrep(sitrep.scene));
  });
  return line;
}

/**
 * Adds a line with the sitrep's score to the combat tracker. Game systems supply their own trackers, so the line relies
 * on no markup except the root element.
 */
export function addTrackerLine(): void {
  Hooks.on("renderCombatTracker", ({ viewed }, html) => {
    for (const oldLine of html.querySelectorAll(".dig-in-tracker")) oldLine.remove();
    for (const scene of game.scenes.filter((other) => seesScene(other))) {
      const run = findSeenSitrep(scene)?.run;
      const inPlay = run && viewed && followsCombat(scene, run, viewed) && findSeenInPlay(scene);
      if (inPlay) (html.querySelector("header") ?? html).append(createTrackerLine(inPlay));
    }
  });
  onChange(({ kind }) => {
    if (kind === "sitrep") void ui.combat.render();
  });
}
