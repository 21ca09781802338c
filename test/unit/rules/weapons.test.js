// These tests cover the weapons that go off as blasts, and the saves against them.
import { describe, expect, test } from "vitest";
import { requireWeapon } from "../../../src/rules/checked/weapon.js";
import { DICE } from "../../../src/rules/dice/models.js";
import { USUAL_ATTACKS } from "../../../src/rules/fighting/attack.js";
import { requireFormula } from "../../../src/rules/fighting/formula.js";
import {
  getDegreeByMargin,
  getUsualShare,
  isSaveAgainstDc,
  passesSave,
  SHARES,
} from "../../../src/rules/fighting/saves.js";
import {
  CHARGE_WEAPON,
  DEFAULT_WEAPON,
  PIT_WEAPONS,
  SHIPPED_WEAPONS,
  USUAL_DAMAGE_TYPES,
  WEAPON_IDS,
} from "../../../src/rules/fighting/weapon.js";
import { d100, lancer, refusal } from "./support.js";

describe.each(DICE)("with %s dice", (dice) => {
  const shipped = SHIPPED_WEAPONS[dice];
  const listIds = (matches) => WEAPON_IDS.filter((id) => matches(shipped[id]));

  test("every shipped weapon is valid, and has a type of damage that is offered", () => {
    expect(Object.keys(shipped)).toEqual(WEAPON_IDS);
    for (const figures of [...Object.values(shipped), PIT_WEAPONS[dice]]) {
      const weapon = { ...figures, name: "Shell" };
      expect(requireWeapon(weapon)).toEqual(weapon);
      expect(USUAL_DAMAGE_TYPES[dice]).toContain(weapon.type);
    }
  });

  test("the types of damage are ids that can be translated", () => {
    for (const type of USUAL_DAMAGE_TYPES[dice]) expect(type).toMatch(/^[a-z]+$/);
  });

  test("shells scatter and come from above", () => {
    const shells = ["mortar-shell", "heavy-shell"];
    expect([listIds(({ scatter }) => scatter), listIds(({ fromAbove }) => fromAbove)]).toEqual([shells, shells]);
  });

  test("only shells and charges harm works", () => {
    expect(listIds(({ heavy }) => heavy)).toEqual(["mortar-shell", "heavy-shell", CHARGE_WEAPON]);
    expect(shipped[DEFAULT_WEAPON]).toBe(shipped["frag-grenade"]);
  });

  test("every save has a DC if it needs one, and a pit has no save", () => {
    expect(listIds(({ save }) => save?.dc > 0)).toEqual(isSaveAgainstDc(dice) ? WEAPON_IDS : []);
    expect(PIT_WEAPONS[dice].save).toBeUndefined();
  });

  test("a volley's usual weapon is valid", () => {
    const { damage, type } = USUAL_ATTACKS[dice];
    expect([requireFormula(damage), USUAL_DAMAGE_TYPES[dice].includes(type)]).toEqual([damage, true]);
  });
});

describe("a GM's weapon", () => {
  const BOMB = { name: "Bomb", damage: "2d6", penetration: 0, radius: 1 };
  const findFault = (changes) => refusal(() => requireWeapon({ ...BOMB, ...changes }));

  test("has its formulas put in the form that is rolled", () => {
    expect(requireWeapon({ ...BOMB, damage: "2D6 + 1", scatter: "D4" })).toEqual({
      ...BOMB,
      damage: "2d6+1",
      scatter: "1d4",
    });
  });

  test.each(["damage", "scatter"])("is refused with the field's name if its %s is no formula", (field) => {
    expect(findFault({ [field]: "lots" })).toEqual({ code: "formula-word", text: "lots", field });
  });

  test.each([
    ["name", 1, 80, (length) => ({ name: "x".repeat(length) })],
    ["penetration", 0, 999, (penetration) => ({ penetration })],
    ["radius", 0, 20, (radius) => ({ radius })],
    ["dc", 1, 999, (dc) => ({ save: { dc } })],
    ["modifier", -60, 60, (modifier) => ({ save: { modifier } })],
  ])("has a %s from %i to %i", (field, min, max, change) => {
    const outside = { code: "out-of-range", field, min, max };
    expect([min - 1, min, max, max + 1].map((value) => findFault(change(value)))).toEqual([
      outside,
      null,
      null,
      outside,
    ]);
  });

  test("has a type of up to 80 characters", () => {
    expect([80, 81].map((length) => findFault({ type: "x".repeat(length) })?.field)).toEqual([undefined, "type"]);
  });
});

describe("a save", () => {
  const d20 = (total, more) => ({ dice: "d20", total, dc: 15, bonus: 0, ...more });

  test("has a degree that changes at the DC, and at 10 either side of it", () => {
    expect([-10, -9, -1, 0, 9, 10].map(getDegreeByMargin)).toEqual([0, 1, 1, 2, 2, 3]);
  });

  test("is passed by reaching the weapon's DC, whatever it was rolled against", () => {
    expect([d20(11), d20(12), lancer(11), lancer(12)].map((check) => passesSave(check, { dc: 12 }))).toEqual([
      false,
      true,
      false,
      true,
    ]);
  });

  test("is an ordinary test if the weapon has no DC", () => {
    expect([d20(14), d20(15)].map((check) => passesSave(check, {}))).toEqual([false, true]);
  });

  test("on a d100 ignores the weapon's DC", () => {
    expect([d100(5, 40), d100(41, 40)].map((check) => passesSave(check, { dc: 12 }))).toEqual([true, false]);
  });

  test("goes by the game system's degree if it has one", () => {
    expect([d20(30, { degree: 1 }), d20(1, { degree: 2 })].map((check) => passesSave(check, { dc: 12 }))).toEqual([
      false,
      true,
    ]);
  });

  test("halves the damage, or avoids it if the weapon says so", () => {
    const shares = [
      getUsualShare(d20(15), { negates: true }),
      getUsualShare(d20(15), {}),
      getUsualShare(d20(14), { negates: true }),
    ];
    expect(shares).toEqual([0, 0.5, 1]);
    expect(SHARES).toEqual(expect.arrayContaining(shares));
  });
});
