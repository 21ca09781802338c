// Fills a roster's free hours greedily. Its answer is a good one, and may not be the best.
import type { Counting } from "../dice/model.js";
import { expectedDos } from "../dice/odds.js";
import { chanceOf, hoursAssigned, workable, type Hand, type Project, type Roster } from "./roster.js";

/** Every project is brought to one chance, in order of priority, before any is brought to the next. */
const AIMS = [0.9, 0.99, 0.999];

interface Candidate {
  builder: number;
  hand: Hand;
  /** The DoS to expect of one shift. */
  dos: number;
}

/** Sorts the candidates for a shift, the preferred first. `free` is each builder's free hours. */
type Preference = (free: number[]) => (a: Candidate, b: Candidate) => number;

const ablest: Preference = () => (a, b) => b.dos - a.dos;

/** Keeps a builder's long stretch of hours for a later project that needs one. Two infinite stretches are equal. */
const leastBusy: Preference = (free) => (a, b) => (free[b.builder] ?? 0) - (free[a.builder] ?? 0) || b.dos - a.dos;

function candidatesOf({ hands, needed }: Project, counting: Counting): Candidate[] {
  return hands
    .flatMap((hand, builder) => (hand.attempt ? { builder, hand, dos: expectedDos(hand.attempt, counting) } : []))
    .filter(({ dos }) => dos > 0 || needed === 0);
}

function fill(given: Roster, preference: Preference): Roster {
  const roster = workable(given);
  const { counting } = roster;
  const assigned = hoursAssigned(roster);
  const free = roster.hoursLeft.map((hours, builder) => hours - (assigned[builder] ?? 0));

  function assign({ hand, builder }: Candidate, { hours }: Project, shifts: number): void {
    hand.shifts += shifts;
    free[builder] = (free[builder] ?? 0) - shifts * hours;
  }

  function bringUp(project: Project, candidates: Candidate[], aim: number): void {
    const canWork = ({ hand, builder }: Candidate): boolean =>
      hand.shifts < hand.most && (free[builder] ?? 0) >= project.hours;
    const added: Candidate[] = [];
    while (chanceOf(project, counting) < aim) {
      const [next] = candidates.filter(canWork).sort(preference(free));
      if (!next) break;
      assign(next, project, 1);
      added.push(next);
    }
    // Hours that cannot finish this project may finish a later one.
    if (chanceOf(project, counting) === 0) for (const candidate of added) assign(candidate, project, -1);
  }

  const crews = new Map(roster.projects.map((project) => [project, candidatesOf(project, counting)]));
  for (const aim of AIMS) {
    for (const [project, candidates] of crews) bringUp(project, candidates, aim);
  }
  return roster;
}

/** The chances as they are compared: all of them up to the first aim, then all up to the next. */
function meritsOf({ projects, counting }: Roster): number[] {
  const chances = projects.map((project) => chanceOf(project, counting));
  return AIMS.flatMap((aim) => chances.map((chance) => Math.min(aim, chance)));
}

/** It keeps every shift that is already assigned and can be worked. */
export function suggest(roster: Roster): Roster {
  const spread = fill(roster, leastBusy);
  const focused = fill(roster, ablest);
  const merits = meritsOf(spread);
  const lead = meritsOf(focused)
    .map((merit, at) => merit - (merits[at] ?? 0))
    .find((difference) => difference !== 0);
  return lead !== undefined && lead > 0 ? focused : spread;
}
