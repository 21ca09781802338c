import { fail, LIMITS, listOf, oneOf, record, whole } from "../input.js";
import { checkEvent, SIDES, type Side, type SitrepEvent } from "./events.js";
import { checkSetup, threshold, type Setup } from "./setup.js";

export const OUTCOMES = ["total-victory", "partial-victory", "defeat"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const SCORELESS_LIMIT = 2;

export interface SitrepState {
  score: number;
  threshold: number;
  /** What this round would score if it ended now. */
  rate: number;
  /** In the setup's order. */
  held: string[];
  removed: string[];
  outcome: Outcome | null;
  /** The round in which, or at whose end, the outcome came. */
  endedIn: number | null;
  /** The rounds that have ended, with the score and what was held at each one's end. */
  rounds: { round: number; points: number; score: number; held: string[] }[];
  /** How many of the last rounds in a row scored nothing. */
  scoreless: number;
  /** The indexes of the events that count, in the order in which they did. */
  applied: number[];
}

/** What it comes to if the PCs leave with this score. */
export function onRetreat(setup: Setup, score: number): Outcome {
  checkSetup(setup);
  return whole("score", score, 0, Infinity) >= setup.pcs ? "partial-victory" : "defeat";
}

function setControl(setup: Setup, state: SitrepState, objective: string, held: boolean): void {
  const holds = (id: string): boolean => (id === objective ? held : state.held.includes(id));
  state.held = setup.objectives.filter((id) => holds(id) && !state.removed.includes(id));
  // In Holdout only a removal comes here, and leaves none.
  state.rate = state.held.length;
}

function setRate({ pcs }: Setup, state: SitrepState, rate: number): void {
  if (state.held.length > 0) state.rate = Math.max(0, Math.min(pcs, rate));
}

function addPoints(state: SitrepState, points: number): void {
  state.score = Math.max(0, state.score + points);
  if (state.score >= state.threshold) state.outcome = "total-victory";
}

function apply(setup: Setup, state: SitrepState, event: SitrepEvent): void {
  switch (event.type) {
    case "interact":
      if (!event.success) break;
      if (setup.mode === "fortify") setControl(setup, state, event.objective, event.side === "pc");
      else setRate(setup, state, state.rate + (event.side === "pc" ? 1 : -1));
      break;
    case "remove":
      state.removed = setup.objectives.filter((id) => id === event.objective || state.removed.includes(id));
      setControl(setup, state, event.objective, false);
      break;
    case "set-control":
      setControl(setup, state, event.objective, event.held);
      break;
    case "set-rate":
      setRate(setup, state, event.rate);
      break;
    case "adjust":
      addPoints(state, event.points);
      break;
    case "retreat":
      state.outcome = onRetreat(setup, state.score);
  }
}

function endRound(setup: Setup, state: SitrepState, round: number): void {
  addPoints(state, state.rate);
  state.rounds.push({ round, points: state.rate, score: state.score, held: [...state.held] });
  state.scoreless = state.rate === 0 ? state.scoreless + 1 : 0;
  if (setup.mode === "holdout" && state.scoreless === SCORELESS_LIMIT) state.outcome = onRetreat(setup, state.score);
}

/** `round` is in play, and earlier ones have ended. Events of later rounds are hidden. */
export function sitrepState(setup: Setup, events: readonly SitrepEvent[], round: number): SitrepState {
  checkSetup(setup);
  whole("round", round, 0, LIMITS.round);
  const byRound = new Map<number, [number, SitrepEvent][]>();
  for (const [index, event] of listOf("events", events, LIMITS.entriesPerLog).entries()) {
    checkEvent(setup, event);
    const same = byRound.get(event.round) ?? [];
    same.push([index, event]);
    byRound.set(event.round, same);
  }

  const state: SitrepState = {
    score: 0,
    threshold: threshold(setup),
    rate: setup.mode === "holdout" ? setup.pcs : setup.objectives.length,
    held: [...setup.objectives],
    removed: [],
    outcome: null,
    endedIn: null,
    rounds: [],
    scoreless: 0,
    applied: [],
  };
  for (let now = setup.firstRound; now <= round; now++) {
    for (const [index, event] of byRound.get(now) ?? []) {
      if (state.outcome) break;
      apply(setup, state, event);
      state.applied.push(index);
    }
    if (now < round && !state.outcome) endRound(setup, state, now);
    if (state.outcome) return { ...state, endedIn: now };
  }
  return state;
}

/** Why an Interact would change nothing, or null if it would. */
export function interactRefusal(
  setup: Setup,
  state: SitrepState,
  interact: { side: Side; objective: string },
): "sitrep-over" | "objective-removed" | "already-held" | "already-lost" | "rate-at-limit" | null {
  checkSetup(setup);
  const { side, objective } = record("interact", interact);
  oneOf("side", side, SIDES);
  if (!setup.objectives.includes(objective)) fail("unknown-objective");
  if (record("state", state).outcome) return "sitrep-over";
  if (listOf("removed", state.removed).includes(objective)) return "objective-removed";
  if (setup.mode === "holdout") return state.rate === (side === "pc" ? setup.pcs : 0) ? "rate-at-limit" : null;
  if (listOf("held", state.held).includes(objective)) return side === "pc" ? "already-held" : null;
  return side === "npc" ? "already-lost" : null;
}
