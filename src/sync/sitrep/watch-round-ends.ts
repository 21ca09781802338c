// This file records who stands in which zone as a round ends.
import { send } from "../../commands/transport/send.js";
import { getCombatRound } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { computeZonePresence, hasEveryZone } from "../../state/sitrep/headcounts.js";
import {
  computeScoreUpTo,
  followsCombat,
  getSitrepRound,
  needsPresenceRecord,
  toSitrepRound,
} from "../../state/sitrep/in-play.js";
import { findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import type { Run } from "../../storage/sitrep/record.js";
import { ignoreRefusal } from "../ignore-refusal.js";

function recordRoundEnd(scene: Scene, run: Run, round: number): void {
  if (!needsPresenceRecord(run, round) || !hasEveryZone(scene, run) || computeScoreUpTo(run, round).state.outcome)
    return;
  const args = { run: run.id, round, present: computeZonePresence(scene, run) };
  ignoreRefusal(send(scene, "noteRoundEnd", args, computeStableId("presence", run.id, round, run.droppedRecordCount)));
}

/**
 * Ruling: only the round that was in play is recorded. A round that is skipped, or that ends with no GM connected,
 * waits for the GM to record it.
 */
export function watchRoundEnds(): void {
  // Each combat's round is tracked here, because the hooks do not pass the old round.
  const rounds = new Map(game.combats.contents.map((combat) => [idOf(combat), getCombatRound(combat)]));
  Hooks.on("createCombat", (combat) => {
    rounds.set(idOf(combat), getCombatRound(combat));
  });
  Hooks.on("updateCombat", (combat) => {
    const previousRound = rounds.get(idOf(combat)) ?? Infinity;
    rounds.set(idOf(combat), getCombatRound(combat));
    if (!game.user.isActiveGM || getCombatRound(combat) <= previousRound) return;
    for (const scene of game.scenes) {
      const run = findCurrentSitrep(scene)?.run;
      const hasEnded =
        run && followsCombat(scene, run, combat) && getSitrepRound(run, combat) > toSitrepRound(run, previousRound);
      if (hasEnded) recordRoundEnd(scene, run, toSitrepRound(run, previousRound));
    }
  });
}
