import { describe, expect, test } from "vitest";
import { countAssignedShifts } from "../../../src/rules/preparation/crews.js";
import {
  addShiftsUntil,
  computeProspectChance,
  findLeastMoreHours,
  findSmallerProspect,
} from "../../../src/rules/preparation/remedies.js";
import { BLUEPRINTS } from "../../../src/rules/works/blueprints.js";

/** This builder always fails on 16 or under, and scores 1 DoS on 17 or 18 and 2 DoS on 19 or 20. */
const POOR = { dice: "d20", total: 0, modifier: 0, dc: 17 };

/** This builder scores exactly `dos` DoS in every shift. */
const always = (dos) => ({ dice: "d20", total: 0, modifier: 0, dc: 20 - 2 * (dos - 1), dieRules: { minimum: 20 } });

/** This builder scores 1 DoS with the given chance in twentieths, and otherwise none. */
const sometimes = (faces) => ({
  dice: "d20",
  total: 0,
  modifier: 0,
  dc: 21 - faces,
  dieRules: { maximum: 21 - faces },
});

const member = (attempt, shifts, freeHours, most = 30) => ({ hand: { attempt, shifts, most }, freeHours });

const prospect = (plan, members, more) => ({
  ...{ from: null, plan, pool: 0, tested: false, members, counting: "only-war" },
  ...more,
});

const FOXHOLE = { blueprint: "foxhole" };
const TRENCH = { blueprint: "trench" };
const listShiftsAndHours = ({ members }) => members.map(({ hand, freeHours }) => [hand.shifts, freeHours]);

describe("the chance of finishing", () => {
  test("counts the pool that the work already has", () => {
    const chanceWith = (pool) => computeProspectChance(prospect(FOXHOLE, [member(POOR, 1, 0)], { pool }));
    expect([0, 1, 2, 3].map(chanceWith)).toEqual([0.1, 0.2, 1, 1]);
  });

  test("is for the price of the upgrade, if the work is already built", () => {
    const ablative = { ...FOXHOLE, addons: { ablative: true } };
    expect(computeProspectChance(prospect(ablative, [member(POOR, 1, 0)], { from: FOXHOLE }))).toBe(0.2);
  });
});

describe("further shifts", () => {
  test("go to the ablest builder first, and to nobody twice before all have one", () => {
    const crew = [member(always(1), 0, 80), member(always(3), 0, 80)];
    const listShifts = (pool) =>
      addShiftsUntil(prospect(TRENCH, crew, { pool }), 0.9).members.map(({ hand }) => hand.shifts);
    expect([7, 6, 3, 2].map(listShifts)).toEqual([
      [0, 1],
      [1, 1],
      [1, 2],
      [2, 2],
    ]);
  });

  test("are added to those that are assigned, and use up free hours", () => {
    const added = addShiftsUntil(prospect(TRENCH, [member(always(3), 1, 30)]), 0.9);
    expect([listShiftsAndHours(added), countAssignedShifts(added.members), added.plan]).toEqual([[[4, 6]], 4, TRENCH]);
  });

  test("stop as soon as the chance equals the target", () => {
    const given = prospect(FOXHOLE, [member(always(1), 0, 8)]);
    expect(listShiftsAndHours(addShiftsUntil(given, 0))).toEqual([[0, 8]]);
  });

  test("stop when the hours run out", () => {
    expect(listShiftsAndHours(addShiftsUntil(prospect(TRENCH, [member(always(1), 0, 23)]), 0.9))).toEqual([[2, 7]]);
  });
});

describe("the fewest further hours for an even chance", () => {
  function findHours(members, mostHours) {
    const withMore = (hours) =>
      prospect(
        TRENCH,
        members.map((one) => ({ ...one, freeHours: one.freeHours + hours })),
      );
    return findLeastMoreHours(withMore(0), withMore, mostHours);
  }

  test.each([
    [10, 5],
    [5, 13],
    [4, 21],
    [2, 37],
    [1, 77],
  ])("for a builder with 3 free hours who scores %i DoS a shift are %i", (dos, hours) => {
    expect(findHours([member(always(dos), 0, 3)], 999)).toBe(hours);
  });

  test("are the first at which any member's further shift is enough", () => {
    expect(findHours([member(always(5), 0, 1), member(always(5), 0, 6)], 999)).toBe(7);
  });

  test("are never 0 or fewer, even if the free hours would do", () => {
    expect(findHours([member(always(10), 0, 16)], 999)).toBe(8);
  });

  test("are reported as 0 if the most that may be added is too few", () => {
    expect([13, 12].map((most) => findHours([member(always(5), 0, 3)], most))).toEqual([13, 0]);
  });
});

describe("a smaller plan", () => {
  const cutDown = (plan, members, more) => findSmallerProspect(prospect(plan, members, more));

  test("has the least budget that builds as much as the pool and the shifts pay for", () => {
    expect(cutDown(TRENCH, [member(always(4), 1, 0)], { pool: 3 }).plan).toEqual({ ...TRENCH, addons: {}, budget: 6 });
    expect(cutDown(TRENCH, [member(always(3), 1, 0)]).plan.budget).toBe(2);
  });

  test("has no budget if it only drops add-ons", () => {
    const plan = { ...TRENCH, addons: { "firing-step": true, "grenade-sumps": true } };
    expect(cutDown(plan, [member(always(6), 2, 0)]).plan).toEqual({ ...TRENCH, addons: { "grenade-sumps": true } });
  });

  test("has an even chance if any plan has, or else a chance of at least a quarter", () => {
    const blueprint = { ...BLUEPRINTS.foxhole, name: "Deep", dos: 8 };
    const findBudget = (...attempts) =>
      cutDown(
        { blueprint },
        attempts.map((attempt) => member(attempt, 1, 0)),
      )?.plan.budget;
    expect([findBudget(always(1), sometimes(11)), findBudget(always(1), sometimes(9))]).toEqual([2, 1]);
    expect([findBudget(sometimes(5)), findBudget(sometimes(4))]).toEqual([1, undefined]);
  });

  test("is not offered if the shifts would add nothing to the pool", () => {
    expect(cutDown(TRENCH, [member(always(4), 0, 8)], { pool: 6 })).toBeUndefined();
  });

  test("is not offered if nothing could be built", () => {
    expect(cutDown(TRENCH, [member(always(1), 1, 0)])).toBeUndefined();
  });

  test("keeps only the shifts that still fit once Half time is dropped", () => {
    const hurried = { ...TRENCH, addons: { "half-time": true } };
    const crew = [member(always(1), 3, 5), member(always(1), 1, 20), member(always(1), 2, -4)];
    expect(listShiftsAndHours(cutDown(hurried, crew))).toEqual([
      [2, 1],
      [1, 16],
      [1, 0],
    ]);
  });
});
