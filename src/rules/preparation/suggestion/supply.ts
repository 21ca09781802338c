// This file chooses sets of goals that the stores can supply together. A suggestion counts on one such set alone.
import { uniqueBy } from "../../group-by.js";
import { countMaterial, listMaterialsIn, sumMaterials } from "../../works/materials.js";
import { computeShortfall, type Stores } from "../stores.js";
import { fillFreeHours } from "./first-drafts.js";
import type { Goal } from "./goals.js";
import { type Pausable, runAsPart } from "./pausable.js";

/** This many sets are kept while the goals are added. That is every possible set of up to six competing goals. */
const MOST_PARTIAL_SETS = 64;

/** This many finished sets go on to the search. */
const MOST_SETS = 10;

const listLackingMaterials = (goals: Goal[], stores: Stores): string[] =>
  listMaterialsIn(computeShortfall(sumMaterials(goals.map(({ materials }) => materials)), stores));

const fitsStores = (goals: Goal[], stores: Stores): boolean => listLackingMaterials(goals, stores).length === 0;

/** Adds each of the goals in turn, if the stores still allow. */
const addWhileSupplied = (supplied: Goal[], goals: Goal[], stores: Stores): Goal[] =>
  goals.reduce((set, goal) => (fitsStores([...set, goal], stores) ? [...set, goal] : set), supplied);

/**
 * Lists the most promising sets that have no room for a further goal, each in order of priority. Works that are paid
 * for take their materials first, because nothing stops anyone from finishing them.
 */
export function* listSuppliedSets(goals: Goal[], stores: Stores, freeHours: number[]): Pausable<Goal[][]> {
  const lacking = listLackingMaterials(goals, stores);
  const competes = ({ materials }: Goal): boolean => lacking.some((material) => countMaterial(materials, material) > 0);
  const rivals = goals.filter((goal) => competes(goal) && !goal.isPaidFor);
  const paid = addWhileSupplied(
    [],
    goals.filter((goal) => competes(goal) && goal.isPaidFor),
    stores,
  );

  // A set's `bestValue` is the value that its goals would have if each had all the builders to itself.
  let sets = [{ members: paid, bestValue: 0 }];
  for (const [index, goal] of rivals.entries()) {
    const { value } = yield* runAsPart(fillFreeHours([goal], freeHours), index, rivals.length);
    const extended = sets
      .map(({ members, bestValue }) => ({ members: [...members, goal], bestValue: bestValue + value }))
      .filter(({ members }) => fitsStores(members, stores));
    sets = [...extended, ...sets].sort((a, b) => b.bestValue - a.bestValue).slice(0, MOST_PARTIAL_SETS);
  }
  const fillUp = (members: Goal[]): Goal[] => {
    const supplied = addWhileSupplied(
      members,
      rivals.filter((goal) => !members.includes(goal)),
      stores,
    );
    return goals.filter((goal) => !competes(goal) || supplied.includes(goal));
  };
  const fullSets = [paid, ...sets.map(({ members }) => members)].map(fillUp);
  return uniqueBy(fullSets, (set) => set.map(({ weight }) => weight).join()).slice(0, MOST_SETS);
}
