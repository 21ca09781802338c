import { isCombatOf } from "../../foundry/combats.js";
import { onChange } from "../../state/changes.js";
import { seesScene } from "../../state/seen/scenes.js";
import { findSeenInPlay, findSeenSitrep } from "../../state/seen/sitrep.js";
import { followsCombat } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { createElement, createIcon } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { findViewedScene } from "../framework/viewport.js";
import { openSitrep } from "../sitrep/open.js";
import { describeSitrepStanding } from "../sitrep/sitrep-text.js";

function createTrackerLine(inPlay: SeenInPlay): HTMLElement {
  const { sitrep } = inPlay;
  const line = createElement("button", "dig-in dig-in-tracker", createIcon("flag"), describeSitrepStanding(inPlay));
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
    if (!viewed) return;
    const mayFollowCombat = (scene: Scene): boolean => scene === findViewedScene() || isCombatOf(scene, viewed);
    for (const scene of game.scenes.filter((other) => mayFollowCombat(other) && seesScene(other))) {
      const run = findSeenSitrep(scene)?.run;
      const inPlay = run && followsCombat(scene, run, viewed) && findSeenInPlay(scene);
      if (inPlay) (html.querySelector("header") ?? html).append(createTrackerLine(inPlay));
    }
  });
  onChange(({ kind }) => {
    if (kind === "sitrep") void ui.combat.render();
  });
}
