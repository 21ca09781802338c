import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkDos, expectedDos, forecast, succeeds, USUAL_DC, winsContest } from "../../../src/rules/index.js";
import { between, holds } from "./support.js";

const counting = "only-war";
const d20 = (total, dc = 15, bonus = 0) => ({ dice: "d20", total, dc, bonus });
const FACES = Array.from({ length: 20 }, (_, at) => at + 1);

test("meeting the DC is 1 DoS, and each full 2 above it is 1 more", () => {
  expect([14, 15, 16, 17, 20].map((total) => checkDos(d20(total), counting))).toEqual([0, 1, 1, 2, 3]);
  expect([checkDos(d20(20, 10), "rogue-trader"), succeeds(d20(20, 21)), USUAL_DC]).toEqual([6, false, 15]);
});

test("a bonus counts only on a success", () => {
  expect([14, 15].map((total) => checkDos(d20(total, 15, 2), counting))).toEqual([0, 3]);
});

test("the higher total wins a contest whatever the DC, and whoever began it wins a tie", () => {
  const wins = (mine, theirs) => winsContest(d20(mine), d20(theirs, 5), counting);
  expect([wins(3, 2), wins(8, 8), wins(17, 18)]).toEqual([true, true, false]);
});

describe("the odds", () => {
  const attempt = (more) => ({ dice: "d20", total: 4, modifier: 0, ...more });
  const chance = (more) => forecast(1, [attempt(more)], counting).chance;

  test("at +4 against DC 15 are a half, three quarters with advantage and a quarter with disadvantage", () => {
    const edges = [{}, { advantage: true }, { disadvantage: true }, { advantage: true, disadvantage: true }];
    expect(edges.map(chance)).toEqual([0.5, 0.75, 0.25, 0.5]);
  });

  test("take each 10 of a modifier as 2, within the limit", () => {
    expect([10, -10, -4, -200].map((modifier) => chance({ modifier }))).toEqual([0.6, 0.4, 0.5, 0]);
    expect(chance({ modifier: 200, dc: 30 })).toBe(0.35);
  });

  test("are those of counting every pair of dice", () => {
    holds(
      between(-5, 15),
      between(-6, 6),
      between(5, 30),
      fc.boolean(),
      fc.boolean(),
      (total, tens, dc, advantage, disadvantage) => {
        const kept = (a, b) => (advantage === disadvantage ? a : Math[advantage ? "max" : "min"](a, b));
        const all = FACES.flatMap((a) => FACES.map((b) => checkDos(d20(kept(a, b) + total + 2 * tens, dc), counting)));
        const asked = attempt({ total, modifier: 10 * tens, dc, advantage, disadvantage });
        expect(expectedDos(asked, counting)).toBeCloseTo(all.reduce((sum, dos) => sum + dos) / 400, 8);
        expect(forecast(3, [asked], counting).chance).toBeCloseTo(all.filter((dos) => dos >= 3).length / 400, 8);
      },
    );
  });

  test.each([{ dc: "15" }, { advantage: "yes" }, { disadvantage: 1 }])("refuse %j by its name", (bad) => {
    expect(() => chance(bad)).toThrow(Object.keys(bad)[0]);
  });
});

test("a check without its DC is refused", () => {
  expect(() => checkDos({ dice: "d20", total: 15, bonus: 0 }, counting)).toThrow("dc");
});
