import { send } from "../../commands/transport/send.js";
import { getCombatRound, isCombatOf } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { findInPlay, followsCombat, getSitrepRound } from "../../state/sitrep/in-play.js";
import { findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** These callbacks ask the questions that only the GM who changed the combat can answer. */
export interface CombatQuestions {
  ended(scene: Scene): void;
  begun(scene: Scene, combat: Combat): void;
}

/** A combat can be begun while it is empty, and then belongs to no scene until its first combatant joins. */
const isUnderWay = (combat: Combat): boolean => combat.started && (!!combat.scene || combat.combatants.size > 0);

/**
 * Registers the hooks that react when a combat begins or is deleted. A change of round needs no reaction here, because
 * the score is computed from the combat's round whenever it is read.
 */
export function watchCombats(questions: CombatQuestions): void {
  // Running combats are tracked here, because the hooks do not pass the old round, and a rewind to round 1 must not
  // count as a beginning.
  const underWayIds = new Set(game.combats.filter(isUnderWay).map(idOf));

  function handlePossibleStart(combat: Combat | null, userId: string): void {
    if (!combat) return;
    const wasUnderWay = underWayIds.has(idOf(combat));
    if (isUnderWay(combat)) underWayIds.add(idOf(combat));
    else underWayIds.delete(idOf(combat));
    if (wasUnderWay || !isUnderWay(combat)) return;
    for (const scene of game.scenes) {
      const inPlay = findInPlay(scene);
      if (!inPlay || inPlay.combat || inPlay.state.outcome || !isCombatOf(scene, combat)) continue;
      const { run } = inPlay;
      const args = { combat: idOf(combat), from: getCombatRound(combat) };
      if (!run.awaitingCombat && userId === game.user.id && game.user.isGM) questions.begun(scene, combat);
      if (run.awaitingCombat && game.user.isActiveGM)
        ignoreRefusal(send(scene, "attachCombat", args, computeStableId("attach", run.id)));
    }
  }

  Hooks.on("createCombat", (combat, _options, userId) => {
    handlePossibleStart(combat, userId);
  });
  Hooks.on("updateCombat", (combat, _changed, _options, userId) => {
    handlePossibleStart(combat, userId);
  });
  Hooks.on("createCombatant", ({ parent }, _options, userId) => {
    handlePossibleStart(parent, userId);
  });

  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (userId !== game.user.id) return;
    for (const scene of game.scenes) {
      const run = findCurrentSitrep(scene)?.run;
      if (!run || !followsCombat(scene, run, combat)) continue;
      const paused = send(
        scene,
        "pauseSitrep",
        { round: getSitrepRound(run, combat) },
        computeStableId("pause", run.mark.id),
      );
      ignoreRefusal(
        paused.then(() => {
          // A combat that never began has no round to ask about.
          if (combat.started) questions.ended(scene);
        }),
      );
    }
  });
}
