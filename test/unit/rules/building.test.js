import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ADDON_IDS, addonsOf, affordable, BLUEPRINT_IDS, BLUEPRINTS, hasAddon } from "../../../src/rules/index.js";
import { hoursOnClock, quote, quoteUpgrade, SKILLS, testModifiers } from "../../../src/rules/index.js";
import { countCharacters } from "../../../src/rules/text.js";
import { listEntranceTypes } from "../../../src/rules/works/blueprint.js";
import { correctBuiltPlan } from "../../../src/rules/works/plan.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { between, foxhole, holds, house, refusal, trench } from "./support.js";

const NO_MATERIALS = { sandbags: 0, wire: 0, grenades: 0 };

/** The author's price list, for one of each on a work that holds five. */
const PRICES = {
  foxhole: { "extra-capacity": 1, ablative: 1, concealment: 2, "half-time": 2 },
  trench: {
    "extra-capacity": 5,
    concealment: 4,
    "half-time": 4,
    sandbags: 2,
    wire: 1,
    "firing-step": 4,
    "grenade-sumps": 1,
  },
  house: {
    "half-time": 2,
    sandbags: 2,
    wire: 1,
    "grenade-sumps": 1,
    "grenade-traps": 1,
    "firing-holes": 0,
    barricades: 0,
    "stairs-removed": 0,
    "observation-post": 0,
  },
};
const PLAIN = { foxhole: foxhole(), trench: trench(), house: house({ attic: true }) };
const oneOf = (addon) => ({ wire: { door: 1 }, "grenade-traps": 1 })[addon] ?? true;

const valueFor = (addon) =>
  ({ wire: fc.record({ door: between(0, 3), window: between(0, 3) }), "grenade-traps": between(0, 7) })[addon] ??
  fc.boolean();

const plans = fc.constantFrom(...Object.keys(PRICES)).chain((blueprint) =>
  fc.record({
    blueprint: fc.constant(blueprint),
    building: fc.record({ cover: between(0, 32), capacity: between(1, 23), attic: fc.constant(true) }),
    addons: fc.record(Object.fromEntries(Object.keys(PRICES[blueprint]).map((addon) => [addon, valueFor(addon)]))),
  }),
);

/** Buys the plan piece by piece. */
function shop({ blueprint, building, addons: { wire = {}, "grenade-traps": traps = 0, sandbags, ...rest } }) {
  let dos = { foxhole: 2, trench: 10, house: 8 }[blueprint];
  const capacity = { foxhole: [1, 2], trench: [5, 10] }[blueprint]?.[+rest["extra-capacity"]] ?? building.capacity;
  const materials = { ...NO_MATERIALS, grenades: traps };
  for (const addon in rest) if (rest[addon]) dos += PRICES[blueprint][addon];
  for (let left = traps; left > 0; left -= 2) dos += 1;
  for (let left = capacity; sandbags && left > 0; left -= 5) materials.sandbags += 2;
  for (const entrances of Object.values(wire)) {
    materials.wire += entrances;
    dos += Math.sign(entrances);
  }
  const hours = { foxhole: [2, 1], trench: [8, 4], house: [4, 2] }[blueprint][+rest["half-time"]];
  return { dos: dos + materials.sandbags, hours, capacity, materials };
}

describe("a quote", () => {
  test.each([
    [{ blueprint: "foxhole" }, 2, 2, 1],
    [{ blueprint: "trench" }, 10, 8, 5],
    [house({ capacity: 7 }), 8, 4, 7],
  ])("plain works cost what the author lists: %j", (plan, dos, hours, capacity) => {
    expect(quote(plan)).toEqual({ dos, hours, capacity, materials: NO_MATERIALS });
  });

  test.each(Object.keys(PRICES))("a %s has the author's add-ons at the author's prices, and no others", (blueprint) => {
    expect(BLUEPRINT_IDS).toContain(blueprint);
    expect(addonsOf(blueprint)).toEqual(Object.keys(PRICES[blueprint]));
    for (const addon of ADDON_IDS) {
      const extra = () => quote({ ...PLAIN[blueprint], addons: { [addon]: oneOf(addon) } }).dos;
      if (addon in PRICES[blueprint]) expect(extra() - quote(PLAIN[blueprint]).dos).toBe(PRICES[blueprint][addon]);
      else expect(refusal(extra)).toEqual({ code: "no-such-addon", addon, blueprint });
    }
  });

  test("a foxhole with everything is 8 DoS and an hour, for two", () => {
    const plan = foxhole("extra-capacity", "ablative", "concealment", "half-time");
    expect(quote(plan)).toMatchObject({ dos: 8, hours: 1, capacity: 2 });
  });

  test("a foxhole has no firing step", () => {
    expect(refusal(() => quote(foxhole("firing-step")))).toMatchObject({ code: "no-such-addon" });
  });

  test("twice the capacity needs twice the sandbags", () => {
    const materials = { ...NO_MATERIALS, sandbags: 4 };
    expect(quote(trench("extra-capacity", "sandbags"))).toEqual({ dos: 19, hours: 8, capacity: 10, materials });
  });

  test("a part of five needs as many sandbags as five", () => {
    const bags = [1, 5, 6, 10, 11].map((capacity) => quote(house({ capacity }, "sandbags")).materials.sandbags);
    expect(bags).toEqual([2, 2, 4, 4, 6]);
  });

  test("wire costs by type and uses a spool an entrance", () => {
    const plan = house({ capacity: 6 }, ["wire", { door: 2, window: 4 }], ["grenade-traps", 3], "barricades");
    expect(quote(plan)).toMatchObject({ dos: 12, hours: 4, materials: { sandbags: 0, wire: 6, grenades: 3 } });
  });

  test("traps cost 1 a pair, and an odd one costs 1", () => {
    expect([0, 1, 2, 3, 4].map((traps) => quote(house({}, ["grenade-traps", traps])).dos)).toEqual([8, 9, 9, 10, 10]);
  });

  test.each([false, 0, -0, undefined])("an add-on set to %s is absent, even where it could not be had", (value) => {
    const plan = foxhole(...ADDON_IDS.map((addon) => [addon, value]));
    expect(quote(plan)).toEqual(quote(foxhole()));
    expect(hasAddon(plan, "ablative")).toBe(false);
  });

  test("wire with no entrances is absent", () => {
    expect(quote(foxhole(["wire", {}]))).toEqual(quote(foxhole()));
    expect([0, 1].map((door) => hasAddon(trench(["wire", { door }]), "wire"))).toEqual([false, true]);
  });

  test("a house needs its building, and a post needs an attic", () => {
    expect(refusal(() => quote({ blueprint: "house" }))).toEqual({ code: "needs-building" });
    expect(refusal(() => quote(house({}, "observation-post")))).toEqual({ code: "needs-attic" });
    expect(refusal(() => quote(house({ attic: false }, "observation-post")))).toEqual({ code: "needs-attic" });
  });

  test("any plan costs what its pieces do", () => {
    holds(plans, (plan) => void expect(quote(plan)).toEqual(shop(plan)));
  });
});

describe("an upgrade", () => {
  test("it costs the difference, and a shift of the new plan", () => {
    const from = trench("sandbags", ["wire", { door: 1 }]);
    const to = trench("sandbags", ["wire", { door: 3 }], "extra-capacity", "half-time");
    const materials = { sandbags: 2, wire: 2, grenades: 0 };
    expect(quoteUpgrade(from, to)).toEqual({ dos: 11, hours: 4, capacity: 10, materials });
  });

  test("the second trap of a pair costs a grenade and no DoS", () => {
    const upgrade = quoteUpgrade(house({}, ["grenade-traps", 1]), house({}, ["grenade-traps", 2]));
    expect(upgrade).toMatchObject({ dos: 0, hours: 4, materials: { grenades: 1 } });
  });

  test.each([
    ["the blueprint", foxhole(), trench()],
    ["an add-on", trench("concealment"), trench("firing-step")],
    ["a place", house({ capacity: 5 }), house({ capacity: 4 })],
    ["a trap", house({}, ["grenade-traps", 2]), house({}, ["grenade-traps", 1])],
    ["a spool", trench(["wire", { door: 2, window: 1 }]), trench(["wire", { door: 1, window: 2 }])],
    ["a type of entrance", trench(["wire", { door: 1 }]), trench(["wire", { window: 1 }])],
  ])("it cannot take away %s", (_, from, to) => {
    expect(refusal(() => quoteUpgrade(from, to))).toEqual({ code: "not-an-upgrade" });
  });

  test("building in two steps costs the same as in one", () => {
    holds(plans, between(0, 9), (plan, kept) => {
      const first = { ...plan, addons: Object.fromEntries(Object.entries(plan.addons).slice(0, kept)) };
      const [before, step, atOnce] = [quote(first), quoteUpgrade(first, plan), quote(plan)];
      expect(before.dos + step.dos).toBe(atOnce.dos);
      for (const key in NO_MATERIALS) expect(before.materials[key] + step.materials[key]).toBe(atOnce.materials[key]);
    });
  });
});

describe("a surplus", () => {
  const offers = (plan, surplus) => Object.fromEntries(affordable(plan, surplus).map(({ addon, dos }) => [addon, dos]));

  test("it buys what costs no more than it, and is not yet taken", () => {
    expect(offers(foxhole(), 0)).toEqual({});
    expect(offers(foxhole("ablative"), 1)).toEqual({ "extra-capacity": 1 });
    expect(offers(foxhole("ablative"), 2)).toEqual({ "extra-capacity": 1, concealment: 2, "half-time": 2 });
  });

  test("more room is priced with the sandbags that it needs", () => {
    expect(offers(trench("sandbags"), 6)).not.toHaveProperty("extra-capacity");
    expect(offers(trench("sandbags"), 7)).toHaveProperty("extra-capacity", 7);
  });

  test("more wire and traps are always on offer, and what is free never is", () => {
    const plan = house({}, ["wire", { door: 1 }], ["grenade-traps", 2], "grenade-sumps");
    expect(offers(plan, 9)).toEqual({ "half-time": 2, sandbags: 2, wire: 1, "grenade-traps": 1 });
  });
});

describe("a builder's test", () => {
  const usual = { blueprint: "foxhole", skill: "athletics", tools: true, comrade: false, other: 0 };
  const modifiers = (changes, rulings) => testModifiers({ ...usual, ...changes }, rulings);

  test.each([
    ["foxhole", { athletics: 0 }],
    ["trench", { athletics: 0 }],
    ["house", { "lore-tactica": 10, "lore-war": 0, technomat: 0, athletics: -10 }],
  ])("a %s allows %j and nothing else", (blueprint, allowed) => {
    for (const skill of SKILLS) {
      if (skill in allowed) expect(modifiers({ blueprint, skill }).total).toBe(allowed[skill]);
      else expect(refusal(() => modifiers({ blueprint, skill }))).toEqual({ code: "test-not-allowed" });
    }
  });

  test("without tools a foxhole is at −20, a trench cannot be dug and a house is no harder", () => {
    expect(modifiers({ tools: false })).toEqual({ parts: [{ source: "bare-hands", value: -20 }], total: -20 });
    expect(refusal(() => modifiers({ blueprint: "trench", tools: false }))).toEqual({ code: "needs-tools" });
    expect(modifiers({ blueprint: "house", skill: "technomat", tools: false })).toEqual({ parts: [], total: 0 });
  });

  test("a Comrade gives +10, or what the world says", () => {
    const totals = [{}, { comradeBonus: 5 }, { comradeBonus: 0 }].map((set) => modifiers({ comrade: true }, set).total);
    expect(totals).toEqual([10, 5, 0]);
  });

  test("the parts are shown whole, and their sum is held at 60", () => {
    expect(modifiers({ blueprint: "house", skill: "lore-tactica", comrade: true, other: 50 })).toEqual({
      parts: [
        { source: "test", value: 10 },
        { source: "comrade", value: 10 },
        { source: "other", value: 50 },
      ],
      total: 60,
    });
  });

  test("of greendoor's, only a foxhole's may be repeated without the GM's leave", () => {
    expect(BLUEPRINT_IDS.filter((id) => !BLUEPRINTS[id].repeatable)).toEqual(["trench", "house"]);
  });

  test("builders work side by side, but one builder's hours add up", () => {
    const shifts = (...rows) => rows.map(([builder, hours]) => ({ builder, hours }));
    expect(hoursOnClock([])).toBe(0);
    expect(hoursOnClock(shifts(["a", 8], ["b", 2]))).toBe(8);
    expect(hoursOnClock(shifts(["a", 8], ["b", 8], ["a", 2]))).toBe(10);
  });

  test("a shift may have the half hour that Half time leaves", () => {
    const { hours } = quote({
      blueprint: { ...BLUEPRINTS.foxhole, name: "Scrape", hours: 3 },
      addons: { "half-time": true },
    });
    expect(hoursOnClock([{ builder: "a", hours }])).toBe(1.5);
  });
});

describe("a blueprint of one's own", () => {
  const quoteOf = (changes, more) => quote({ blueprint: { ...SANGAR, ...changes }, ...more });

  test("is priced as one of ours is", () => {
    expect(quoteOf({}, { addons: { "firing-step": true } })).toMatchObject({ dos: 5, hours: 5, capacity: 2 });
    expect(quoteOf({ capacity: null, cover: null }, { building: { cover: 3, capacity: 7 } }).capacity).toBe(7);
    expect(addonsOf(SANGAR)).toEqual(["concealment", "firing-step"]);
  });

  test.each([{ cover: null }, { capacity: null }])("with %j needs a building", (changes) => {
    expect(refusal(() => quoteOf(changes))).toEqual({ code: "needs-building" });
  });

  test("offers only its own add-ons, and is an upgrade only of itself", () => {
    const refused = refusal(() => quoteOf({}, { addons: { ablative: true } }));
    expect(refused).toEqual({ code: "no-such-addon", addon: "ablative", blueprint: "Sangar" });
    const upgrade = (blueprint) => refusal(() => quoteUpgrade({ blueprint: SANGAR }, { blueprint }))?.code;
    const others = [{ ...SANGAR }, { ...SANGAR, name: "Other" }, "trench"];
    expect(others.map(upgrade)).toEqual([undefined, "not-an-upgrade", "not-an-upgrade"]);
  });

  test.each([
    ["form", { form: "moat" }],
    ["art", { art: "oils" }],
    ["name", { name: " " }],
    ["name", { name: 3 }],
    ["dos", { dos: -1 }],
    ["hours", { hours: 0 }],
    ["capacity", { capacity: 0 }],
    ["cover", { cover: 1001 }],
    ["bareHands", { bareHands: -1000 }],
    ["repeatable", { repeatable: 1 }],
    ["tests", { tests: { swimming: 0 } }],
    ["technomat", { tests: { technomat: -1000 } }],
    ["addons", { addons: [] }],
    ["concealment", { addons: { concealment: -1 } }],
  ])("names the field %s when it is unsound (%#)", (field, changes) => {
    expect(refusal(() => quoteOf(changes))).toMatchObject({ field });
  });

  test("can have modifiers below 0", () => {
    const blueprint = { ...SANGAR, tests: { athletics: -10 }, bareHands: -30 };
    expect(testModifiers({ blueprint, skill: "athletics", tools: false, comrade: false, other: 0 }).total).toBe(-40);
  });
});

describe("a building's figures", () => {
  test.each([{ cover: 15 }, { capacity: 4 }])("are corrected by a plan with %j, which is no upgrade", (less) => {
    expect(correctBuiltPlan(house({}, "barricades"), house(less))).toEqual(house(less, "barricades"));
    expect(refusal(() => quoteUpgrade(house({}), house(less)))).toEqual({ code: "not-an-upgrade" });
  });

  test.each([{}, { cover: 17 }, { capacity: 6 }])("stay as they are under a plan with %j", (more) => {
    const built = house({});
    expect(correctBuiltPlan(built, house(more))).toBe(built);
  });

  test("are not looked for in other works", () => {
    expect([correctBuiltPlan(trench(), house({})), correctBuiltPlan(house({}), trench())]).toEqual([
      trench(),
      house({}),
    ]);
  });
});

test("only a building has doors and windows", () => {
  expect([BLUEPRINTS.house, BLUEPRINTS.trench].map(listEntranceTypes)).toEqual([
    ["door", "window", "opening"],
    ["opening"],
  ]);
});

test("an emoji is one character, but a letter under hundreds of accents is not", () => {
  expect(["a👩‍👩‍👧", `e${"\u0301".repeat(319)}`].map(countCharacters)).toEqual([2, 10]);
});
