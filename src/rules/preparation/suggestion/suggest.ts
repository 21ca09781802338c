// This file suggests how to fill a roster's free hours. It maximises the expected number of finished works, weighted by
// priority, within the hours and the stores.
import { roundOffError, sum } from "../../arithmetic.js";
import { uniqueBy } from "../../group-by.js";
import { computeFreeHours, LOW_CHANCE, type Project, type Roster, trimToWorkableShifts } from "../roster.js";
import type { Stores } from "../stores.js";
import { listFirstDrafts } from "./first-drafts.js";
import { buildGoal, type Goal, type Solution } from "./goals.js";
import { canSolveExactly, improveDraft, solveExactly } from "./improve.js";
import { type Pausable, runAsPart, runForEach } from "./pausable.js";
import { listSuppliedSets } from "./supply.js";

export interface Suggestion {
  roster: Roster;
  /** This is the expected number of works that will be finished, without the weights. */
  expectedWorks: number;
}

/** The search improves this many of its best drafts. */
const DRAFTS_IMPROVED = 4;

const sortBestFirst = (solutions: Solution[]): Solution[] => solutions.toSorted((a, b) => b.value - a.value);

/**
 * Returns a key for the goals that a draft gives a fair chance. Drafts with the same key would be improved to much the
 * same result, so only the best of them is improved.
 */
const getServedGoalsKey = ({ chances }: Solution): string =>
  [...chances]
    .flatMap(([{ weight }, chance]) => (chance >= LOW_CHANCE ? weight : []))
    .sort((a, b) => a - b)
    .join();

/** Returns the set's drafts and, if the squad is small enough to find it, the best solution that there is. */
function* explore(set: Goal[], freeHours: number[]): Pausable<{ drafts: Solution[]; best: Solution | undefined }> {
  const drafts = yield* runAsPart(listFirstDrafts(set, freeHours), 0, 2);
  const isSmall = canSolveExactly(set, freeHours);
  return { drafts, best: isSmall ? yield* runAsPart(solveExactly(set, freeHours), 1, 2) : undefined };
}

function* findBestSolution(goals: Goal[], stores: Stores, freeHours: number[]): Pausable<Solution | undefined> {
  const sets = yield* runAsPart(listSuppliedSets(goals, stores, freeHours), 0, 3);
  const explored = yield* runAsPart(
    runForEach(sets, (set) => explore(set, freeHours)),
    1,
    3,
  );
  const improvable = explored.flatMap(({ drafts, best }) => (best ? [] : drafts));
  // `uniqueBy` keeps the last of each kind, so the drafts are given to it with the best last.
  const bestDrafts = sortBestFirst(uniqueBy(sortBestFirst(improvable).reverse(), getServedGoalsKey)).slice(
    0,
    DRAFTS_IMPROVED,
  );
  const improved = yield* runAsPart(
    runForEach(bestDrafts, (draft) => improveDraft(draft, freeHours)),
    2,
    3,
  );
  // The drafts stay in the running, because the later steps see no difference between chances that are sure enough.
  return sortBestFirst([
    ...explored.flatMap(({ drafts, best }) => [...drafts, ...(best ? [best] : [])]),
    ...improved,
  ])[0];
}

/** Searches for a suggestion, in which every shift that is already assigned and can be worked stays. */
export function* searchForSuggestion(original: Roster): Pausable<Suggestion> {
  const roster = trimToWorkableShifts(original);
  const freeHours = computeFreeHours(roster).map((hours) => Math.max(0, hours));
  const goals = new Map<Project, Goal>();
  for (const project of roster.projects) {
    goals.set(project, buildGoal(roster, project, freeHours));
    yield 0;
  }
  const best = yield* findBestSolution([...goals.values()], roster.stores, freeHours);
  const projects = [...goals].map(([project, goal]) => ({
    ...project,
    hands: project.hands.map((hand, builder) => ({
      ...hand,
      shifts: hand.shifts + (best?.allocation.get(goal)?.[builder] ?? 0),
    })),
  }));
  return { roster: { ...roster, projects }, expectedWorks: roundOffError(sum([...(best?.chances.values() ?? [])])) };
}
