// Choosing a sitrep's combat, and what the GM is asked when one ends or another begins.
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

/** The scene's own combats first. */
export function combatChoices(scene: Scene, chosen?: string): Choice[] {
  const combats = game.combats.contents.map((combat, at) => {
    const own = isCombatOf(scene, combat);
    const name = t(combat.started ? "Setup.combatInRound" : "Setup.combatUnstarted", {
      number: at + 1,
      round: combat.round,
    });
    const elsewhere = !own && (!!combat.scene || combat.combatants.size > 0);
    const label = elsewhere ? t("Setup.combatElsewhere", { combat: name }) : name;
    return { own, value: idOf(combat), label, chosen: combat.id === chosen };
  });
  return combats.sort((a, b) => Number(b.own) - Number(a.own));
}

/** No change is announced for a combat that no sitrep follows, but the setup and the scoreboard offer it. */
export function offerNewCombats(): void {
  for (const hook of ["createCombat", "updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, () => {
      for (const panel of openPanels()) if (["setup", "scoreboard"].includes(panel.layout.key)) panel.refresh();
    });
  }
}

/** Deleting a combat ends no round, so the GM says what became of the last one. */
export async function combatEnded(scene: Scene): Promise<void> {
  const inPlay = seenInPlay(scene);
  if (!inPlay || inPlay.state.outcome) return;
  const { round } = inPlay;
  const text = whileUnmoved(inPlay, (now) => {
    const lacksRecord = needsRecord(now.run, round);
    const records = lacksRecord ? recordsWith(now.run, round, zonesNow(now).headcounts) : now.run.records;
    const result = wouldBeWith(now, { records }, Math.min(LIMITS.round, round + 1));
    const hint = t("Ended.hint", { scene: scene.name, round });
    return now.combat ? null : [hint, t("Ended.ifScored", { result }), retreatText(now)];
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

/** A paused sitrep takes no combat unasked, but the GM should not have to remember it. */
export async function combatBegun(scene: Scene, combat: Combat): Promise<void> {
  const inPlay = seenInPlay(scene);
  if (!inPlay) return;
  const from = combatRound(combat);
  const answer = await ask({
    title: t("Begun.title"),
    text: whileUnmoved(inPlay, (now) =>
      now.combat ? null : [t("Begun.hint", { scene: scene.name, round: now.round })],
    ),
    answers: { attach: t("Begun.attach") },
    cancel: t("Begun.leave"),
  });
  if (!answer) return;
  await order(scene, "attachCombat", { combat: idOf(combat), from });
}

/** What a sitrep can be attached to: any combat while it has none, and else the scene's others. */
export function attachable({ sitrep: { scene }, combat }: SeenInPlay): Choice[] {
  const others = game.combats.filter((other) => other !== combat && (!combat || isCombatOf(scene, other))).map(idOf);
  return combatChoices(scene).filter(({ value }) => others.includes(value));
}
