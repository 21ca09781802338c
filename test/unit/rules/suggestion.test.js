import { describe, expect, test } from "vitest";
import { computeDosDistribution } from "../../../src/rules/dice/odds.js";
import { shareOutShifts } from "../../../src/rules/preparation/crews.js";
import { computeProjectChance } from "../../../src/rules/preparation/roster.js";
import { addShifts } from "../../../src/rules/preparation/suggestion/goals.js";
import { choosePoolModel } from "../../../src/rules/preparation/suggestion/pools.js";
import { searchForSuggestion } from "../../../src/rules/preparation/suggestion/suggest.js";
import { buildSmallBoard, findBestValue, findValueByPriority, runToEnd, suggestRoster, valueOf } from "./boards.js";

const attemptOf = (total) => ({ dice: "d100", total, modifier: 0 });

/** Every builder has the same hours, and each work is given as its price, its hours, its most shifts and its timber. */
const board = (totals, hours, works, stores = {}) => ({
  hoursLeft: totals.map(() => hours),
  stores,
  counting: "only-war",
  projects: works.map(([needed, shiftHours, most, timber = 0]) => ({
    ...{ needed, hours: shiftHours, tested: needed === 0, materials: { timber } },
    hands: totals.map((total) => ({ attempt: attemptOf(total), most, shifts: 0 })),
  })),
});

const shiftsByWork = ({ projects }) => projects.map(({ hands }) => hands.reduce((all, { shifts }) => all + shifts, 0));

// The boards are solved within the test, or mutation testing would solve them all again for every mutant.
test("on 200 seeded boards, a suggestion is within 0.2% of brute force, and no worse than filling by priority", () => {
  const results = Array.from({ length: 200 }, (_, index) => {
    const roster = buildSmallBoard(index + 1);
    const [suggested, best, byPriority] = [
      valueOf(suggestRoster(roster)),
      findBestValue(roster),
      findValueByPriority(roster),
    ];
    expect(suggested).toBeGreaterThanOrEqual(Math.max(0.998 * best, byPriority) - 1e-9);
    expect(suggested).toBeLessThan(best + 1e-9);
    return { best, byPriority };
  });
  // The boards would prove little if filling by priority were as good.
  const shares = results.filter(({ best }) => best > 1e-6).map(({ best, byPriority }) => byPriority / best);
  expect(shares.reduce((total, share) => total + share) / shares.length).toBeLessThan(0.9);
});

test("a trench that would probably fail gives way to wire and foxholes that will be finished", () => {
  const works = [
    [10, 8, 1],
    [3, 2, 30],
    [2, 2, 30],
  ];
  const { roster, expectedWorks } = runToEnd(searchForSuggestion(board([40, 40, 40, 40], 8, works)));
  expect([shiftsByWork(roster)[0], Math.round(expectedWorks)]).toEqual([0, 2]);
});

test("a large squad gives a dear work the many hands that it needs, although the first work is hopeless", () => {
  const roster = suggestRoster(
    board(Array(30).fill(40), 8, [
      [45, 8, 1],
      [20, 8, 1],
    ]),
  );
  expect(computeProjectChance(roster.projects[1], "only-war")).toBeGreaterThan(0.85);
});

test("a large squad's suggestion is no worse than filling by priority", () => {
  const totals = Array.from({ length: 20 }, (_, index) => 25 + 2 * index);
  const given = board(totals, 10, [
    [30, 8, 1],
    [12, 4, 30],
    [20, 8, 30],
    [6, 2, 30],
    [9, 2, 30],
  ]);
  expect(valueOf(suggestRoster(given))).toBeGreaterThan(findValueByPriority(given));
});

test.each([
  ["with enough stores", {}],
  ["short of stores", { timber: 6 }],
])("a large squad %s gets the same suggestion, in the same number of steps, on every client", (_, stores) => {
  const totals = Array.from({ length: 14 }, (_, index) => 28 + 3 * index);
  const works = [
    [30, 8, 1, 2],
    [22, 4, 30, 2],
    [20, 8, 30, 2],
    [16, 2, 30, 2],
    [14, 4, 1],
    [25, 2, 30],
  ];
  const search = searchForSuggestion(board(totals, 8, works, stores));
  let [steps, last] = [0, search.next()];
  for (; !last.done; steps++) last = search.next();
  expect(
    [shiftsByWork(last.value.roster).join(), last.value.expectedWorks.toFixed(4), steps].join("; "),
  ).toMatchSnapshot();
});

describe("the stores", () => {
  test("go to two lesser works that are worth more than the first", () => {
    const works = [
      [2, 2, 30, 4],
      [2, 2, 30, 2],
      [2, 2, 30, 2],
      [2, 2, 30],
    ];
    expect(shiftsByWork(suggestRoster(board([60], 80, works, { timber: 4 }))).map(Boolean)).toEqual([
      false,
      true,
      true,
      true,
    ]);
  });

  test("go to a work that is paid for before any other", () => {
    const { roster, expectedWorks } = runToEnd(
      searchForSuggestion(
        board(
          [60],
          8,
          [
            [2, 2, 30, 4],
            [0, 2, 30, 4],
          ],
          { timber: 4 },
        ),
      ),
    );
    expect([shiftsByWork(roster), expectedWorks]).toEqual([[0, 0], 1]);
  });
});

test("the search pauses often, and its progress only rises", () => {
  const progress = [
    ...searchForSuggestion(
      board(Array(40).fill(40), 48, [
        [999, 2, 30],
        [10, 8, 1],
      ]),
    ),
  ];
  expect(progress.length).toBeGreaterThan(100);
  expect(progress.filter((share, index) => share > 1 || share < (progress[index - 1] ?? 0) - 1e-12)).toEqual([]);
});

test.each([
  [attemptOf(40), 51],
  [attemptOf(25), 300],
  [{ dice: "d20", total: 4, modifier: 0, dc: 12 }, 100],
  [{ dice: "lancer", total: 6, modifier: 0 }, 150],
])("the chance of a dear work is estimated to within half a point with %j at %i DoS", (attempt, needed) => {
  const distribution = computeDosDistribution(attempt, "only-war");
  const model = choosePoolModel(needed, [distribution]);
  const mean = distribution.reduce((total, chance, dos) => total + chance * dos, 0);
  expect(model.empty).toHaveLength(4);
  for (const share of [0.6, 0.9, 1, 1.1, 1.4]) {
    const shifts = Math.round((share * needed) / mean);
    const estimate = model.createChance(model.empty)(
      addShifts(model, model.empty, model.fromTest(distribution), shifts),
    );
    expect(estimate).toBeCloseTo(computeProjectChance({ needed, hands: [{ attempt, shifts }] }, "only-war"), 2);
  }
});

describe("a crew's shifts", () => {
  const member = (total, freeHours, shifts = 0, most = 30) => ({
    hand: { attempt: attemptOf(total), shifts, most },
    freeHours,
  });
  const share = (members, total) => shareOutShifts(members, 2, total, "only-war");

  test("go to the ablest, then to those with more free hours, and to nobody twice before all have one", () => {
    const crew = [member(30, 4), member(30, 8), member(50, 4)];
    expect([1, 2, 4].map((total) => share(crew, total))).toEqual([
      [0, 0, 1],
      [0, 1, 1],
      [1, 1, 2],
    ]);
  });

  test("stay with those who have them when the number changes", () => {
    const crew = [member(30, 4, 1), member(40, 4, 1), member(50, 4)];
    expect([1, 2, 3].map((total) => share(crew, total))).toEqual([
      [0, 1, 0],
      [1, 1, 0],
      [1, 1, 1],
    ]);
  });

  test("end where the hours or the rules do", () => {
    expect(share([member(40, 5), member(40, Infinity, 0, 1), member(40, -2)], 99)).toEqual([2, 1, 0]);
  });
});
