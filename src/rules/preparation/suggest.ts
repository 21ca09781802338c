// This file suggests how to fill a roster's free hours. The algorithm is greedy, so its result is good but may not be
// the best.
import type { Counting } from "../dice/model.js";
import { computeExpectedDos } from "../dice/odds.js";
import {
  computeAssignedHours,
  computeProjectChance,
  type Hand,
  type Project,
  type Roster,
  trimToWorkableShifts,
} from "./roster.js";

/**
 * These are the target chances of finishing. Every project is raised to one target, in order of priority, before any is
 * raised to the next.
 */
const TARGET_CHANCES = [0.9, 0.99, 0.999];

interface Candidate {
  builder: number;
  hand: Hand;
  /** The builder is expected to score this many DoS in one shift. */
  dos: number;
}

/**
 * A preference returns a comparator that sorts the candidates for a shift, best first. `freeHours` holds each builder's
 * unassigned hours.
 */
type Preference = (freeHours: number[]) => (a: Candidate, b: Candidate) => number;

const preferAblest: Preference = () => (a, b) => b.dos - a.dos;

/**
 * Prefers the builder with the most free hours, to save builders' long stretches of hours for a later project that
 * needs one. Two infinite stretches count as equal, and ties go to the abler builder.
 */
const preferLeastBusy: Preference = (freeHours) => (a, b) =>
  (freeHours[b.builder] ?? 0) - (freeHours[a.builder] ?? 0) || b.dos - a.dos;

function listCandidates({ hands, needed }: Project, counting: Counting): Candidate[] {
  return hands
    .flatMap((hand, builder) =>
      hand.attempt ? { builder, hand, dos: computeExpectedDos(hand.attempt, counting) } : [],
    )
    .filter(({ dos }) => dos > 0 || needed === 0);
}

function fillFreeHours(original: Roster, preference: Preference): Roster {
  const roster = trimToWorkableShifts(original);
  const { counting } = roster;
  const assigned = computeAssignedHours(roster);
  const freeHours = roster.hoursLeft.map((hours, builder) => hours - (assigned[builder] ?? 0));

  function assignShifts({ hand, builder }: Candidate, { hours }: Project, shifts: number): void {
    hand.shifts += shifts;
    freeHours[builder] = (freeHours[builder] ?? 0) - shifts * hours;
  }

  function raiseChance(project: Project, candidates: Candidate[], target: number): void {
    const canWork = ({ hand, builder }: Candidate): boolean =>
      hand.shifts < hand.most && (freeHours[builder] ?? 0) >= project.hours;
    const added: Candidate[] = [];
    while (computeProjectChance(project, counting) < target) {
      const [next] = candidates.filter(canWork).sort(preference(freeHours));
      if (!next) break;
      assignShifts(next, project, 1);
      added.push(next);
    }
    // The shifts are taken back if they cannot finish this project, because those hours may finish a later one.
    if (computeProjectChance(project, counting) === 0)
      for (const candidate of added) assignShifts(candidate, project, -1);
  }

  const crews = new Map(roster.projects.map((project) => [project, listCandidates(project, counting)]));
  for (const target of TARGET_CHANCES) {
    for (const [project, candidates] of crews) raiseChance(project, candidates, target);
  }
  return roster;
}

/**
 * Returns the figures by which two rosters are compared, most important first: every project's chance capped at the
 * first target, then every chance capped at the next target, and so on.
 */
function listMerits({ projects, counting }: Roster): number[] {
  const chances = projects.map((project) => computeProjectChance(project, counting));
  return TARGET_CHANCES.flatMap((target) => chances.map((chance) => Math.min(target, chance)));
}

/**
 * Fills the roster's free hours under each of the two preferences, and returns the better result. Every shift that is
 * already assigned and can be worked stays.
 */
export function suggestRoster(roster: Roster): Roster {
  const evenRoster = fillFreeHours(roster, preferLeastBusy);
  const ablestRoster = fillFreeHours(roster, preferAblest);
  const evenMerits = listMerits(evenRoster);
  const lead = listMerits(ablestRoster)
    .map((merit, index) => merit - (evenMerits[index] ?? 0))
    .find((difference) => difference !== 0);
  return lead !== undefined && lead > 0 ? ablestRoster : evenRoster;
}
