import { expect, test } from "vitest";
import { requireFormula } from "../../../src/rules/fighting/formula.ts";
import { SHIPPED_WEAPONS } from "../../../src/rules/fighting/weapon.ts";

const faultOf = (typed) => {
  try {
    return requireFormula(typed);
  } catch ({ code, params }) {
    return { code, ...params };
  }
};

test.each([
  ["2d10+4", "2d10+4"],
  [" 2D10 + 4 ", "2d10+4"],
  ["2 d 10 − 1", "2d10-1"],
  ["２ｄ１０＋４", "2d10+4"],
  ["d6", "1d6"],
  ["d%", "1d100"],
  ["/r 8d6[fire]", "8d6"],
  ["[[3d6]]", "3d6"],
  ["12", "12"],
  ["3d10kh2 + -1", "3d10kh2+-1"],
  ["floor((1d10x + 2) × 1.5)", "floor((1d10x+2)*1.5)"],
  ["max(1d6, 2)", "max(1d6,2)"],
  ["60d6+40d4", "60d6+40d4"],
  [" [[/ROLL 2d6]] ", "2d6"],
  ["2  d  6", "2d6"],
  ["1d1+1d1000", "1d1+1d1000"],
  ["01d06", "1d6"],
  ["+2", "+2"],
  ["(-2)/2", "(-2)/2"],
  ["ceil(min(1, 2d6r<3, 4))", "ceil(min(1,2d6r<3,4))"],
  ["1+".repeat(99) + "11", "1+".repeat(99) + "11"],
])("“%s” is rolled as %s", (typed, formula) => expect(requireFormula(typed)).toBe(formula));

test.each([
  ["", { code: "formula-empty" }],
  ["2d10+SB", { code: "formula-word", text: "SB" }],
  ["2d10+4X", { code: "formula-word", text: "4X" }],
  ["2W10", { code: "formula-word", text: "2W10" }],
  ["2d", { code: "formula-word", text: "2d" }],
  ["1d8+@mod", { code: "formula-reference", text: "@mod" }],
  ["2d0", { code: "formula-faces", text: "2d0", max: 1000 }],
  ["2d1001", { code: "formula-faces", text: "2d1001", max: 1000 }],
  ["2d6 /r 4", { code: "formula-word", text: "r" }],
  ["1+[[2]]", { code: "formula-word", text: "]" }],
  ["[[2]]+1", { code: "formula-word", text: "]" }],
  ["2 d x", { code: "formula-word", text: "d" }],
  ["floor(1,5)", { code: "formula-order", text: "," }],
  ["max((1,5))", { code: "formula-order", text: "," }],
  ["*2", { code: "formula-order", text: "*" }],
  ["()", { code: "formula-order", text: ")" }],
  ["2d10 4", { code: "formula-order", text: "4" }],
  ["(50d6)d6", { code: "formula-order", text: "d6" }],
  ["2d10*/4", { code: "formula-order", text: "/" }],
  ["1,5", { code: "formula-order", text: "," }],
  ["2d10+", { code: "formula-unfinished" }],
  ["(2d10+4", { code: "formula-brackets" }],
  ["2d10+4)", { code: "formula-brackets" }],
  ["101d6", { code: "formula-too-many-dice", count: 101, max: 100 }],
  ["60d6+max(41d4,1)", { code: "formula-too-many-dice", count: 101, max: 100 }],
  ["1+".repeat(100) + "1", { code: "formula-too-long", max: 200 }],
])("“%s” is refused with its cause", (typed, fault) => expect(faultOf(typed)).toEqual(fault));

test("every shipped formula is in the form that is rolled", () => {
  const formulas = Object.values(SHIPPED_WEAPONS)
    .flatMap(Object.values)
    .flatMap(({ damage, scatter = "0" }) => [damage, scatter]);
  expect(formulas.map(requireFormula)).toEqual(formulas);
});
