// This file computes the state of a sitrep in the round that its combat has reached.
import { getCombatRound } from "../../foundry/combats.js";
import { readFlag, writeFlags } from "../../foundry/flags.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { computeSitrepState } from "../../rules/sitrep/play.js";
import { findLastRound } from "../../rules/sitrep/setup.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import { type Contest, listScoredEvents, type LoggedEvent } from "../../storage/sitrep/record.js";
import { derived } from "../derived.js";
import type { SeenInPlay, SeenRun, Sitrep, SitrepInPlay } from "./sitrep.js";
import { findCurrentSitrep } from "./sitreps.js";

/** Converts a round of the attached combat to the sitrep's own round. */
export function toSitrepRound(run: SeenRun, round: number): number {
  return Math.min(LIMITS.round, Math.max(run.setup.firstRound, round + (run.attachment?.offset ?? 0)));
}

export const getSitrepRound = (run: SeenRun, combat: Combat): number => toSitrepRound(run, getCombatRound(combat));

/** Returns whether the end of this round would count towards the score, but has no presence record yet. */
export const needsPresenceRecord = ({ setup, records }: SeenRun, round: number): boolean =>
  hasZones(setup) && round <= (findLastRound(setup) ?? Infinity) && !records.has(round);

/** Returns true if the state is a victory that came after the last PC fell, which the GM has not yet ruled on. */
const isUnaskedVictory = ({ fall }: SeenRun, { outcome, endedIn }: SitrepState): boolean =>
  fall?.state === "asked" &&
  (outcome === "total-victory" || outcome === "partial-victory") &&
  fall.round <= (endedIn ?? 0);

/**
 * Computes the run's state up to `round`. The score stops early at the first round that lacks a presence record, and
 * before the end of a round that would be a victory for a fallen squad.
 */
export function computeScoreUpTo(
  run: SeenRun,
  round: number,
): Pick<SeenInPlay, "state" | "unrecorded" | "victoryWaitsIn"> {
  const { setup } = run;
  let reached = Math.min(round, setup.firstRound);
  while (reached < round && !needsPresenceRecord(run, reached)) reached++;
  const state = computeSitrepState(setup, listScoredEvents(run), reached);
  const beforeVictory =
    isUnaskedVictory(run, state) && computeSitrepState(setup, listScoredEvents(run), state.endedIn ?? 0);
  if (beforeVictory && !beforeVictory.outcome)
    return { state: beforeVictory, unrecorded: null, victoryWaitsIn: state.endedIn };
  return { state, unrecorded: reached < round && !state.outcome ? reached : null, victoryWaitsIn: null };
}

const getScoreUpTo = derived((_run, round) => [round], computeScoreUpTo);

export const followsCombat = (scene: Scene, { attachment }: SeenRun, combat: Combat): boolean =>
  attachment?.combat === combat.id && attachment.scene === scene.id;

export function toInPlay(sitrep: Sitrep | undefined): SitrepInPlay | undefined {
  if (!sitrep?.run) return undefined;
  const { run, scene } = sitrep;
  const combat = game.combats.find((other) => followsCombat(scene, run, other));
  const lastRound = readFlag(scene, "lastRound");
  const storedRound = lastRound?.mark === run.mark.id ? lastRound.round : run.mark.round;
  const round = combat ? getSitrepRound(run, combat) : storedRound;
  return { sitrep, combat, run, round, ...getScoreUpTo(run, round) };
}

export const findInPlay = (scene: Scene): SitrepInPlay | undefined => toInPlay(findCurrentSitrep(scene));

/** Stores the current round on the scene, so that the sitrep stays in that round if its combat is deleted. */
export async function storeRound(scene: Scene): Promise<void> {
  const inPlay = findInPlay(scene);
  if (!inPlay?.combat) return;
  const lastRound = { mark: inPlay.run.mark.id, round: inPlay.round };
  if (JSON.stringify(lastRound) !== JSON.stringify(readFlag(scene, "lastRound")))
    await writeFlags(scene, { lastRound });
}

/** Once play has gone on in a later round, a rewind does not reopen the contest. */
const isOvertaken = ({ journal }: Sitrep, { seq, round }: Contest): boolean =>
  journal.entries.some((entry) => entry.seq > seq && "drops" in entry && entry.round > round);

/**
 * Lists the contests that still wait for a roll. A contest is abandoned once its round is over, its token is deleted or
 * the sitrep has ended.
 */
export const listOpenContests = ({ run, round, state, sitrep }: SitrepInPlay): Contest[] =>
  [...run.contests.values()].filter(
    (contest) =>
      contest.waiting.length > 0 &&
      contest.round === round &&
      !state.outcome &&
      sitrep.scene.tokens.has(contest.who.token ?? "") &&
      !isOvertaken(sitrep, contest),
  );

export const hasLaterEvents = ({ run, round }: SeenInPlay): boolean => run.events.some((event) => event.round > round);

/** Returns the latest event, if it is an Interact of this round that nobody contested. */
export function findContestableInteract(inPlay: SeenInPlay): Extract<LoggedEvent, { type: "interact" }> | undefined {
  const { run, round, state } = inPlay;
  const last = run.events.at(-1);
  if (last?.type !== "interact" || last.round !== round || state.outcome || hasLaterEvents(inPlay)) return undefined;
  return run.contests.get(last.id)?.opponents.length ? undefined : last;
}

/** Returns the field that dates an entry of the scene's journal by the sitrep, or nothing if none has started. */
export function buildSitrepMoment(scene: Scene): { during?: { run: string; round: number } } {
  const inPlay = findInPlay(scene);
  return inPlay ? { during: { run: inPlay.run.id, round: inPlay.round } } : {};
}
