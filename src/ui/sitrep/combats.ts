// Choosing a sitrep's combat, and what the GM is asked when one ends or another begins.
import { refuse } from "../../commands/refusal.js";
import { combatRound, isCombatOf } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { sitrepState } from "../../rules/sitrep/play.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { ask } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { openPanels } from "../framework/panel.js";
import { retreatText, wouldBe } from "./previews.js";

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

/** The setup offers combats before anything is stored on its scene, when no change is announced for them. */
export function offerNewCombats(): void {
  for (const hook of ["createCombat", "updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, () => {
      for (const panel of openPanels()) if (panel.layout.key === "setup") panel.refresh();
    });
  }
}

/** A question can stay on screen while the sitrep moves on. Its answer must not land on another round. */
function needUnmoved({ sitrep, run, round }: SitrepInPlay): void {
  const now = inPlayOn(sitrep.scene);
  if (now?.run.id !== run.id || now.round !== round || now.combat) refuse("moved-on");
}

/** Deleting a combat ends no round, so the GM says what became of the last one. */
export async function combatEnded(scene: Scene): Promise<void> {
  const inPlay = inPlayOn(scene);
  if (!inPlay || inPlay.state.outcome) return;
  const { run, round } = inPlay;
  const scored = sitrepState(run.setup, run.events, Math.min(LIMITS.round, round + 1));
  const answer = await ask({
    title: t("Ended.title"),
    text: [
      t("Ended.hint", { scene: scene.name, round }),
      t("Ended.ifScored", { result: wouldBe(scored) }),
      retreatText(inPlay),
    ],
    answers: { score: t("Ended.score"), retreat: t("GmTools.retreat") },
    cancel: t("Ended.keep"),
  });
  if (!answer) return;
  needUnmoved(inPlay);
  if (answer === "score") await order(scene, "pauseSitrep", { round: round + 1 });
  else await order(scene, "recordEvent", { event: { type: "retreat" } });
}

/** A paused sitrep takes no combat unasked, but the GM should not have to remember it. */
export async function combatBegun(scene: Scene, combat: Combat): Promise<void> {
  const inPlay = inPlayOn(scene);
  if (!inPlay) return;
  const from = combatRound(combat);
  const answer = await ask({
    title: t("Begun.title"),
    text: [t("Begun.hint", { scene: scene.name, round: inPlay.round })],
    answers: { attach: t("Begun.attach") },
    cancel: t("Begun.leave"),
  });
  if (!answer) return;
  needUnmoved(inPlay);
  await order(scene, "attachCombat", { combat: idOf(combat), from });
}
