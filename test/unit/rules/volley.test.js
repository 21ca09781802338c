// Each rule to hit is held against a separate calculation, for every face of its dice.
import { describe, expect, test } from "vitest";
import { ATTACK_RULE_IDS, ATTACK_RULES, isTurnedByWorks } from "../../../src/rules/fighting/attack-rules.js";
import { ATTACK_OUTCOMES, DODGE_SKILLS, toAttack } from "../../../src/rules/fighting/attack.js";
import { spreadEvenly } from "../../../src/rules/fighting/spread.js";
import { SKILLS } from "../../../src/rules/index.js";
import { createChance } from "../../steps/chance.js";

const facesOf = (faces) => Array.from({ length: faces }, (_, at) => at + 1);

const termsOf = ({ spaces = 1, defence = 0, ownCover = 0, cover = 0, gmModifier = 0, ...attack }) => ({
  attack: { name: "Gun", parts: [], isMelee: false, reach: Infinity, ...attack },
  ...{ spaces, cover, modifier: gmModifier, defence: { value: defence, ownCover } },
});

describe("on a d100", () => {
  // prettier-ignore
  test.each([
    [{ toHit: 35 }, 35],
    [{ toHit: 35, modifier: 10, gmModifier: -20, cover: 10 }, 15],
    [{ toHit: 35, normalRange: 10, spaces: 5 }, 45],
    [{ toHit: 35, normalRange: 10, spaces: 6 }, 35],
    [{ toHit: 35, normalRange: 10, spaces: 20 }, 35],
    [{ toHit: 35, normalRange: 10, spaces: 21 }, 25],
    [{ toHit: 35, normalRange: 10, spaces: 30 }, 25],
    [{ toHit: 35, normalRange: 10, spaces: 31 }, 5],
    [{ toHit: 35, normalRange: 10, spaces: 41 }, 5],
    [{ toHit: 70, normalRange: 10, spaces: 40, gmModifier: -30, cover: 20 }, 10],
    [{ toHit: 70, gmModifier: 60, modifier: 10 }, 130],
    [{ toHit: 20, cover: 30 }, -10],
  ])("%j hits on %i or under", (figures, target) => {
    const terms = termsOf(figures);
    const listHits = (rule) => facesOf(100).filter((total) => rule.judge(terms, { total }) === "hit");
    const plain = facesOf(100).filter((roll) => roll <= target);
    expect(listHits(ATTACK_RULES["dark-heresy"])).toEqual(plain);
    expect(listHits(ATTACK_RULES.d100)).toEqual([...new Set([1, ...plain])].filter((roll) => roll < 100));
    expect([ATTACK_RULES.d100.getGoal(terms), ATTACK_RULES.d100.buildFormula(terms)]).toEqual([target, "1d100"]);
    expect(ATTACK_RULES.d100.judge(terms, { total: 100 })).toBe("miss");
  });

  test("the reversed roll gives the location", () => {
    const table = [
      [10, "head"],
      [30, "arms"],
      [70, "body"],
      [100, "legs"],
    ];
    for (const total of facesOf(100)) {
      const reversed = Number([...String(total).padStart(3, "0").slice(1)].reverse().join("")) || 100;
      expect(ATTACK_RULES.d100.getLocation({ total }), total).toBe(table.find(([upTo]) => reversed <= upTo)[1]);
    }
  });

  test("only these rules allow a dodge", () => {
    expect(ATTACK_RULE_IDS.filter((id) => ATTACK_RULES[id].allowsDodge)).toEqual(["d100", "dark-heresy"]);
    expect(SKILLS.filter((skill) => DODGE_SKILLS.includes(skill))).toEqual(["dodge", "parry"]);
  });
});

describe("in Lancer", () => {
  const rule = ATTACK_RULES.lancer;

  test.each([
    [{}, 0, "1d20 + 2"],
    [{ modifier: 10 }, 1, "1d20 + 2 + 1d6kh1"],
    [{ modifier: 10, cover: 20 }, -1, "1d20 + 2 - 1d6kh1"],
    [{ cover: 10, ownCover: 20 }, -2, "1d20 + 2 - 2d6kh1"],
    [{ gmModifier: 30, cover: 10 }, 2, "1d20 + 2 + 2d6kh1"],
  ])("%j is an Accuracy of %i", (figures, accuracy, formula) => {
    const terms = termsOf({ toHit: 2, defence: 10, criticalFrom: 20, ...figures });
    expect([rule.buildFormula(terms), rule.getGoal(terms)]).toEqual([formula, 10]);
    for (const d20 of facesOf(20)) {
      for (const first of facesOf(6)) {
        const d6s = [first, 3].slice(0, Math.abs(accuracy));
        const total = d20 + 2 + (accuracy === 0 ? 0 : Math.sign(accuracy) * Math.max(...d6s));
        const wanted = total >= 20 ? "critical" : total >= 10 ? "hit" : "miss";
        expect(rule.judge(terms, { dice: [d20, ...d6s] })).toBe(wanted);
      }
    }
  });

  test("an NPC makes no critical hit, and a PC's rolls each die twice and keeps the best", () => {
    expect(rule.judge(termsOf({ toHit: 5, defence: 10 }), { dice: [20] })).toBe("hit");
    expect(rule.buildCriticalFormula("12d10 + 1d3 + 2 + 2d6kh1")).toBe("24d10kh12 + 2d3kh1 + 2 + 2d6kh1");
  });

  test("without the cover, only the Difficulty that is left counts", () => {
    const terms = termsOf({ toHit: 0, defence: 10, cover: 20, gmModifier: -10 });
    expect(isTurnedByWorks(rule, terms, { dice: [12, 2, 6, 6] })).toBe(true);
    expect(isTurnedByWorks(rule, terms, { dice: [12, 3, 6, 6] })).toBe(false);
  });
});

describe("on a d20", () => {
  const judgeEveryFace = (rule, terms, bonus) =>
    facesOf(20).map((die) => rule.judge(terms, { total: die + bonus, dice: [die] }));

  test.each([
    [{ defence: 13 }, 13],
    [{ defence: 13, cover: 10 }, 15],
    [{ defence: 13, cover: 25, ownCover: 10 }, 18],
    [{ defence: 13, cover: 10, ownCover: 25 }, 18],
    [{ defence: 2 }, 2],
    [{ defence: 30 }, 30],
    [{ defence: 36 }, 36],
  ])("%j is an AC of %i", (figures, ac) => {
    const terms = termsOf({ toHit: 4, ...figures });
    const plain = facesOf(20).map((die) => (die === 20 || (die > 1 && die + 4 >= ac) ? "hit" : "miss"));
    const byDegree = facesOf(20).map((die) => {
      const total = die + 4;
      const degree = total >= ac + 10 ? 3 : total >= ac ? 2 : total > ac - 10 ? 1 : 0;
      const shifted = die === 20 ? degree + 1 : die === 1 ? degree - 1 : degree;
      return shifted >= 3 ? "critical" : shifted === 2 ? "hit" : "miss";
    });
    expect(judgeEveryFace(ATTACK_RULES.d20, terms, 4)).toEqual(plain);
    expect(judgeEveryFace(ATTACK_RULES.dnd5e, terms, 4)).toEqual([...plain.slice(0, 19), "critical"]);
    expect(judgeEveryFace(ATTACK_RULES.pf2e, terms, 4)).toEqual(byDegree);
    for (const id of ["d20", "dnd5e", "pf2e"]) expect(ATTACK_RULES[id].getGoal(terms)).toBe(ac);
  });

  test("long range gives disadvantage in 5e, and costs 2 for each further increment in Pathfinder", () => {
    const at = (spaces) => termsOf({ toHit: 4, gmModifier: 5, normalRange: 10, spaces, defence: 10 });
    const formulasOf = (id) => [10, 11, 20, 21].map((spaces) => ATTACK_RULES[id].buildFormula(at(spaces)));
    expect(formulasOf("dnd5e")).toEqual(["1d20 + 5", ...Array(3).fill("2d20kl1 + 5")]);
    expect(formulasOf("pf2e")).toEqual(["1d20 + 5", "1d20 + 3", "1d20 + 3", "1d20 + 1"]);
    expect(ATTACK_RULES.dnd5e.judge(at(11), { total: 7, dice: [20, 2] })).toBe("miss");
    expect(ATTACK_RULES.pf2e.buildFormula(termsOf({ toHit: 4, spaces: 50 }))).toBe("1d20 + 4");
  });

  test("a die in the bonus is not taken for the d20", () => {
    const terms = termsOf({ toHit: 4, toHitFormula: "1d4", defence: 15, criticalFrom: 19 });
    expect(ATTACK_RULES.dnd5e.buildFormula(terms)).toBe("1d20 + 4 + 1d4");
    expect(ATTACK_RULES.dnd5e.judge(terms, { total: 15, dice: [10, 1] })).toBe("hit");
    expect(ATTACK_RULES.dnd5e.judge(terms, { total: 24, dice: [19, 1] })).toBe("critical");
  });

  test("every outcome can be stored", () => {
    expect([...new Set(judgeEveryFace(ATTACK_RULES.pf2e, termsOf({ toHit: 0, defence: 8 }), 0))]).toEqual(
      ATTACK_OUTCOMES,
    );
  });

  test("a critical hit doubles the dice in 5e, and the total in Pathfinder", () => {
    expect(ATTACK_RULES.dnd5e.buildCriticalFormula("12d8 + 1d4 + 13")).toBe("24d8 + 2d4 + 13");
    expect(ATTACK_RULES.pf2e.buildCriticalFormula("1d6 + 1")).toBe("2*(1d6 + 1)");
  });

  test("works turn just the rolls that lie between the two ACs", () => {
    const terms = termsOf({ toHit: 0, defence: 12, cover: 25, ownCover: 10 });
    const turned = facesOf(20).filter((die) => isTurnedByWorks(ATTACK_RULES.d20, terms, { total: die, dice: [die] }));
    expect(turned).toEqual([14, 15, 16]);
  });
});

test.each([
  [{}, false, Infinity],
  [{ range: 12 }, false, 12],
  [{ range: 1 }, true, 1],
  [{ range: 1, melee: false }, false, 1],
  [{ melee: true }, true, 1],
  [{ melee: true, range: 2 }, true, 2],
])("a typed weapon with %j is melee: %s, and reaches %d", (more, isMelee, reach) => {
  const figures = { name: "Gun", toHit: 30, penetration: 2 };
  expect(toAttack({ ...figures, damage: "1d6", type: "fire", ...more })).toEqual({
    ...{ ...figures, isMelee, reach },
    parts: [{ formula: "1d6", type: "fire" }],
  });
});

describe("the spread of attackers", () => {
  const sumSquares = (chosen) =>
    [...new Set(chosen)].reduce((sum, target) => sum + chosen.filter((other) => other === target).length ** 2, 0);

  function findLeastSumOfSquares([first, ...rest], chosen = []) {
    if (!first) return sumSquares(chosen);
    if (first.length === 0) return findLeastSumOfSquares(rest, chosen);
    return Math.min(...first.map((target) => findLeastSumOfSquares(rest, [...chosen, target])));
  }

  const spread = (reachable, targets) =>
    spreadEvenly([...reachable.keys()], targets, {
      listTargets: () => targets,
      canAttack: (attacker, target) => reachable[attacker].includes(target),
    });

  test("is as even as any that brute force finds, and leaves out only those who reach nobody", () => {
    const { between, odds } = createChance(34);
    for (let trial = 0; trial < 400; trial++) {
      const targets = facesOf(between(1, 5));
      const reachable = facesOf(between(1, 7)).map(() => targets.filter(() => odds(0.45)));
      const chosen = spread(reachable, targets);
      expect(reachable.map((own, at) => own.includes(chosen.get(at)))).toEqual(reachable.map((own) => own.length > 0));
      expect(chosen.size).toBe(reachable.filter((own) => own.length > 0).length);
      expect(sumSquares([...chosen.values()]), JSON.stringify(reachable)).toBe(findLeastSumOfSquares(reachable));
    }
  });

  test("gives each the target that it prefers, where that is as even", () => {
    const chosen = spreadEvenly(["a", "b", "c"], [1, 2], {
      listTargets: (attacker) => (attacker === "b" ? [1, 2] : [2, 1]),
      canAttack: () => true,
    });
    expect(Object.fromEntries(chosen)).toEqual({ a: 2, b: 1, c: 2 });
  });

  test("tests one line of fire for each attacker in the open", () => {
    let tests = 0;
    spreadEvenly(facesOf(200), facesOf(7), { listTargets: () => facesOf(7), canAttack: () => ++tests });
    expect(tests).toBe(200);
  });
});
