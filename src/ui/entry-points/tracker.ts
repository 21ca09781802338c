import { t } from "../../foundry/i18n.js";
import { scoresByRate } from "../../rules/sitrep/mechanics.js";
import { isRunningDry } from "../../rules/sitrep/play.js";
import { onChange } from "../../state/changes.js";
import { seenInPlay, seenSitrep } from "../../state/seen/sitrep.js";
import { follows } from "../../state/sitrep/in-play.js";
import { marksOf } from "../../state/sitrep/marks.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { element, icon } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { openSitrep } from "../sitrep/open.js";
import { presetName } from "../sitrep/preset-text.js";
import { runningText, scoreText } from "../sitrep/score-text.js";

function textFor(inPlay: SeenInPlay): string {
  const { run, state, unrecorded } = inPlay;
  const { rate, outcome } = state;
  const mode = presetName(run.setup);
  if (outcome) return t("Tracker.ended", { mode, score: scoreText(marksOf(inPlay)), outcome: t(`Outcome.${outcome}`) });
  const params = { mode, rate, score: runningText(marksOf(inPlay)) };
  if (unrecorded !== null) return t("Tracker.unrecorded", { ...params, round: unrecorded });
  if (!scoresByRate(run.setup)) return t("Tracker.plain", params);
  return t(isRunningDry(run.setup, state) && rate === 0 ? "Tracker.lastRound" : "Tracker.running", params);
}

function lineFor(inPlay: SeenInPlay): HTMLElement {
  const { sitrep } = inPlay;
  const line = element("button", "dig-in dig-in-tracker", icon("flag"), textFor(inPlay));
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
    for (const scene of game.scenes) {
      const run = seenSitrep(scene)?.run;
      const inPlay = run && viewed && follows(scene, run, viewed) && seenInPlay(scene);
      if (inPlay) (html.querySelector("header") ?? html).append(lineFor(inPlay));
    }
  });
  onChange(({ kind }) => {
    if (kind === "sitrep") void ui.combat.render();
  });
}
