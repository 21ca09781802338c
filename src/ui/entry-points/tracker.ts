import { t } from "../../foundry/i18n.js";
import { isRunningDry } from "../../rules/sitrep/play.js";
import { onChange } from "../../state/changes.js";
import { follows, inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import { element, icon } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { openSitrep } from "../sitrep/open.js";

function lineFor({ sitrep, run, state }: SitrepInPlay): HTMLElement {
  const { score, threshold, rate, outcome } = state;
  const params = { mode: t(`Mode.${sitrep.mode}.name`), score, threshold, rate };
  const lastRound = isRunningDry(run.setup, state) && rate === 0;
  const text = outcome
    ? t("Tracker.ended", { ...params, outcome: t(`Outcome.${outcome}`) })
    : t(lastRound ? "Tracker.lastRound" : "Tracker.running", params);
  const line = element("button", "dig-in dig-in-tracker", icon("flag"), text);
  line.type = "button";
  line.addEventListener("click", () => {
    void tryOrWarn(() => openSitrep(sitrep.scene));
  });
  return line;
}

/** Systems bring their own trackers, so the line leans on no markup but the root's. */
export function addTrackerLine(): void {
  Hooks.on("renderCombatTracker", ({ viewed }, html) => {
    for (const old of html.querySelectorAll(".dig-in-tracker")) old.remove();
    for (const scene of game.scenes) {
      const run = currentSitrep(scene)?.run;
      const inPlay = run && viewed && follows(scene, run, viewed) && inPlayOn(scene);
      if (inPlay) (html.querySelector("header") ?? html).append(lineFor(inPlay));
    }
  });
  onChange(({ kind }) => {
    if (kind === "sitrep") void ui.combat.render();
  });
}
