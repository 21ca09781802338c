import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkDos, degreesOfSuccess, LANCER_SKILLS, lancerAccuracy, SKILLS } from "../../../src/rules/index.js";
import { succeeds, sumModifiers, winsContest } from "../../../src/rules/index.js";
import { between, COUNTINGS, d100, holds, lancer } from "./support.js";

const underEach = (roll, target) => COUNTINGS.map((counting) => degreesOfSuccess({ roll, target, counting }));

describe("a d100 test, in Only War, Dark Heresy and Rogue Trader", () => {
  test.each([
    ["Only War counts tens of margin, Dark Heresy compares tens digits", 39, 42, [1, 2, 0]],
    ["the target itself succeeds", 42, 42, [1, 1, 0]],
    ["one over the target fails", 43, 42, [0, 0, 0]],
    ["a margin of 9 is not a ten", 40, 49, [1, 1, 0]],
    ["a margin of 10 is", 40, 50, [2, 2, 1]],
    ["a target of 110 has eleven tens", 99, 110, [2, 3, 1]],
    ["100 always fails", 100, 110, [0, 0, 0]],
    ["1 always succeeds, as if it were the target", 1, -30, [1, 1, 0]],
    ["2 does not", 2, 1, [0, 0, 0]],
    ["1 keeps its margin", 1, 45, [5, 5, 4]],
  ])("%s", (_, roll, target, dos) => expect(underEach(roll, target)).toEqual(dos));

  test("DoS agree with counting the steps from the roll up to the target", () => {
    holds(between(1, 99), between(0, 80), (roll, margin) => {
      const passed = Array.from({ length: margin }, (_, step) => roll + step + 1);
      const wholeTens = passed.filter((_, step) => step % 10 === 9).length;
      const noughts = passed.filter((number) => String(number).endsWith("0")).length;
      expect(underEach(roll, roll + margin)).toEqual([1 + wholeTens, 1 + noughts, wholeTens]);
    });
  });

  test("a lower roll or a higher target is never worse", () => {
    holds(between(2, 100), between(-60, 160), fc.constantFrom(...COUNTINGS), (roll, target, counting) => {
      const dos = degreesOfSuccess({ roll, target, counting });
      expect(degreesOfSuccess({ roll: roll - 1, target, counting })).toBeGreaterThanOrEqual(dos);
      expect(degreesOfSuccess({ roll, target: target + 1, counting })).toBeGreaterThanOrEqual(dos);
    });
  });

  test("a bonus is added to a success, even one of 0 DoS, and not to a failure", () => {
    expect(checkDos(d100(30, 42, 2), "only-war")).toBe(4);
    expect(succeeds(d100(42, 42))).toBe(true);
    expect(checkDos(d100(42, 42, 1), "rogue-trader")).toBe(1);
    expect(checkDos(d100(43, 42, 2), "only-war")).toBe(0);
  });

  test.each([
    [[], 0],
    [[30, 29], 59],
    [[30, 31], 60],
    [[-30, -29], -59],
    [[-30, -31], -60],
    [[60, 30, -40], 50],
  ])("the sum of the modifiers %j is held within ±60: %i", (modifiers, total) => {
    expect(sumModifiers(modifiers)).toBe(total);
  });
});

describe("a Lancer check", () => {
  test("10 is 1 DoS, and each 2 above it is one more", () => {
    const totals = [-3, 9, 10, 11, 12, 13, 20];
    expect(totals.map((total) => checkDos(lancer(total), "only-war"))).toEqual([0, 0, 1, 1, 2, 2, 6]);
  });

  test("a bonus is added to a success only", () => {
    expect([9, 10].map((total) => checkDos(lancer(total, 2), "rogue-trader"))).toEqual([0, 3]);
  });

  test("each whole ±10 is one Accuracy or Difficulty", () => {
    expect([-20, -19, -10, -9, 0, 9, 10, 25].map(lancerAccuracy)).toEqual([-2, -1, -1, 0, 0, 0, 1, 2]);
  });

  test("every skill has a mech skill to stand for it", () => {
    const using = (mech) => SKILLS.filter((skill) => LANCER_SKILLS[skill] === mech);
    expect(using("hull")).toEqual(["athletics", "parry"]);
    expect(using("agility")).toEqual(["dodge"]);
    expect(using("engineering")).toEqual(["technomat", "demolition"]);
    expect(using("systems")).toEqual(["lore-tactica", "lore-war", "awareness"]);
  });
});

describe("a contest", () => {
  test.each([
    ["in Lancer the higher total wins, though both are under 10", lancer(4), lancer(3), true],
    ["in Lancer a tie goes to the one who Interacts", lancer(12), lancer(12), true],
    ["in Lancer one point decides, though the DoS are equal", lancer(12), lancer(13), false],
    ["on d100 equal DoS go to the one who Interacts", d100(30, 40), d100(21, 40), true],
    ["on d100 one DoS fewer loses", d100(30, 40), d100(20, 40), false],
    ["on d100 a success beats a failure", d100(40, 40), d100(41, 40), true],
    ["on d100 two failures go to the opponent", d100(41, 40), d100(99, 40), false],
    ["a Lancer check against d100 is compared by DoS", lancer(12), d100(30, 40), true],
    ["d100 against a Lancer check is compared by DoS", d100(30, 40), lancer(12), true],
  ])("%s", (_, actor, opponent, wins) => expect(winsContest(actor, opponent, "only-war")).toBe(wins));

  test("in Rogue Trader a success of 0 DoS beats a failure, and a failure does not tie with it", () => {
    expect(winsContest(d100(40, 40), d100(41, 40), "rogue-trader")).toBe(true);
    expect(winsContest(d100(41, 40), d100(40, 40), "rogue-trader")).toBe(false);
  });
});
