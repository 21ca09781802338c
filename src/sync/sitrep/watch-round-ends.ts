// This file records who stands in which zone as a round ends.
import { send } from "../../commands/transport/send.js";
import { combatRound } from "../../foundry/combats.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { hasEveryZone, whoStandsWhere } from "../../state/sitrep/headcounts.js";
import { follows, needsRecord, roundAt, roundIn, scoreTo } from "../../state/sitrep/in-play.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import type { Run } from "../../storage/sitrep/record.js";
import { ignoreRefusal } from "../ignore-refusal.js";

function noteEnd(scene: Scene, run: Run, round: number): void {
  if (!needsRecord(run, round) || !hasEveryZone(scene, run) || scoreTo(run, round).state.outcome) return;
  const args = { run: run.id, round, present: whoStandsWhere(scene, run) };
  ignoreRefusal(send(scene, "noteRoundEnd", args, stableId("presence", run.id, round, run.unrecordings)));
}

/**
 * Ruling: only the round that was in play is recorded. A round that is skipped, or that ends with no GM connected,
 * waits for the GM to record it.
 */
export function watchRoundEnds(): void {
  // Each combat's round is tracked here, because the hooks do not pass the old round.
  const rounds = new Map(game.combats.contents.map((combat) => [idOf(combat), combatRound(combat)]));
  Hooks.on("createCombat", (combat) => {
    rounds.set(idOf(combat), combatRound(combat));
  });
  Hooks.on("updateCombat", (combat) => {
    const previousRound = rounds.get(idOf(combat)) ?? Infinity;
    rounds.set(idOf(combat), combatRound(combat));
    if (!game.user.isActiveGM || combatRound(combat) <= previousRound) return;
    for (const scene of game.scenes) {
      const run = currentSitrep(scene)?.run;
      const hasEnded = run && follows(scene, run, combat) && roundIn(run, combat) > roundAt(run, previousRound);
      if (hasEnded) noteEnd(scene, run, roundAt(run, previousRound));
    }
  });
}
