// Dig In records some events of a sitrep by itself, from what it sees on the map. This file says when each is true.
import { listTokensById } from "../../foundry/tokens.js";
import { isLastStand } from "../../rules/sitrep/mechanics.js";
import { findLastRound } from "../../rules/sitrep/setup.js";
import { listWaveTokenIds, type Run, type SitrepEntryOf, type Wave } from "../../storage/sitrep/record.js";
import { isDown } from "../characters/in-fight.js";
import { isEnemyFighter } from "../characters/sides.js";
import { hasSquadFallen } from "./fall.js";
import { isObjectiveDestroyed } from "./objectives.js";
import type { SitrepInPlay } from "./sitrep.js";
import { isWaveWaiting } from "./waves.js";

export const FALL_OF_SQUAD = { type: "end", outcome: "defeat", fallen: true } as const;

export type AutomaticEvent = { type: "remove"; objective: string } | { type: "waves-defeated" } | typeof FALL_OF_SQUAD;

/** Lists the ids of the enemy's tokens that have come in waves. */
export const listWaveEnemyIds = (waves: Wave[]): string[] =>
  waves.flatMap((wave) => {
    const allies = new Set(wave.allies);
    return wave.from ? listWaveTokenIds(wave).filter((token) => !allies.has(token)) : [];
  });

/**
 * Ruling: the waves are defeated once at least one has come, no other is due before time is up, and every enemy who
 * came in one or is in the combat is down.
 */
function areWavesDefeated(inPlay: SitrepInPlay): boolean {
  const { sitrep, run, combat } = inPlay;
  const { scene, waves } = sitrep;
  const isStillToCome = (wave: Wave): boolean =>
    isWaveWaiting(scene, wave) && (!!wave.afterLoss || wave.round <= (findLastRound(run.setup) ?? Infinity));
  const arrived = listWaveEnemyIds(waves);
  if (arrived.length === 0 || waves.some(isStillToCome)) return false;

  const others = combat ? combat.combatants.map(({ tokenId }) => tokenId ?? "") : (run.atStart?.enemies ?? []);
  const isStandingEnemy = (token: TokenDocument): boolean => !isDown(token) && isEnemyFighter(token);
  return !listTokensById(scene, [...arrived, ...others]).some(isStandingEnemy) && !hasSquadFallen(inPlay);
}

/** Lists the events that Dig In watches for in a run. A defeat comes before the victory. */
export const listAutomaticEvents = ({ setup }: Run): AutomaticEvent[] => [
  ...setup.objectives.map((objective) => ({ type: "remove", objective }) as const),
  ...(isLastStand(setup) ? [FALL_OF_SQUAD, { type: "waves-defeated" } as const] : []),
];

export function isEventTrue(inPlay: SitrepInPlay, event: AutomaticEvent): boolean {
  if (event.type === "remove") return isObjectiveDestroyed(inPlay.sitrep.scene, inPlay.run, event.objective);
  return event.type === "end" ? hasSquadFallen(inPlay) : areWavesDefeated(inPlay);
}

/** Returns a key that is the same for an event and for each record of it. */
export const getAutomaticEventKey = (event: { type: string; objective?: string }): string =>
  event.objective ?? event.type;

/** Lists the entries of this run that record an event, including those that were undone and those made by hand. */
export function listRecordsOfEvent(
  { sitrep: { journal }, run }: SitrepInPlay,
  event: AutomaticEvent,
): SitrepEntryOf<"event">[] {
  return journal.entries
    .slice(journal.entries.findIndex(({ id }) => id === run.id))
    .filter((entry) => entry.type === "event")
    .filter(
      (entry) => entry.event.type === event.type && getAutomaticEventKey(entry.event) === getAutomaticEventKey(event),
    );
}
