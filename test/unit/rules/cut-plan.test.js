import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BLUEPRINT_IDS, BLUEPRINTS, protection, quote, quoteUpgrade } from "../../../src/rules/index.js";
import { findPlanStrength } from "../../../src/rules/siege/strength.js";
import { cutPlan, cutPlanToPool } from "../../../src/rules/works/cut-plan.js";
import { countMines, getPlanSize } from "../../../src/rules/works/plan.js";

const cut = (plan, pool, from = null) => cutPlanToPool({ from, plan }, pool);
const bare = (blueprint, pool) => cut({ blueprint }, pool);

const OPTIONS = { "firing-holes": true, barricades: true, "stairs-removed": true, "observation-post": true };
const HOUSE = { blueprint: "house", addons: OPTIONS, building: { cover: 16, capacity: 6, attic: true } };

describe("a pool that is short of the bare price", () => {
  test.each([
    ["trench", 6, 3],
    ["trench", 7, 3],
    ["trench", 2, 1],
    ["palisade", 3, 2],
    ["wire-belt", 2, 3],
    ["sandbag-wall", 3, 2],
  ])("of a %s, at %i DoS, makes %i spaces at full strength", (blueprint, pool, spaces) => {
    const plan = bare(blueprint, pool);
    const { cover, hp } = BLUEPRINTS[blueprint];
    expect([getPlanSize(plan).length, protection(plan).cover, findPlanStrength(plan)?.maxHp]).toEqual([
      spaces,
      cover,
      hp,
    ]);
  });

  test("of a drawn trench makes that share of what was drawn, with as many places", () => {
    const plan = cut({ blueprint: "trench", length: 12 }, 10);
    expect([quote({ blueprint: "trench", length: 12 }).dos, getPlanSize(plan).length, quote(plan).capacity]).toEqual([
      17, 7, 7,
    ]);
  });

  test.each([
    ["foxhole", 1, 4, undefined],
    ["bunker", 7, 5, 14],
    ["gate", 3, 9, 22],
    ["watchtower", 1, 1, 3],
  ])("of a %s, at %i DoS, makes all of it with cover %i and %s HP", (blueprint, pool, cover, hp) => {
    const plan = bare(blueprint, pool);
    expect([protection(plan).cover, findPlanStrength(plan)?.maxHp]).toEqual([cover, hp]);
    expect([getPlanSize(plan), quote(plan).capacity]).toEqual([
      getPlanSize({ blueprint }),
      quote({ blueprint }).capacity,
    ]);
  });

  test("of a minefield makes that share of its mines", () => {
    expect([2, 3, 5].map((pool) => countMines(bare("minefield", pool)))).toEqual([1, 2, 3]);
  });

  test("of a house makes that share of the four free options, and leaves its cover", () => {
    expect([2, 5, 7].map((pool) => Object.keys(cut(HOUSE, pool).addons).length)).toEqual([1, 2, 3]);
    expect([cut(HOUSE, 4).addons, protection(cut(HOUSE, 2)).cover]).toEqual([
      { "firing-holes": true, barricades: true },
      16,
    ]);
  });

  test("builds nothing if the share comes to 0", () => {
    const unbreakable = { ...BLUEPRINTS["tank-traps"], name: "Rocks", size: { length: 2, width: 2 }, hp: 0 };
    const plans = [
      bare("trench", 1),
      bare("minefield", 1),
      bare("pit-trap", 1),
      bare("bunker", 1),
      bare("foxhole", 0),
      cut(HOUSE, 1),
      bare(unbreakable, 5),
    ];
    expect(plans.filter(Boolean)).toEqual([]);
  });

  test("uses the same share of the materials, rounded up", () => {
    const used = [
      ["palisade", 3, "timber"],
      ["wire-belt", 1, "wire"],
      ["minefield", 4, "grenades"],
    ];
    expect(used.map(([blueprint, pool, material]) => quote(bare(blueprint, pool)).materials[material])).toEqual([
      3, 1, 3,
    ]);
  });
});

describe("paid add-ons", () => {
  const trench = { blueprint: "trench", addons: { sandbags: true, "firing-step": true, "grenade-sumps": true } };

  test("are all dropped before the work is shortened", () => {
    expect(cut(trench, 9)).toEqual({ blueprint: "trench", addons: {}, budget: 9 });
    expect(getPlanSize(cut({ blueprint: "trench", addons: { "extra-capacity": true } }, 8)).length).toBe(4);
  });

  test("stay as far as the pool pays for them, the dearest first", () => {
    expect([10, 11, 13, 15, 16].map((pool) => Object.keys(cut(trench, pool).addons))).toEqual([
      [],
      ["grenade-sumps"],
      ["sandbags", "grenade-sumps"],
      ["firing-step", "grenade-sumps"],
      ["firing-step", "sandbags"],
    ]);
  });

  test("include Half time before any other, if the pool pays for it", () => {
    const hurried = { blueprint: "trench", addons: { "extra-capacity": true, "half-time": true } };
    expect(cut(hurried, 15).addons).toEqual({ "half-time": true });
  });

  test("are kept in part where they are counted", () => {
    const withHazards = (addons) => ({ ...HOUSE, addons });
    expect(cut(withHazards({ "grenade-traps": 5 }), 10).addons).toEqual({ "grenade-traps": 4 });
    expect(cut(withHazards({ wire: { door: 2, window: 4 } }), 9).addons).toEqual({ wire: { door: 2 } });
  });

  test("keep every type of entrance that the pool pays for, and an odd trap", () => {
    const wire = { door: 2, window: 4 };
    expect(cut({ ...HOUSE, addons: { wire, sandbags: true } }, 10).addons).toEqual({ wire });
    expect(cut({ ...HOUSE, addons: { "grenade-traps": 3, sandbags: true } }, 11).addons).toEqual({
      "grenade-traps": 3,
    });
  });

  test("that are built stay when an upgrade falls short, which must add something", () => {
    const from = { blueprint: "trench", addons: { "firing-step": true } };
    expect(cut(trench, 1, from).addons).toEqual({ "firing-step": true, "grenade-sumps": true });
    expect(cut({ ...from, addons: { ...from.addons, concealment: true } }, 3, from)).toBeUndefined();
  });
});

test("a work can be settled for more, once that adds a space", () => {
  const from = bare("trench", 6);
  expect([1, 2].map((pool) => cut({ blueprint: "trench" }, pool, from)?.budget)).toEqual([undefined, 8]);
});

test("a cut plan costs its pool, and completing it costs exactly the DoS and materials that are unpaid", () => {
  const plans = fc.constantFrom(...BLUEPRINT_IDS).chain((blueprint) =>
    fc.subarray(Object.keys(BLUEPRINTS[blueprint].addons)).map((addons) => ({
      blueprint,
      addons: Object.fromEntries(
        addons.map((addon) => [addon, { wire: { opening: 2 }, "grenade-traps": 3 }[addon] ?? true]),
      ),
      ...(blueprint === "house" && { building: HOUSE.building }),
    })),
  );
  fc.assert(
    fc.property(plans, fc.nat(40), (plan, roll) => {
      const whole = quote(plan);
      const part = cut(plan, roll % whole.dos);
      fc.pre(!!part);
      const [first, rest] = [quote(part), quoteUpgrade(part, plan)];
      expect([first.dos, first.dos + rest.dos]).toEqual([roll % whole.dos, whole.dos]);
      for (const [material, count] of Object.entries(whole.materials)) {
        expect(rest.materials[material]).toBeGreaterThanOrEqual(0);
        expect(first.materials[material] + rest.materials[material]).toBe(count);
      }
      expect(cutPlan({ from: null, plan: part }, part.budget)).toMatchObject({ addons: part.addons });
    }),
    { seed: 35, numRuns: 300 },
  );
});

test("a budget is refused if it does not pay for the plan's add-ons, or for anything", () => {
  for (const plan of [
    { blueprint: "trench", addons: { sandbags: true }, budget: 11 },
    { blueprint: "trench", budget: 1 },
    { ...HOUSE, budget: 4 },
  ])
    expect(() => quote(plan)).toThrow("over-budget");
  expect(() => quoteUpgrade(bare("foxhole", 2), bare("foxhole", 1))).toThrow("not-an-upgrade");
});

test("a pool that pays for the whole plan leaves it as it is", () => {
  const plan = { blueprint: "trench", addons: { sandbags: true } };
  expect([cut(plan, 12), cut({ ...plan, budget: 3 }, 99)]).toEqual([plan, plan]);
});

test("a line of one space loses strength, because it cannot be shorter", () => {
  const post = { ...BLUEPRINTS.palisade, name: "Post", size: { length: 1, width: 1 } };
  expect([getPlanSize(bare(post, 3)).length, protection(bare(post, 3)).cover]).toEqual([1, 6]);
});

test("an obstacle without cover is built in part if it keeps some hit points", () => {
  const rocks = { ...BLUEPRINTS["tank-traps"], name: "Rocks", size: { length: 2, width: 2 } };
  expect(findPlanStrength(bare(rocks, 3)).maxHp).toBe(10);
});

test("a house that is settled for more keeps the options that it has, and gains others", () => {
  const from = cut({ ...HOUSE, addons: { "observation-post": true } }, 2);
  expect(cut(HOUSE, 2, from).addons).toEqual({ "observation-post": true, "firing-holes": true });
});

test("a partial plan can be followed by one with the same budget, but not by a smaller one", () => {
  const from = bare("trench", 7);
  expect(quoteUpgrade(from, from).dos).toBe(0);
  expect(() => quoteUpgrade(from, bare("trench", 6))).toThrow("not-an-upgrade");
});
