// Seeded boards, and the two yardsticks that a suggestion is held against: brute force, and filling by priority.
import { computeExpectedDos } from "../../../src/rules/dice/odds.js";
import { computeProjectChance } from "../../../src/rules/preparation/roster.js";
import { searchForSuggestion } from "../../../src/rules/preparation/suggestion/suggest.js";
import { createChance } from "../../steps/chance.js";

export function runToEnd(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

export const suggestRoster = (roster) => runToEnd(searchForSuggestion(roster)).roster;

/** Each kind of work has a price, the hours of a shift, and the most shifts for one builder. */
// prettier-ignore
const KINDS = [[2, 2, 30], [3, 2, 30], [4, 2, 30], [10, 8, 1], [8, 4, 1], [6, 4, 30], [12, 8, 30], [14, 4, 1]];

const TOTALS = { d100: [25, 65], d20: [0, 8], lancer: [0, 6] };

/** Builds a board of 2 to 4 builders and 2 to 4 works. A third of the boards are short of timber. */
export function buildSmallBoard(seed) {
  const { between, pick, odds } = createChance(seed);
  const dice = pick(Object.keys(TOTALS));
  const totals = Array.from({ length: between(2, 4) }, () => between(...TOTALS[dice]));
  const deadline = pick(totals.length > 3 ? [4, 6, 8] : [6, 8, 10, 12]);
  const projects = Array.from({ length: between(2, totals.length > 3 ? 3 : 4) }, () => {
    const [needed, hours, most] = pick(KINDS);
    const modifier = pick([-10, 0, 0, 10]);
    const hands = totals.map((total) => ({
      attempt: { dice, total: odds(0.2) ? between(...TOTALS[dice]) : total, modifier, dc: 12 },
      most,
      shifts: 0,
    }));
    return { needed, hours, tested: false, materials: { timber: between(0, 3) }, hands };
  });
  const hoursLeft = totals.map(() => (odds(0.8) ? deadline : between(2, deadline)));
  return { hoursLeft, projects, stores: odds(1 / 3) ? { timber: between(2, 5) } : {}, counting: "only-war" };
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Lists the sets of works that the stores can supply together, as lists of their places on the board. */
const listSuppliedSets = ({ projects, stores }) =>
  projects
    .reduce((sets, _, place) => sets.flatMap((set) => [set, [...set, place]]), [[]])
    .filter((set) => sum(set.map((place) => projects[place].materials.timber)) <= (stores.timber ?? Infinity));

const weigh = (chances, sets) =>
  Math.max(...sets.map((set) => sum(set.map((place) => (chances.length - place) * chances[place]))));

/** Returns the expected number of finished works, weighted by priority, within the stores. */
export const valueOf = (roster) =>
  weigh(
    roster.projects.map((project) => computeProjectChance(project, roster.counting)),
    listSuppliedSets(roster),
  );

/** Lists every way for a builder to spend their hours in which no further shift would fit. */
function listSchedules({ projects, hoursLeft }, builder) {
  const hoursOf = (schedule) => sum(schedule.map((shifts, place) => shifts * projects[place].hours));
  const allows = (schedule) =>
    hoursOf(schedule) <= hoursLeft[builder] &&
    schedule.every((shifts, place) => shifts <= projects[place].hands[builder].most);
  const counts = [0, 1, 2, 3, 4, 5, 6];
  return projects
    .reduce(
      (schedules) => schedules.flatMap((start) => counts.map((shifts) => [...start, shifts])).filter(allows),
      [[]],
    )
    .filter((schedule) => schedule.every((shifts, place) => !allows(schedule.with(place, shifts + 1))));
}

export function findBestValue(roster) {
  const sets = listSuppliedSets(roster);
  const known = roster.projects.map(() => new Map());
  function chanceOf(project, place, schedules) {
    const key = schedules.reduce((code, schedule) => 8 * code + schedule[place], 0);
    if (!known[place].has(key)) {
      const hands = project.hands.map((hand, builder) => ({ ...hand, shifts: schedules[builder][place] }));
      known[place].set(key, computeProjectChance({ ...project, hands }, roster.counting));
    }
    return known[place].get(key);
  }
  const choices = roster.hoursLeft.map((_, builder) => listSchedules(roster, builder));
  const search = (schedules) =>
    schedules.length === choices.length
      ? weigh(
          roster.projects.map((project, place) => chanceOf(project, place, schedules)),
          sets,
        )
      : Math.max(...choices[schedules.length].map((schedule) => search([...schedules, schedule])));
  return search([]);
}

function fillInOrder(original, order, prefersFreeHours) {
  const roster = structuredClone(original);
  const free = [...roster.hoursLeft];
  const dosOf = ({ attempt }) => computeExpectedDos(attempt, roster.counting);
  for (const target of [0.9, 0.99, 0.999]) {
    for (const project of order.map((place) => roster.projects[place])) {
      const { hands, hours } = project;
      const change = (builder, shifts) => ((hands[builder].shifts += shifts), (free[builder] -= shifts * hours));
      const added = [];
      while (computeProjectChance(project, roster.counting) < target) {
        const [next] = [...hands.keys()]
          .filter((builder) => hands[builder].shifts < hands[builder].most && free[builder] >= hours)
          .sort((a, b) => (prefersFreeHours && free[b] - free[a]) || dosOf(hands[b]) - dosOf(hands[a]));
        if (next === undefined) break;
        change(next, 1);
        added.push(next);
      }
      if (computeProjectChance(project, roster.counting) === 0) for (const builder of added) change(builder, -1);
    }
  }
  return roster;
}

/**
 * Returns the value of bringing each work in turn to 90%, then 99% and then 99.9%, with the works that lack timber
 * last. Of two ways to choose the next builder, the better one counts.
 */
export function findValueByPriority(roster) {
  let timber = roster.stores.timber ?? Infinity;
  const supplied = [...roster.projects.keys()].filter((place) => {
    const wanted = roster.projects[place].materials.timber;
    return wanted <= timber && (timber -= wanted) >= 0;
  });
  const order = [...new Set([...supplied, ...roster.projects.keys()])];
  return Math.max(...[true, false].map((prefersFreeHours) => valueOf(fillInOrder(roster, order, prefersFreeHours))));
}
