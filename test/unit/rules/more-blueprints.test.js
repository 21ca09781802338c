import { describe, expect, test } from "vitest";
import * as rules from "../../../src/rules/index.js";
import { buildBlankBlueprint, changeBlueprintForm } from "../../../src/rules/works/blank-blueprints.js";
import {
  DEFAULT_BLUEPRINT,
  FANTASY_BLUEPRINT_IDS,
  GREENDOOR_BLUEPRINT_IDS,
  REPLACEABLE_BLUEPRINT_IDS,
} from "../../../src/rules/works/blueprints.js";
import { listAddonsForForm, FORMS, isDrawable } from "../../../src/rules/works/blueprint.js";
import { getPlanSize } from "../../../src/rules/works/plan.js";
import { addonHasEffect, isWornAway, SOFT_COVER, toLancerCover } from "../../../src/rules/works/protection.js";
import { SANGAR } from "../../steps/own-blueprint.js";

const NONE = { sandbags: 0, wire: 0, grenades: 0 };
const own = (id, changes) => ({ ...rules.BLUEPRINTS[id], name: "Own", ...changes });

function faultOf(plan) {
  try {
    rules.quote(plan);
    return null;
  } catch ({ code, params }) {
    return [code, params.field].join(" ").trim();
  }
}

test.each([
  ["sandbag-wall", [3, 1], 4, 2, 0, { sandbags: 3 }, [8, 0], "athletics"],
  ["bunker", [2, 2], 20, 16, 4, {}, [16, -20], "athletics"],
  ["vehicle-pit", [3, 3], 12, 8, 9, {}, [12, 0], "athletics"],
  ["wire-belt", [5, 1], 3, 2, 0, { wire: 1 }, [0, 0], "athletics"],
  ["minefield", [3, 3], 6, 4, 0, { grenades: 4 }, [0, 0], "demolition"],
  ["tank-traps", [3, 1], 6, 4, 0, {}, [0, 0], "athletics"],
])(
  "a %s has its listed figures",
  (blueprint, [length, width], dos, hours, capacity, materials, [cover, concealment], skill) => {
    expect(rules.quote({ blueprint })).toEqual({ dos, hours, capacity, materials: { ...NONE, ...materials } });
    expect(rules.protection({ blueprint })).toMatchObject({ cover, concealment });
    expect([getPlanSize({ blueprint }), rules.BLUEPRINTS[blueprint].tests]).toEqual([
      { length, width },
      { [skill]: 0 },
    ]);
  },
);

test.each(rules.BLUEPRINT_IDS)("a copy of a %s is a sound blueprint of the GM's", (id) =>
  expect(faultOf({ blueprint: own(id), building: { cover: 8, capacity: 2 } })).toBeNull(),
);

test("add-ons' materials come on top of the blueprint's own", () => {
  const addons = { wire: { opening: 2 }, "grenade-traps": 1 };
  const blueprint = own("bunker", { materials: { sandbags: 5, wire: 1, grenades: 3 } });
  expect(rules.quote({ blueprint, addons: { ...addons, sandbags: true } }).materials).toEqual({
    sandbags: 7,
    wire: 3,
    grenades: 4,
  });
});

test("the best concealment counts, the blueprint's own or an add-on's", () => {
  const concealmentOf = (concealment, position) =>
    rules.protection(
      { blueprint: { ...SANGAR, concealment }, addons: { concealment: true, "firing-step": true } },
      { position },
    ).concealment;
  expect([concealmentOf(-5), concealmentOf(-30), concealmentOf(-5, "ducked"), concealmentOf(-30, "ducked")]).toEqual([
    -10, -30, -20, -30,
  ]);
});

describe("a drawn line", () => {
  test.each([
    ["trench", 2, 10, 2, {}],
    ["trench", 5, 10, 5, {}],
    ["trench", 7, 12, 7, {}],
    ["trench", 10, 15, 10, {}],
    ["sandbag-wall", 2, 4, 0, { sandbags: 2 }],
    ["sandbag-wall", 4, 6, 0, { sandbags: 4 }],
    ["wire-belt", 6, 4, 0, { wire: 2 }],
  ])("a %s of %i spaces costs %i and holds %i", (blueprint, length, dos, capacity, materials) => {
    expect(rules.quote({ blueprint, length })).toMatchObject({ dos, capacity, materials: { ...NONE, ...materials } });
    expect(getPlanSize({ blueprint, length })).toEqual({ length, width: 1 });
  });

  test("is a line, a wall or an obstacle one space wide", () => {
    expect(rules.BLUEPRINT_IDS.filter((id) => isDrawable(rules.BLUEPRINTS[id]))).toEqual([
      "trench",
      "sandbag-wall",
      "wire-belt",
      "tank-traps",
      "palisade",
      "stone-wall",
      "stakes",
    ]);
    const others = [
      own("trench", { size: { length: 5, width: 2 } }),
      own("trench", { cover: null }),
      own("minefield", { size: { length: 5, width: 1 } }),
    ];
    expect(others.filter(isDrawable)).toEqual([]);
    expect(faultOf({ blueprint: "bunker", length: 4 })).toBe("not-drawable");
  });

  test("keeps its length, and has no Extra capacity", () => {
    const plan = { blueprint: "trench", length: 6 };
    expect([1, 2, 60, 61].map((length) => faultOf({ ...plan, length }))).toEqual([
      "out-of-range length",
      null,
      null,
      "out-of-range length",
    ]);
    expect(faultOf({ ...plan, addons: { "extra-capacity": true } })).toBe("no-such-addon");
    expect(rules.affordable(plan, 9).map(({ addon }) => addon)).not.toContain("extra-capacity");
    expect(() => rules.quoteUpgrade(plan, { ...plan, length: 7 })).toThrow("not-an-upgrade");
  });
});

test("Extra capacity doubles the length of a blueprint that has a size", () => {
  const blueprint = own("bunker", { addons: { "extra-capacity": 3 } });
  expect(getPlanSize({ blueprint, addons: { "extra-capacity": true } })).toEqual({ length: 4, width: 2 });
});

test("a space of a wall falls with its last point of cover, and a screen that has none stands", () => {
  expect([7, 8].map((wear) => isWornAway({ blueprint: "sandbag-wall" }, wear))).toEqual([false, true]);
  expect(isWornAway({ blueprint: own("sandbag-wall", { cover: 0 }) }, 0)).toBe(false);
});

const listMaterials = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`m${at}`, 1]));

const MINES = rules.BLUEPRINTS.minefield.mines;

test.each([
  ["sandbag-wall", { capacity: 2 }, "out-of-range capacity"],
  ["sandbag-wall", { cover: null }, "not-whole cover"],
  ["sandbag-wall", { size: undefined }, "wrong-kind size"],
  ["sandbag-wall", { height: 0 }, "out-of-range height"],
  ["sandbag-wall", { addons: { "firing-step": 1 } }, "unknown-name addons"],
  ["wire-belt", { cover: 1 }, "out-of-range cover"],
  ["wire-belt", { slows: "yes" }, "wrong-kind slows"],
  ["wire-belt", { addons: { concealment: 1 } }, "unknown-name addons"],
  ["tank-traps", { stopsLarge: 1 }, "wrong-kind stopsLarge"],
  ["bunker", { concealment: 10 }, "out-of-range concealment"],
  ["bunker", { size: { length: 61, width: 1 } }, "out-of-range length"],
  ["bunker", { size: { length: 1, width: 11 } }, "out-of-range width"],
  ["bunker", { size: { length: 11, width: 10 } }, "out-of-range size"],
  ["bunker", { tests: {} }, "needs-test tests"],
  ...["2.5 m planks", "Planks", "-=planks", "constructor", "x".repeat(31)].map((name) => [
    "bunker",
    { materials: { [name]: 1 } },
    "bad-material materials",
  ]),
  ["bunker", { materials: { planks: 1.5 } }, "not-whole planks"],
  ["bunker", { hp: -1 }, "out-of-range hp"],
  ["bunker", { armour: "4" }, "not-whole armour"],
  ["bunker", { blocks: true }, "unknown-name blocks"],
  ["bunker", { gate: true }, "not-for-form gate"],
  ["house", { blocks: "sight" }, "not-for-form blocks"],
  ["palisade", { gate: 1 }, "wrong-kind gate"],
  ["palisade", { raises: 1 }, "out-of-range raises"],
  ["watchtower", { raises: 21 }, "out-of-range raises"],
  ["pit-trap", { mines: { ...MINES, count: 1, pit: "yes" } }, "wrong-kind pit"],
  ...["wall.pdf", "C:/maps/wall.png", "file:///wall.png", "maps\\wall.png", `${"x".repeat(500)}.png`].map((picture) => [
    "palisade",
    { picture },
    "bad-picture picture",
  ]),
  ...["wall.png.txt", "//server/wall.png"].map((picture) => ["palisade", { picture }, "bad-picture picture"]),
  ["palisade", { picture: 3 }, "wrong-kind picture"],
  ["bunker", { materials: [] }, "wrong-kind materials"],
  ["bunker", { materials: listMaterials(13) }, "too-many materials"],
  ["wire-belt", { raises: 1 }, "out-of-range raises"],
  ["bunker", { addons: { barricades: 0 } }, "unknown-name addons"],
  ["foxhole", { mines: MINES }, "wrong-kind size"],
  ["minefield", { mines: null }, "wrong-kind mines"],
  ["minefield", { mines: { ...MINES, count: 10 } }, "out-of-range count"],
  ["minefield", { mines: { ...MINES, radius: -1 } }, "out-of-range radius"],
  ["minefield", { mines: { ...MINES, sparesOwnSide: 0 } }, "wrong-kind sparesOwnSide"],
])("a %s with %j is refused: %s", (id, changes, fault) => expect(faultOf({ blueprint: own(id, changes) })).toBe(fault));

test.each(FORMS)("a new %s is sound, and so is any blueprint that is given that form", (form) => {
  const blank = buildBlankBlueprint(form);
  expect(blank).toMatchObject({ form, addons: {} });
  expect(blank.stopsLarge).toBeFalsy();
  for (const id of rules.BLUEPRINT_IDS) {
    const changed = changeBlueprintForm(own(id), blank);
    expect(faultOf({ blueprint: changed, building: { cover: 8, capacity: 2 } })).toBeNull();
    expect(changed).toMatchObject({ name: "Own", form, dos: rules.BLUEPRINTS[id].dos, art: blank.art });
    expect(Object.keys(changed.addons)).toEqual(
      Object.keys(rules.BLUEPRINTS[id].addons).filter((addon) => listAddonsForForm(form).includes(addon)),
    );
  }
});

test.each([
  ...["a.jpg", "art/a.JPEG", "https://example.com/a.webp?size=20", `${"x".repeat(496)}.png`].map((picture) => [
    "palisade",
    { picture },
  ]),
  ["bunker", { materials: listMaterials(12) }],
  ["trench", { raises: 20 }],
])("a %s with %j is accepted", (id, changes) => expect(faultOf({ blueprint: own(id, changes) })).toBeNull());

test("the groups of blueprints name shipped ones, and the builder page opens with one of each group that it shows first", () => {
  expect([GREENDOOR_BLUEPRINT_IDS, REPLACEABLE_BLUEPRINT_IDS]).toEqual([
    rules.BLUEPRINT_IDS.slice(0, 3),
    rules.BLUEPRINT_IDS.slice(9),
  ]);
  expect(rules.BLUEPRINT_IDS).toEqual(expect.arrayContaining([...FANTASY_BLUEPRINT_IDS]));
  for (const group of [GREENDOOR_BLUEPRINT_IDS, FANTASY_BLUEPRINT_IDS]) expect(group).toContain(DEFAULT_BLUEPRINT);
});

test("a wall that is too far away gives soft cover", () => expect(toLancerCover(SOFT_COVER)).toBe("soft"));

test.each([
  ["ablative", {}, {}, true],
  ["ablative", {}, { ablativeHits: 0 }, false],
  ["sandbags", {}, {}, true],
  ["sandbags", { sandbags: true }, {}, true],
  ["sandbags", {}, { sandbagCover: 0 }, false],
  ["concealment", {}, {}, true],
  ["concealment", { "firing-holes": true }, {}, false],
  ["wire", {}, { ablativeHits: 0, sandbagCover: 0 }, true],
])("%s beside %j, with the rulings %j, has an effect: %s", (addon, addons, rulings, hasEffect) => {
  expect(addonHasEffect({ blueprint: "trench", addons }, addon, { ...rules.DEFAULTS, ...rulings })).toBe(hasEffect);
});
