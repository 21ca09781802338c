// This file lists the combats that a sitrep can follow, and asks the GM what to do when one ends or another begins.
import { combatRound, isCombatOf } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { seenInPlay } from "../../state/seen/sitrep.js";
import { zonesNow } from "../../state/seen/zones.js";
import { needsRecord } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { ask } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { openPanels } from "../framework/panel.js";
import { recordsWith, retreatText, whileUnmoved, wouldBeWith } from "./previews.js";

/** Lists every combat as a choice, with the scene's own combats first. */
export function combatChoices(scene: Scene, chosen?: string): Choice[] {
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
 * Refreshes the setup window and the scoreboard whenever a combat changes. Both offer combats that no sitrep follows,
 * and no change is announced for those.
 */
export function offerNewCombats(): void {
  for (const hook of ["createCombat", "updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, () => {
      for (const panel of openPanels()) if (["setup", "scoreboard"].includes(panel.layout.key)) panel.refresh();
    });
  }
}

/** Asks the GM what became of the last round, because deleting a combat does not end its round. */
export async function combatEnded(scene: Scene): Promise<void> {
  const inPlay = seenInPlay(scene);
  if (!inPlay || inPlay.state.outcome) return;
  const { round } = inPlay;
  const text = whileUnmoved(inPlay, (current) => {
    const lacksRecord = needsRecord(current.run, round);
    const records = lacksRecord ? recordsWith(current.run, round, zonesNow(current).headcounts) : current.run.records;
    const result = wouldBeWith(current, { records }, Math.min(LIMITS.round, round + 1));
    const hint = t("Ended.hint", { scene: scene.name, round });
    return current.combat ? null : [hint, t("Ended.ifScored", { result }), retreatText(current)];
  });
  const answer = await ask({
    title: t("Ended.title"),
    text,
    answers: { score: t("Ended.score"), retreat: t("GmTools.retreat") },
    cancel: t("Ended.keep"),
  });
  if (!answer) return;
  if (answer === "score") await order(scene, "pauseSitrep", { round: round + 1 });
  else await order(scene, "recordEvent", { event: { type: "retreat" } });
}

/**
 * Offers to attach the sitrep to a combat that has begun. A paused sitrep never attaches itself, but the GM should not
 * have to remember to do it.
 */
export async function combatBegun(scene: Scene, combat: Combat): Promise<void> {
  const inPlay = seenInPlay(scene);
  if (!inPlay) return;
  const from = combatRound(combat);
  const answer = await ask({
    title: t("Begun.title"),
    text: whileUnmoved(inPlay, (current) =>
      current.combat ? null : [t("Begun.hint", { scene: scene.name, round: current.round })],
    ),
    answers: { attach: t("Begun.attach") },
    cancel: t("Begun.leave"),
  });
  if (!answer) return;
  await order(scene, "attachCombat", { combat: idOf(combat), from });
}

/**
 * Lists the combats that a sitrep can be attached to: any combat while it has none, or else the scene's other combats.
 */
export function attachable({ sitrep: { scene }, combat }: SeenInPlay): Choice[] {
  const others = game.combats.filter((other) => other !== combat && (!combat || isCombatOf(scene, other))).map(idOf);
  return combatChoices(scene).filter(({ value }) => others.includes(value));
}
