import { describe, expect, test } from "vitest";
import * as rules from "../../../src/rules/index.js";
import { adjust, d100, fortify, foxhole, frozen, holdout, house, interact, lancer, refusal } from "./support.js";
import { remove, retreat, setControl, setRate, trench } from "./support.js";

const { chanceToFinish, degreesOfSuccess, LIMITS, protection, quote, RuleError, sitrepState } = rules;
const counting = "only-war";
const attempt = { dice: "d100", total: 40, modifier: 10 };
const hit = { kind: "ranged", location: "body", damage: 9, penetration: 1 };
const manor = house({ attic: true }, ["wire", { door: 2 }], ["grenade-traps", 3], "barricades");
const names = (count) => Array.from({ length: count }, (_, at) => `n${at}`);
const hold = { round: 1, objective: "core", token: "t" };
const carrying = [
  { ...hold, type: "handle", side: "pc" },
  { ...hold, type: "release" },
  { ...hold, type: "extract", character: "c", secures: false, last: false },
  { round: 1, type: "damage", objective: "core", points: 2 },
];

/** A good call of every function. Each value in it is spoiled in turn. */
const CALLS = [
  ["degreesOfSuccess", { roll: 39, target: 42, counting }],
  ["succeeds", d100(39, 42)],
  ["checkDos", lancer(9), counting],
  ["sumModifiers", [10, -20]],
  ["lancerAccuracy", 10],
  ["winsContest", lancer(12), lancer(9), counting],
  ["winsContest", d100(90, 40), d100(9, 40), counting],
  ["chanceToFinish", { dos: 2, targets: [40], counting }],
  ["expectedDos", attempt, counting],
  ["forecast", 2, [attempt], counting],
  ["forecast", 2, [], counting],
  ["addonsOf", "trench"],
  ["hasAddon", trench("sandbags"), "sandbags"],
  ["quote", manor],
  ["quote", { blueprint: "foxhole", building: { cover: 4, capacity: 2 } }],
  ["quoteUpgrade", trench(), trench("sandbags")],
  ["affordable", trench("sandbags"), 9],
  [
    "testModifiers",
    { blueprint: "foxhole", skill: "athletics", tools: true, comrade: false, other: 0 },
    { comradeBonus: 5 },
  ],
  ["hoursOnClock", [{ builder: "a", hours: 2 }]],
  ["positionsOf", foxhole()],
  ["protection", trench("firing-step"), { position: "ducked", wear: 1 }, { sandbagCover: 2 }],
  ["lancerCover", { cover: 8, concealment: -10 }],
  ["resolveHit", { ...hit, kind: "melee" }, { cover: 8, position: "standing", ablative: false }, { wearPerHit: 2 }],
  ["assignPlaces", { previous: [], inside: ["a"], capacity: 2, wear: [1, 0] }],
  ["threshold", { pcs: 4, duration: "long" }],
  ["outlook", fortify()],
  ["contestedAround", "holdout"],
  ["usualObjectiveCount", "fortify", 3],
  ["onRetreat", fortify(), 5],
  ["sitrepState", fortify(), [interact(1, "npc", "a"), remove(2, "b"), setControl(2, "a", true), retreat(9)], 3],
  ["sitrepState", holdout(), [adjust(1, 2), setRate(2, 1)], 3],
  ["sitrepState", { mode: "transport", pcs: 2, objectives: ["core"], firstRound: 1, hp: 9 }, carrying, 1],
  ["sitrepState", fortify({ mode: "seize-control" }), [{ round: 2, type: "end", outcome: "draw" }], 3],
];

const NEVER_GOOD = [null, NaN, Infinity, 1.5, 3n, Symbol("x"), () => 1, new Map([["a", 1]]), new Set(["a"])];
const WRONG_FOR = {
  number: ["3", true, [3], {}],
  boolean: ["true", 1, [], {}],
  string: [3, true, ["a"], {}],
  list: ["abc", 3, { length: 0 }],
  object: ["abc", 3, true, []],
};
const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/** Every path into a value, with what is there. */
const pathsIn = (value, path = []) =>
  typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [[[...path, key], inner], ...pathsIn(inner, [...path, key])])
    : [];

function spoiled(args, path, value) {
  const copy = structuredClone(args);
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
  return copy;
}

describe("bad input", () => {
  test("every function of the rules is tried here", () => {
    const functions = Object.keys(rules).filter((name) => typeof rules[name] === "function");
    const tried = new Set([...CALLS.map(([name]) => name), "interactRefusal", "RuleError"]);
    expect(new Set(functions)).toEqual(tried);
  });

  test.each(CALLS)("%s refuses a value of the wrong kind anywhere, and says which (%#)", (name, ...args) => {
    for (const [path, good] of pathsIn(args)) {
      for (const bad of [...NEVER_GOOD, ...WRONG_FOR[kindOf(good)]]) {
        // Hours need not be whole, and their range is tested with the other limits.
        if (path.at(-1) === "hours" && [1.5, Infinity].includes(bad)) continue;
        const where = `${path.join(".")} = ${String(bad)}`;
        const refused = refusal(() => rules[name](...spoiled(args, path, bad)));
        expect(refused?.code, where).toMatch(/^(wrong-kind|not-whole|unknown-name|unknown-objective)$/);
        if (refused.code !== "unknown-objective") expect(refused.field, where).toMatch(/^[a-z]/);
      }
    }
  });

  test.each(CALLS)("%s refuses a call with no arguments, and changes none that it is given (%#)", (name, ...args) => {
    expect(refusal(() => rules[name]())).not.toBeNull();
    expect(rules[name](...frozen(structuredClone(args)))).toEqual(rules[name](...args));
  });

  test("interactRefusal refuses what is not a side, an objective or a state", () => {
    const state = sitrepState(fortify(), [], 1);
    const good = { side: "pc", objective: "a" };
    const refused = (...args) => refusal(() => rules.interactRefusal(...args));
    expect(refused(null, state, good)).toEqual({ code: "wrong-kind", field: "setup" });
    expect(refused(fortify(), null, good)).toEqual({ code: "wrong-kind", field: "state" });
    expect(refused(fortify(), {}, good)).toEqual({ code: "wrong-kind", field: "removed" });
    expect(refused(fortify(), { removed: [] }, good)).toEqual({ code: "wrong-kind", field: "held" });
    expect(refused(fortify(), state, null)).toEqual({ code: "wrong-kind", field: "interact" });
    expect(refused(fortify(), state, { ...good, side: "gm" })).toMatchObject({ code: "unknown-name", field: "side" });
    expect(refused(fortify(), state, { ...good, objective: "z" })).toEqual({ code: "unknown-objective" });
  });

  test("interactRefusal asks of a state only the lists that its mechanic reads", () => {
    const lacking = (mode, state) =>
      refusal(() => rules.interactRefusal(holdout({ mode }), state, { side: "pc", objective: "core" }))?.field;
    expect([
      lacking("seize", { removed: [] }),
      lacking("seize", { removed: [], held: [] }),
      lacking("transport", { removed: [] }),
      lacking("fortify", { removed: [], held: [] }),
    ]).toEqual(["held", "enemyHeld", "handlers", undefined]);
  });

  test.each([
    ["numbers", fortify({ numbers: { bonus: 1 } }), []],
    ["numbers", fortify({ numbers: [] }), []],
    ["trueZone", fortify({ mode: "core-recon", trueZone: "z" }), []],
    ["side", fortify(), [{ ...adjust(1, 1), side: "gm" }]],
    ["zones", fortify({ mode: "core-control" }), [{ round: 1, type: "presence", zones: [] }]],
    ["zones", fortify({ mode: "core-control" }), [{ round: 1, type: "presence", zones: { a: 2 } }]],
  ])("a sitrep with bad %s is refused by that name (%#)", (field, setup, events) => {
    expect(refusal(() => sitrepState(setup, events, 1))).toMatchObject({ field });
  });

  test.each(["__proto__", "constructor", "toString", "", "Trench"])("%j is not a name that the rules know", (name) => {
    const calls = {
      blueprint: () => rules.addonsOf(name),
      addon: () => quote(trench([name, false])),
      position: () => protection(trench(), { position: name }),
      counting: () => degreesOfSuccess({ roll: 1, target: 1, counting: name }),
      duration: () => rules.threshold({ pcs: 1, duration: name }),
      mode: () => sitrepState(fortify({ mode: name }), [], 1),
      type: () => sitrepState(fortify(), [{ round: 1, type: name }], 1),
    };
    for (const field in calls) expect(refusal(calls[field])).toMatchObject({ code: "unknown-name", field });
    expect(refusal(() => sitrepState(fortify(), [remove(1, name)], 1))).toEqual({ code: "unknown-objective" });
  });

  test("an objective or a type of entrance can have any name", () => {
    const setup = fortify({ objectives: ["__proto__", "constructor"] });
    expect(sitrepState(setup, [interact(1, "npc", "__proto__")], 2)).toMatchObject({ score: 1, held: ["constructor"] });
    expect(quote(trench(["wire", JSON.parse('{"__proto__": 2, "toString": 1}')])).materials.wire).toBe(3);
  });

  test("a hole in a list is refused, not skipped", () => {
    const calls = [
      () => chanceToFinish({ dos: 1, targets: Array(1), counting }),
      () => rules.forecast(1, Array(1), counting),
      () => rules.sumModifiers(Array(1)),
      () => rules.hoursOnClock(Array(1)),
      () => rules.assignPlaces({ previous: Array(1), inside: [], capacity: 1, wear: [] }),
      () => sitrepState(fortify({ objectives: Array(1) }), [], 1),
      () => sitrepState(fortify(), Array(1), 1),
    ];
    for (const call of calls) expect(refusal(call)).toMatchObject({ field: expect.stringMatching(/^[a-z]/) });
  });

  test("−0 counts as 0, and never comes out", () => {
    expect(protection(house({ cover: -0 }), { wear: -0 }).cover).toBe(0);
    expect(sitrepState(holdout(), [adjust(1, -0), setRate(1, -0)], 1)).toMatchObject({ score: 0, rate: 0 });
    const place = { cover: -0, position: "standing", ablative: false };
    const melee = { ...hit, kind: "melee", damage: -0, penetration: -0 };
    expect(rules.resolveHit(melee, place)).toMatchObject({ damage: 0, penetration: 0 });
  });

  test.each([
    ["repeated-objective", fortify({ objectives: ["a", "b", "a"] }), []],
    ["holdout-needs-one", holdout({ objectives: [] }), []],
    ["holdout-needs-one", holdout({ objectives: ["a", "b"] }), []],
    ["unknown-objective", fortify(), [retreat(1), interact(9, "npc", "z", false)]],
    ["other-mode", fortify(), [setRate(1, 1)]],
    ["other-mode", holdout(), [setControl(1, "core", false)]],
  ])("a sitrep is refused as %s, even if the event would not count (%#)", (code, setup, events) => {
    expect(refusal(() => sitrepState(setup, events, 1))).toEqual({ code });
  });

  test("the error names its cause to a programmer too", () => {
    const error = new RuleError("not-whole", { field: "roll" });
    expect(String(error)).toBe('RuleError: not-whole {"field":"roll"}');
    expect(refusal(() => rules.contestedAround("siege")).names).toMatch(/^fortify, holdout, blitz, .*, assault$/);
  });
});

describe("limits", () => {
  test.each([
    ["roll", 1, 100, (roll) => degreesOfSuccess({ roll, target: 40, counting })],
    ["roll", 1, 100, (roll) => rules.succeeds(d100(roll, 40))],
    ["target", -10_000, 10_000, (target) => degreesOfSuccess({ roll: 50, target, counting })],
    ["target", -10_000, 10_000, (target) => chanceToFinish({ dos: 1, targets: [target], counting })],
    ["hours", 0, 10_000, (hours) => rules.hoursOnClock([{ builder: "a", hours }])],
    ["bonus", 0, 10_000, (bonus) => rules.checkDos(lancer(10, bonus), counting)],
    ["dos", 0, 10_000, (dos) => chanceToFinish({ dos, targets: [40], counting })],
    ["cover", 0, 1000, (cover) => quote(house({ cover }))],
    ["capacity", 1, 1000, (capacity) => quote(house({ capacity }))],
    ["grenade-traps", 0, 1000, (traps) => quote(house({}, ["grenade-traps", traps]))],
    ["wire", 0, 1000, (door) => quote(trench(["wire", { door }]))],
    ["wear", 0, 10_000, (wear) => protection(trench(), { wear })],
    ["concealment", -10_000, 0, (concealment) => rules.lancerCover({ cover: 0, concealment })],
    ["pcs", 1, 100, (pcs) => sitrepState(fortify({ pcs }), [], 1)],
    ["firstRound", 1, 1000, (firstRound) => sitrepState(fortify({ firstRound }), [], 1)],
    ["round", 0, 1000, (round) => sitrepState(fortify(), [], round)],
    ["round", 3, 1000, (round) => sitrepState(fortify({ firstRound: 3 }), [retreat(round)], 1)],
    ["points", -10_000, 10_000, (points) => sitrepState(fortify(), [adjust(1, points)], 1)],
    ["rate", 0, 100, (rate) => sitrepState(holdout(), [setRate(1, rate)], 1)],
  ])("%s runs from %i to %i (%#)", (field, min, max, call) => {
    const past = { code: "out-of-range", field, min, max };
    const results = [min - 1, min, max, max + 1].map((value) => refusal(() => call(value)));
    expect(results).toEqual([past, null, null, past]);
  });

  test.each([
    ["targets", LIMITS.count, (count) => chanceToFinish({ dos: 1, targets: Array(count).fill(0), counting })],
    ["wire", LIMITS.count, (count) => quote(trench(["wire", Object.fromEntries(names(count).map((id) => [id, 1]))]))],
    ["objectives", LIMITS.objectives, (count) => sitrepState(fortify({ objectives: names(count) }), [], 1)],
    ["events", LIMITS.entriesPerLog, (count) => sitrepState(fortify(), Array(count).fill(adjust(1, 0)), 1)],
  ])("%s can number %i", (field, max, call) => {
    expect([max, max + 1].map((count) => refusal(() => call(count)))).toEqual([null, { code: "too-many", field, max }]);
  });
});
