// What the rest of Dig In asks of a dice model, a mechanic or a blueprint, in place of its name.
import { describe, expect, test } from "vitest";
import { getRolledValue, getCheckFigure, replaceRolledValue } from "../../../src/rules/dice/checks.js";
import { DICE, getDiceModel, DEFAULT_DICE } from "../../../src/rules/dice/models.js";
import { ADDONS, BLUEPRINTS, quote } from "../../../src/rules/index.js";
import { isHaul, getMechanic, scoresByRate } from "../../../src/rules/sitrep/mechanics.js";
import { isNearScorelessLimit } from "../../../src/rules/sitrep/play.js";
import { DEFAULT_MODE, isFoughtOver, MODES, ZONE_ROLES } from "../../../src/rules/sitrep/presets.js";
import { getOpposingSide, SIDES } from "../../../src/rules/sitrep/sides.js";
import { buildBlankBlueprint } from "../../../src/rules/works/blank-blueprints.js";
import { listAddonsForForm } from "../../../src/rules/works/blueprint.js";
import { DEFAULT_BLUEPRINT } from "../../../src/rules/works/blueprints.js";
import {
  listAvailableAddons,
  getBareCover,
  getPlanCapacity,
  isBuilding,
  isWall,
} from "../../../src/rules/works/plan.js";
import { d100, fortify, foxhole, holdout, house, lancer, refusal, trench } from "./support.js";

test("a new table starts with d100, a trench and Fortify", () => {
  expect([DEFAULT_DICE, DEFAULT_BLUEPRINT, DEFAULT_MODE]).toEqual(["d100", "trench", "fortify"]);
});

describe("a dice model", () => {
  test.each([
    ["d100", 40, -20, "1d100"],
    ["d20", 0, 4, "1d20"],
    ["d20", 3, -25, "1d20 + 3 - 5"],
    ["lancer", 0, 9, "1d20"],
    ["lancer", 2, 10, "1d20 + 2 + 1d6kh1"],
    ["lancer", -1, -25, "1d20 - 1 - 2d6kh1"],
  ])("%s with a total of %i and %i rolls %s", (dice, total, modifier, formula) => {
    expect(getDiceModel(dice).formula({ total, modifier })).toBe(formula);
  });

  test("says which figure the dice decide, and which they are rolled against", () => {
    expect([replaceRolledValue(d100(30, 40), 7), replaceRolledValue(lancer(12), 7)]).toEqual([d100(7, 40), lancer(7)]);
    expect([getRolledValue(d100(30, 40)), getCheckFigure(d100(30, 40), getDiceModel("d100").goal)]).toEqual([30, 40]);
  });

  test.each([
    ["d100", { sheetTotals: { min: 1, max: 999 }, typedTotals: { min: 1, max: 939 }, rerollsDieOnly: true }],
    [
      "d20",
      {
        sheetTotals: { min: -99, max: 99 },
        typedTotals: { min: -20, max: 30 },
        rerollsDieOnly: false,
        die: "total",
        goal: "dc",
        mostSteps: 12,
      },
    ],
    ["lancer", { sheetTotals: { min: -99, max: 99 }, typedTotals: { min: -20, max: 20 }, rerollsDieOnly: false }],
  ])("%s has its range of totals, and its way to re-roll", (dice, expected) => {
    expect(getDiceModel(dice)).toMatchObject(expected);
  });

  test("only the d20 has a DC and advantage, which another die changes and the two together do not", () => {
    expect(DICE.filter((dice) => getDiceModel(dice).hasDc)).toEqual(["d20"]);
    expect(DICE.filter((dice) => getDiceModel(dice).hasAdvantage)).toEqual(["d20"]);
    const edges = [{ advantage: true }, { disadvantage: true }, { advantage: true, disadvantage: true }];
    expect(edges.map((edge) => getDiceModel("d20").formula({ total: 1, modifier: 0, ...edge }))).toEqual([
      "2d20kh1 + 1",
      "2d20kl1 + 1",
      "1d20 + 1",
    ]);
  });
});

describe("a mechanic", () => {
  test.each([
    ["fortify", "control", { pc: "retook", npc: "took" }],
    ["holdout", "rate", { pc: "raised", npc: "lowered" }],
    ["seize", "tally", { pc: "scored", npc: "scored" }],
    ["transport", "haul", { pc: "wrested", npc: "wrested" }],
    ["core-control", "zones", undefined],
    ["core-recon", "zones", undefined],
  ])("of %s says what to draw, and how an Interact is told", (mode, shows, deeds) => {
    expect([getMechanic({ mode }).shows, getMechanic({ mode }).interactVerbs]).toEqual([shows, deeds]);
  });

  test("says whether something is carried, and whether rounds score a rate", () => {
    const modesWhere = (holds) => MODES.filter((mode) => holds({ mode }));
    expect(modesWhere(isHaul)).toEqual(["transport", "core-escort", "core-extraction"]);
    expect(modesWhere(scoresByRate)).toEqual(["fortify", "holdout"]);
  });

  test("runs dry one scoreless round before its limit, if its preset has one", () => {
    expect([0, 1].map((scoreless) => isNearScorelessLimit(holdout(), { scoreless }))).toEqual([false, true]);
    expect(isNearScorelessLimit(fortify(), { scoreless: 1 })).toBe(false);
  });
});

test("each side opposes the other, and only the zones that score or are left by are fought over", () => {
  expect(SIDES.map(getOpposingSide)).toEqual(["npc", "pc"]);
  expect(ZONE_ROLES.filter(isFoughtOver)).toEqual(["control", "extraction"]);
});

describe("a blueprint", () => {
  test("has a form and art", () => {
    expect(Object.values(BLUEPRINTS).map(({ form, art }) => `${form} ${art}`)).toEqual([
      "enclosure holes",
      "line ditch",
      "building lining",
      "wall bags",
      "enclosure bunker",
      "enclosure pit",
      "obstacle coils",
      "obstacle mines",
      "obstacle hedgehogs",
      "wall palisade",
      "wall gate",
      "wall stone",
      "enclosure tower",
      "obstacle stakes",
      "obstacle spikes",
    ]);
    expect([foxhole(), trench(), house()].map(isBuilding)).toEqual([false, false, true]);
  });

  test("that is a wall can have an obstacle's add-ons, and those that help its cover", () => {
    expect(Object.keys(BLUEPRINTS).filter((blueprint) => isWall({ blueprint }))).toEqual([
      "sandbag-wall",
      "palisade",
      "gate",
      "stone-wall",
    ]);
    expect(listAddonsForForm("wall")).toEqual(["ablative", "concealment", ...listAddonsForForm("obstacle")]);
  });

  test("that is drawn loses Extra capacity, and no other add-on", () => {
    const lost = listAvailableAddons(trench()).filter(
      (addon) => !listAvailableAddons({ ...trench(), length: 7 }).includes(addon),
    );
    expect(lost).toEqual(["extra-capacity"]);
  });

  test("that is blank has its own copy of its form's tests", () => {
    const { tests } = buildBlankBlueprint("building");
    expect(tests).toEqual(BLUEPRINTS.house.tests);
    expect(tests).not.toBe(BLUEPRINTS.house.tests);
  });

  test("gives its prices to the table of add-ons, which macros read", () => {
    expect(ADDONS.ablative).toStrictEqual({ per: "work", dos: { foxhole: 1, bunker: 4 } });
    expect(ADDONS.sandbags).toStrictEqual({ per: "bag", dos: { trench: 1, house: 1, bunker: 1, "vehicle-pit": 1 } });
    expect(ADDONS.barricades).toStrictEqual({ per: "work", dos: { house: 0 } });
  });

  test("whose stored plan has no building holds one, with no cover", () => {
    expect([getPlanCapacity({ blueprint: "house" }), getBareCover({ blueprint: "house" })]).toEqual([1, 0]);
  });

  test("has no attic unless its building says so", () => {
    const plan = { blueprint: "house", building: { cover: 8, capacity: 2 }, addons: { "observation-post": true } };
    expect(refusal(() => quote(plan))).toEqual({ code: "needs-attic" });
  });
});
