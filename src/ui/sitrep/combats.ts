// This file lists the combats that a sitrep can follow.
import { isCombatOf } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { Choice } from "../framework/choices.js";
import { listOpenPanels } from "../framework/panel-window.js";

/** Lists every combat as a choice, with the scene's own combats first. */
export function listCombatChoices(scene: Scene, chosen?: string): Choice[] {
  const combats = game.combats.contents.map((combat, index) => {
    const own = isCombatOf(scene, combat);
    const name = t(combat.started ? "Setup.combatInRound" : "Setup.combatUnstarted", {
      number: index + 1,
      round: combat.round,
    });
    const isElsewhere = !own && (!!combat.scene || combat.combatants.size > 0);
    const label = isElsewhere ? t("Setup.combatElsewhere", { combat: name }) : name;
    return { own, value: idOf(combat), label, chosen: combat.id === chosen };
  });
  return combats.sort((a, b) => Number(b.own) - Number(a.own));
}

/**
 * Refreshes the tab's page and the scoreboard whenever a combat changes. What they offer depends on combats that no
 * sitrep follows, and no change is announced for those.
 */
export function watchCombatChoices(): void {
  for (const hook of ["createCombat", "updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, () => {
      for (const panel of listOpenPanels())
        if (panel.layout.isTabPage || panel.layout.key === "scoreboard") panel.refresh();
    });
  }
}

/**
 * Lists the combats that a sitrep can be attached to: any combat while it has none, or else the scene's other combats.
 */
export function listAttachableCombats({ sitrep: { scene }, combat }: SeenInPlay): Choice[] {
  const others = game.combats.filter((other) => other !== combat && (!combat || isCombatOf(scene, other))).map(idOf);
  return listCombatChoices(scene).filter(({ value }) => others.includes(value));
}
