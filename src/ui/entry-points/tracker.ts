import { onChange } from "../../state/changes.js";
import { currentSitrep, follows, standingOn, type Standing } from "../../state/sitrep/sitreps.js";
import { t } from "../../foundry/i18n.js";
import { withWindows } from "../framework/try-or-warn.js";
import { element, icon } from "../framework/element.js";

function lineFor({ sitrep, state }: Standing): HTMLElement {
  const { score, threshold, rate, outcome } = state;
  const params = { mode: t(`Mode.${sitrep.mode}.name`), score, threshold, rate };
  const lastRound = sitrep.mode === "holdout" && state.scoreless > 0 && rate === 0;
  const text = outcome
    ? t("Tracker.ended", { ...params, outcome: t(`Outcome.${outcome}`) })
    : t(lastRound ? "Tracker.lastRound" : "Tracker.running", params);
  const line = element("button", "dig-in dig-in-tracker", icon("flag"), text);
  line.type = "button";
  line.addEventListener("click", () => {
    withWindows(({ openSitrep }) => openSitrep(sitrep.scene));
  });
  return line;
}

/** Systems bring their own trackers, so the line leans on no markup but the root's. */
export function addTrackerLine(): void {
  Hooks.on("renderCombatTracker", ({ viewed }, html) => {
    for (const old of html.querySelectorAll(".dig-in-tracker")) old.remove();
    for (const scene of game.scenes) {
      const run = currentSitrep(scene)?.run;
      const standing = run && viewed && follows(scene, run, viewed) && standingOn(scene);
      if (standing) (html.querySelector("header") ?? html).append(lineFor(standing));
    }
  });
  onChange(({ kind }) => {
    if (kind === "sitrep") void ui.combat.render();
  });
}
