// These tests cover the parts of the search for a suggestion, one by one.
import { describe, expect, test } from "vitest";
import { buildHourBudget, estimateEffort } from "../../../src/rules/preparation/suggestion/best-shifts.js";
import { fillFreeHours, listFirstDrafts } from "../../../src/rules/preparation/suggestion/first-drafts.js";
import { buildGoal } from "../../../src/rules/preparation/suggestion/goals.js";
import { canSolveExactly, improveDraft, solveExactly } from "../../../src/rules/preparation/suggestion/improve.js";
import { packKnapsack } from "../../../src/rules/preparation/suggestion/knapsack.js";
import { mapWithPauses, runForEach } from "../../../src/rules/preparation/suggestion/pausable.js";
import { choosePoolModel } from "../../../src/rules/preparation/suggestion/pools.js";
import { listSuppliedSets } from "../../../src/rules/preparation/suggestion/supply.js";
import { runToEnd } from "./boards.js";

/** Builds a goal for each work, with one builder for each of `totals`, who all have `hours` free. */
function buildBoard(totals, hours, works) {
  const freeHours = totals.map(() => hours);
  const projects = works.map(({ most = 30, ...work }) => ({
    ...{ needed: 2, hours: 2, tested: false, materials: {}, ...work },
    hands: totals.map((total) => ({ attempt: { dice: "d100", total, modifier: 0 }, most, shifts: 0 })),
  }));
  return {
    freeHours,
    goals: projects.map((project) => buildGoal({ projects, counting: "only-war" }, project, freeHours)),
  };
}

const listWeights = (goals) => goals.map(({ weight }) => weight).join("");

test("a pausable computation reports its progress across all of its parts", () => {
  const double = (list) => mapWithPauses(list, (number) => 2 * number);
  const start = () => runForEach([[1, 2], [3]], double);
  expect([[...start()], runToEnd(start())]).toEqual([
    [0.25, 0.5, 1],
    [[2, 4], [6]],
  ]);
});

describe("the knapsack", () => {
  const item = (value, ...sizes) => ({ value, sizes });
  const pack = (lists, capacities) => runToEnd(packKnapsack(lists, capacities));

  test("takes two lesser items if they are worth more than the best one", () => {
    const lists = [
      [item(0, 0, 0), item(5, 2, 2)],
      [item(0, 0, 0), item(3, 2, 0)],
      [item(0, 0, 0), item(3, 0, 3)],
    ];
    expect(pack(lists, [2, 3]).map(({ value }) => value)).toEqual([0, 3, 3]);
    expect(pack(lists, [2, 2]).map(({ value }) => value)).toEqual([5, 0, 0]);
  });

  test("takes the first of two items that are worth the same", () => {
    expect(pack([[item(0, 0), item(1, 1), item(1, 2)]], [2])).toEqual([item(1, 1)]);
  });
});

describe("a builder's hours", () => {
  const works = [
    { hours: 4, most: 1 },
    { hours: 6, most: 1 },
    { hours: 1, most: 0 },
  ];
  function findBudget(hours) {
    const { goals, freeHours } = buildBoard([40], hours, works);
    return buildHourBudget(goals, 0, freeHours);
  }

  test("are counted in the largest unit that divides every shift that they could work", () => {
    expect(findBudget(9)).toEqual({ builder: 0, unit: 2, units: 4 });
  });

  test("are not counted if they are enough for every shift", () => {
    expect(findBudget(10)).toEqual({ builder: 0, unit: Infinity, units: 0 });
  });

  test("add to the effort of the search, as each choice of shifts does", () => {
    const { goals } = buildBoard([40], 9, works);
    const [choices, stepsPerTest] = [2 + 2 + 1, 2 * 5];
    expect([9, 10].map((hours) => estimateEffort(goals, [findBudget(hours)]))).toEqual(
      [3, 1].map((rooms) => choices * (200 + stepsPerTest + rooms)),
    );
  });
});

test("a pool is exact until ten of the best possible tests could not come near its price", () => {
  const isExact = (needed) => choosePoolModel(needed, [[1], [0.5, 0.25, 0.25]]).empty.length === 1;
  expect([30, 31].map(isExact)).toEqual([true, false]);
});

test("an estimated pool has no chance until its best possible rolls reach the price", () => {
  const model = choosePoolModel(40, [[0, 0, 1]]);
  const computeChance = (tests) =>
    model.createChance(model.empty)(model.fromTest([0, 0, 1]).map((figure) => figure * tests));
  expect([19, 20].map(computeChance)).toEqual([0, 1]);
});

describe("the sets of works that the stores can supply", () => {
  function listSets(works, stores) {
    const { goals, freeHours } = buildBoard([60], 80, works);
    return runToEnd(listSuppliedSets(goals, stores, freeHours)).map(listWeights);
  }
  const timber = (count, more) => ({ materials: { timber: count }, ...more });

  test("are just one if the stores are enough for all", () => {
    expect(listSets([timber(2), timber(2)], { timber: 4 })).toEqual(["21"]);
  });

  test("are each full, and include every work that needs nothing scarce", () => {
    expect(listSets([timber(4), timber(2), timber(2), { materials: { wire: 1 } }], { timber: 4 })).toEqual([
      "41",
      "321",
    ]);
  });

  test("are only the best ten, after the one that follows the order of priority", () => {
    const sets = listSets(Array(6).fill(timber(1)), { timber: 2 });
    expect([sets.length, sets[0], sets[1], sets.includes("21")]).toEqual([10, "65", "64", false]);
  });

  test("put a work that can be finished before a hopeless one", () => {
    expect(listSets([timber(1), timber(1, { most: 0 }), timber(1)], { timber: 1 })).toEqual(["3", "1", "2"]);
  });

  test("all have a work that is paid for, whether or not it needs anything scarce", () => {
    const paid = { needed: 0, tested: true };
    expect(listSets([timber(1), timber(1), timber(1, paid), paid], { timber: 2 })).toEqual(["421", "321"]);
  });
});

describe("a first draft", () => {
  function listShifts(totals, hours, works) {
    const { goals, freeHours } = buildBoard(totals, hours, works);
    return [...runToEnd(fillFreeHours(goals, freeHours)).allocation.values()];
  }

  test("raises every work to 90% before it raises any further", () => {
    const works = [{ needed: 1 }, { needed: 1 }];
    expect([4, 6, 8, 99].map((hours) => listShifts([90], hours, works).flat())).toEqual([
      [1, 1],
      [2, 1],
      [2, 2],
      [3, 3],
    ]);
  });

  test("gives a shift to the ablest builder, or to the first of those who are equally able", () => {
    expect(listShifts([50, 90, 90], 99, [{ needed: 1 }])).toEqual([[0, 3, 0]]);
  });

  test("takes back the shifts that cannot finish a work", () => {
    expect(listShifts([40], 4, [{ needed: 30 }, { needed: 1 }])).toEqual([[0], [2]]);
  });

  test("is made for each order of the works: by priority, by yield, and with each of the first six ahead", () => {
    const works = [8, 7, 6, 5, 4, 3, 2, 1].map((weight) => ({ needed: weight ** 2 }));
    const { goals, freeHours } = buildBoard([40], 2, works);
    const orders = runToEnd(listFirstDrafts(goals, freeHours)).map(({ allocation }) =>
      listWeights([...allocation.keys()]),
    );
    expect([orders.length, [...new Set(orders)].join(" ")]).toEqual([
      16,
      "87654321 12345678 81234567 71234568 61234578 51234678 41235678 31245678",
    ]);
  });

  test("counts a work's yield for each hour, and only from those who can work on it", () => {
    const { goals, freeHours } = buildBoard([40, 40], 8, [{ most: 0 }, { hours: 8 }, { hours: 2 }]);
    const byYield = runToEnd(listFirstDrafts(goals, freeHours))[2];
    expect(listWeights([...byYield.allocation.keys()])).toBe("123");
  });
});

describe("improving a draft", () => {
  const WORKS = [{ needed: 14, hours: 8, most: 1 }, { needed: 8, hours: 4 }, { needed: 5 }, { needed: 9 }];
  const listTotals = (count) => Array.from({ length: count }, (_, index) => 30 + 3 * index);

  test("is needless for a small squad, which is solved exactly", () => {
    const isSmall = (count) => {
      const { goals, freeHours } = buildBoard(listTotals(count), 10, WORKS);
      return canSolveExactly(goals, freeHours);
    };
    expect([3, 12].map(isSmall)).toEqual([true, false]);
  });

  test("reaches the exact solution if the squad is one group, and stops after two passes that gain nothing", () => {
    const { goals, freeHours } = buildBoard([40, 55], 10, WORKS);
    const draft = runToEnd(fillFreeHours(goals, freeHours));
    const best = runToEnd(solveExactly(goals, freeHours));
    expect(best.value).toBeGreaterThan(draft.value);
    expect(runToEnd(improveDraft(draft, freeHours)).value).toBeCloseTo(best.value, 9);
    expect([draft, best].map((start) => Math.max(...improveDraft(start, freeHours)))).toEqual([3 / 6, 2 / 6]);
  });

  test("gives a large squad the same better shifts on every client", () => {
    const { goals, freeHours } = buildBoard(listTotals(12), 10, WORKS);
    const draft = runToEnd(fillFreeHours(goals, freeHours));
    const { value, allocation } = runToEnd(improveDraft(draft, freeHours));
    expect(value).toBeGreaterThan(draft.value);
    expect([...allocation.values()].map((shifts) => shifts.join("")).join(" ")).toMatchInlineSnapshot(
      `"000000000000 102121022121 350201510000 001112001313"`,
    );
  });
});
