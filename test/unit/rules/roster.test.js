import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkDos } from "../../../src/rules/index.js";
import {
  computeProjectChance,
  computeAssignedHours,
  trimToWorkableShifts,
} from "../../../src/rules/preparation/roster.js";
import { computeShortfall } from "../../../src/rules/preparation/stores.js";
import { hasAnyMaterial, sumMaterials } from "../../../src/rules/works/materials.js";
import { suggestRoster } from "./boards.js";

const SEEDED = { seed: 13, numRuns: 60 };
const faces = (sides) => Array.from({ length: sides }, (_, at) => at + 1);

/** Every way that the dice can fall, each as likely as the next. */
const FALLS = {
  d100: ({ total, modifier }) => faces(100).map((roll) => ({ dice: "d100", roll, target: total + modifier, bonus: 0 })),
  lancer: ({ total, modifier }) =>
    faces(20).flatMap((die) =>
      faces(6).map((d6) => ({ dice: "lancer", total: die + total + (modifier / 10) * d6, bonus: 0 })),
    ),
};

function bruteForce(needed, attempts, counting) {
  const pools = attempts.reduce(
    (sums, attempt) => {
      const all = FALLS[attempt.dice](attempt).map((check) => checkDos(check, counting));
      return sums.flatMap((pool) => all.map((dos) => pool + dos));
    },
    [0],
  );
  return pools.filter((pool) => pool >= needed).length / pools.length;
}

const modifier = fc.constantFrom(-10, 0, 10);
const attempts = fc.oneof(
  fc.record({ dice: fc.constant("d100"), total: fc.integer({ min: 1, max: 110 }), modifier }),
  fc.record({ dice: fc.constant("lancer"), total: fc.integer({ min: -2, max: 6 }), modifier }),
);
const countings = fc.constantFrom("only-war", "dark-heresy", "rogue-trader");

const hand = (total, most = 1, shifts = 0) => ({
  attempt: total && { dice: "d100", total, modifier: 0 },
  most,
  shifts,
});
const project = (needed, hours, hands, tested = false) => ({ needed, hours, hands, tested, materials: {} });
const roster = (hoursLeft, ...projects) => ({ hoursLeft, projects, stores: {}, counting: "only-war" });
const shiftsIn = ({ projects }) => projects.map(({ hands }) => hands.map(({ shifts }) => shifts));

describe("a project's chance", () => {
  test("is that of every way the dice can fall, for two builders or one builder's two shifts", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 9 }),
        attempts,
        attempts,
        fc.integer({ min: 0, max: 2 }),
        countings,
        (needed, one, other, shifts, counting) => {
          const hands = [
            { attempt: one, shifts },
            { attempt: other, shifts: 2 - shifts },
          ];
          const rolled = hands.flatMap(({ attempt, shifts: count }) => Array(count).fill(attempt));
          expect(computeProjectChance(project(needed, 2, hands), counting)).toBeCloseTo(
            bruteForce(needed, rolled, counting),
            10,
          );
        },
      ),
      SEEDED,
    );
  });

  test("is that of a million ways, for three", () => {
    const hands = [hand(35, 9, 2), hand(62, 1, 1)];
    const rolled = [hands[0].attempt, hands[0].attempt, hands[1].attempt];
    expect(computeProjectChance(project(7, 2, hands), "only-war")).toBeCloseTo(bruteForce(7, rolled, "only-war"), 10);
  });

  test("leaves out an unknown total, and is certain once nothing is needed and a test is made or assigned", () => {
    const chances = [
      project(1, 2, [hand(null, 1, 1)]),
      project(0, 2, [hand(40)]),
      project(0, 2, [hand(40), hand(40, 1, 1)]),
      project(0, 2, [], true),
    ];
    expect(chances.map((one) => computeProjectChance(one, "only-war"))).toEqual([0, 0, 1, 1]);
  });
});

test("shifts are worked in order of priority while hours last, within their limit, and never on a full pool", () => {
  const given = roster(
    [9, -2],
    project(0, 2, [hand(40, 9, 2), hand(40)], true),
    project(5, 4, [hand(40, 1, 2), hand(40, 1, 1)], true),
    project(0, 2, [hand(40, 9, 3), hand(40)]),
  );
  expect(shiftsIn(trimToWorkableShifts(given))).toEqual([
    [0, 0],
    [1, 0],
    [2, 0],
  ]);
  expect(computeAssignedHours(trimToWorkableShifts(given))).toEqual([8, 0]);
});

describe("a suggestion", () => {
  const rosters = fc.integer({ min: 1, max: 4 }).chain((builders) => {
    const each = (item) => fc.array(item, { minLength: builders, maxLength: builders });
    const hands = each(fc.record({ attempt: fc.option(attempts), most: fc.constantFrom(0, 1, 30), shifts: fc.nat(1) }));
    const projects = fc.array(
      fc.record({
        needed: fc.nat(12),
        tested: fc.boolean(),
        hours: fc.constantFrom(0.5, 1, 2, 8),
        hands,
        materials: fc.record({ wire: fc.nat(2) }),
      }),
      { maxLength: 4 },
    );
    return fc.record({
      hoursLeft: each(fc.constantFrom(-1, 3, 10, Infinity)),
      projects,
      stores: fc.constantFrom({}, { wire: 2 }),
      counting: countings,
    });
  });

  test("can be worked, keeps what was assigned, and leaves its roster as it was", () => {
    fc.assert(
      fc.property(rosters, (given) => {
        const copy = JSON.stringify(given);
        const suggested = suggestRoster(given);
        expect([JSON.stringify(given), shiftsIn(trimToWorkableShifts(suggested))]).toEqual([copy, shiftsIn(suggested)]);
        const before = shiftsIn(trimToWorkableShifts(given)).flat();
        expect(
          shiftsIn(suggested)
            .flat()
            .filter((shifts, at) => shifts < before[at]),
        ).toEqual([]);
      }),
      SEEDED,
    );
  });

  test("counts the first of two works twice", () => {
    const hole = () => project(2, 2, [hand(40, 30)]);
    expect(shiftsIn(suggestRoster(roster([8], hole(), hole())))).toEqual([[3], [1]]);
  });

  test("adds no shift to a work that is as good as sure", () => {
    const hole = () => project(1, 2, [hand(92, 30)]);
    expect(shiftsIn(suggestRoster(roster([6], hole(), hole())))).toEqual([[2], [1]]);
    expect(shiftsIn(suggestRoster(roster([Infinity], hole())))).toEqual([[3]]);
  });

  test("spends nothing on what cannot be finished, nor on a builder who can add nothing", () => {
    expect(shiftsIn(suggestRoster(roster([8], project(10, 8, [hand(40)]), project(1, 8, [hand(40)]))))).toEqual([
      [0],
      [1],
    ]);
    const hopeless = { ...roster([2, 2], project(1, 2, [hand(5), hand(40)])), counting: "rogue-trader" };
    expect(shiftsIn(suggestRoster(hopeless))).toEqual([[0, 1]]);
    expect(shiftsIn(suggestRoster({ ...hopeless, projects: [project(0, 2, [hand(5), hand(null)])] }))).toEqual([
      [1, 0],
    ]);
  });

  test("shares out short shifts where that leaves everyone the hours for a long one", () => {
    const given = roster([10, 10], project(1, 2, [hand(75, 30), hand(76, 30)]), project(9, 8, [hand(75), hand(76)]));
    expect(shiftsIn(suggestRoster(given))).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  test("takes the abler of two who are as free, whichever is listed first", () => {
    const chosen = (...hands) => shiftsIn(suggestRoster(roster([2, 2], project(0, 2, hands))));
    expect([chosen(hand(30), hand(60)), chosen(hand(60), hand(30))]).toEqual([[[0, 1]], [[1, 0]]]);
  });

  test("finds the ablest when they are listed last", () => {
    const given = roster([8, 4], project(1, 2, [hand(50, 30), hand(75, 30)]), project(2, 8, [hand(50), hand(75)]));
    expect(shiftsIn(suggestRoster(given))).toEqual([
      [0, 2],
      [1, 0],
    ]);
  });

  test("gives them to the ablest where that leaves the others theirs", () => {
    const given = roster([4, 8], project(1, 2, [hand(75, 30), hand(50, 30)]), project(2, 8, [hand(75), hand(50)]));
    expect(shiftsIn(suggestRoster(given))).toEqual([
      [2, 0],
      [0, 1],
    ]);
  });
});

test("the stores lack what is wanted over them, and a blank one lacks nothing", () => {
  const wanted = sumMaterials([
    { sandbags: 2, wire: 1, grenades: 5 },
    { sandbags: 2, wire: 0, grenades: 0 },
  ]);
  expect(computeShortfall(wanted, { sandbags: 3, wire: -2 })).toEqual({ sandbags: 1, wire: 1, grenades: 0 });
  expect(
    [computeShortfall(wanted, { sandbags: 4 }), computeShortfall(wanted, { sandbags: 3 })].map(hasAnyMaterial),
  ).toEqual([false, true]);
});
