// The worked examples of every preset that need no map, and what holds for all of them. Those with positions are in
// test/headless/sitrep/.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  interactRefusal,
  MODES,
  onRetreat,
  outlook,
  sitrepState,
  usualObjectiveCount,
} from "../../../src/rules/index.js";
import { NUMBER_RANGES, computeCharacterWeight } from "../../../src/rules/sitrep/numbers.js";
import { previewRoundEnd } from "../../../src/rules/sitrep/play.js";
import { listChangeableNumbers, getPresetNumbers, getPreset } from "../../../src/rules/sitrep/presets.js";
import { getZoneHolder } from "../../../src/rules/sitrep/scoring/zones.js";
import { findRevealedTrueZone } from "../../../src/rules/sitrep/scoring/last-round.js";
import { findUsualHp } from "../../../src/rules/sitrep/setup.js";
import { adjust, between, frozen, holds, interact, refusal, remove, retreat } from "./support.js";

const [WIN, PARTIAL, DRAW, LOSS] = ["total-victory", "partial-victory", "draw", "defeat"];

/** Four PCs. `objectives` has one letter for each. */
const sitrep = (mode, objectives, more) => ({
  mode,
  duration: "medium",
  pcs: 4,
  firstRound: 1,
  objectives: [...objectives],
  ...more,
});
const presence = (round, zones) => ({
  round,
  type: "presence",
  zones: Object.fromEntries(Object.entries(zones).map(([zone, [pc, npc]]) => [zone, { pc, npc }])),
});
const scores = (round, side, objectives) => [...objectives].map((objective) => interact(round, side, objective));
const totals = ({ rounds }) =>
  rounds.map(({ score, enemyScore }) => (enemyScore === undefined ? score : `${score}-${enemyScore}`));
function result(...game) {
  const { score, enemyScore, outcome } = sitrepState(...game);
  return [score, enemyScore, outcome];
}
const outcomeOf = (...game) => sitrepState(...game).outcome;

const event = (type) => (round, more) => ({ round, type, objective: "o", ...more });
const extract = (round, token, secures = false, last = false) =>
  event("extract")(round, { token, character: token, secures, last });
const handle = (round, token, side) => event("handle")(round, { token, side });
const damage = (round, points) => event("damage")(round, { points });
const survey = (round, objective) => event("survey")(round, { objective });

describe("Control", () => {
  const setup = sitrep("core-control", "ABCD");
  const [PCS, FOES] = [
    [1, 0],
    [0, 1],
  ];

  test("1: two against one is contested, and 2 to 1 a round wins 12 to 6", () => {
    const log = [presence(1, { A: PCS, B: PCS, C: [2, 1], D: FOES })];
    expect(result(setup, log, 7)).toEqual([12, 6, WIN]);
    expect(sitrepState(setup, log, 1)).toMatchObject({ rate: 2, held: ["A", "B"], enemyHeld: ["D"] });
  });

  test("2: the bonus for all four wins it 10 to 9, and an empty zone is nobody's", () => {
    const log = [
      presence(1, { A: PCS, B: PCS, C: PCS, D: PCS }),
      presence(3, { A: FOES, B: FOES, C: FOES }),
      presence(6, {}),
    ];
    const state = sitrepState(setup, log, 7);
    expect([totals(state), state.outcome, state.endedIn]).toEqual([
      ["5-0", "10-0", "10-3", "10-6", "10-9", "10-9"],
      WIN,
      6,
    ]);
    expect(result({ ...setup, numbers: { bonus: 0 } }, log, 7)).toEqual([8, 9, LOSS]);
  });

  test("3: a level score is no outcome until time is up, and then a draw", () => {
    const log = [presence(1, { A: PCS, B: PCS, C: FOES, D: FOES })];
    expect([6, 7].map((round) => result(setup, log, round))).toEqual([
      [10, 10, null],
      [12, 12, DRAW],
    ]);
  });

  test("its rounds count from the first, and a retreat loses it whatever the score", () => {
    const log = [presence(3, { A: PCS })];
    expect([8, 9].map((round) => outcomeOf({ ...setup, firstRound: 3 }, log, round))).toEqual([null, WIN]);
    expect([outcomeOf(setup, [adjust(1, 20), retreat(2)], 2), onRetreat(setup, 20)]).toEqual([LOSS, LOSS]);
  });

  test("a zone that is out of play scores for nobody, and the GM can adjust either score", () => {
    const log = [presence(1, { A: PCS, B: PCS, C: PCS, D: PCS }), remove(1, "D"), { ...adjust(1, 2), side: "npc" }];
    expect(result(setup, log, 2)).toEqual([3, 2, null]);
  });
});

describe("Escort and Extraction", () => {
  const [escort, extraction] = [sitrep("core-escort", "o"), sitrep("core-extraction", "o")];

  test("Escort 1: the objective alone wins it, at once", () => {
    expect(sitrepState(escort, [extract(5, "p1", true)], 5)).toMatchObject({ outcome: WIN, endedIn: 5, secured: true });
  });

  test("Escort 2: a PC who leaves without it changes nothing, and time is up after round 8", () => {
    expect([8, 9].map((round) => outcomeOf(escort, [extract(5, "p1")], round))).toEqual([null, LOSS]);
  });

  test("Escort 3: Size 2 has 20 HP, and its destruction is a draw", () => {
    const setup = { ...escort, hp: findUsualHp(escort, 2) };
    const states = [1, 2, 3].map((round) => sitrepState(setup, [damage(2, 12), damage(3, 8)], round));
    expect(states.map(({ hp, outcome }) => [hp, outcome])).toEqual([
      [20, null],
      [8, null],
      [0, DRAW],
    ]);
  });

  test("Size ½ has 5 HP, repairs stop at the most, and Transport's objective has none", () => {
    const setup = { ...escort, hp: findUsualHp(escort, 0.5) };
    expect(sitrepState(setup, [damage(1, 2), damage(1, -9)], 1).hp).toBe(5);
    expect([escort, extraction].map((one) => sitrepState(one, [], 1).hp)).toEqual([10, 10]);
    expect(sitrepState(sitrep("transport", "o"), [damage(1, 99)], 1)).toMatchObject({ hp: null, outcome: null });
  });

  test("Extraction 3: it can be won in round 10, and is lost after it", () => {
    expect([
      outcomeOf(extraction, [], 10),
      outcomeOf(extraction, [extract(10, "p2", true)], 11),
      outcomeOf(extraction, [], 11),
    ]).toEqual([null, WIN, LOSS]);
  });

  test("if every PC leaves without it, nobody can win", () => {
    const log = [..."abc"].map((pc) => extract(1, pc));
    expect([outcomeOf(escort, log, 1), outcomeOf(escort, [...log, extract(1, "d")], 1)]).toEqual([null, LOSS]);
  });
});

describe("Gauntlet", () => {
  const setup = sitrep("core-gauntlet", "Z");
  const weigh = (...npcs) =>
    npcs.reduce((sum, templates) => sum + computeCharacterWeight(getPresetNumbers(setup), templates), 0);

  test("1: 4 against an Elite, an NPC and three Grunts is 4 against 3¾", () => {
    const enemies = weigh(["elite"], [], ["grunt"], ["grunt"], ["grunt"]);
    expect(result(setup, [presence(8, { Z: [4, enemies] })], 9)).toEqual([4, 3.75, WIN]);
  });

  test("2: 4 against an Ultra is a tie, and loses", () => {
    expect(result(setup, [presence(8, { Z: [4, weigh(["ultra"])] })], 9)).toEqual([4, 4, LOSS]);
  });

  test("3: only the end of round 8 matters", () => {
    const log = [presence(7, { Z: [4, 0] }), presence(8, {})];
    expect([outcomeOf(setup, log, 8), result(setup, log, 9)]).toEqual([null, [0, 0, LOSS]]);
  });

  test("the heaviest template counts, and the GM's own weight outranks it", () => {
    const [weighed, plain] = [getPresetNumbers(setup), getPresetNumbers({ mode: "core-holdout" })];
    expect([
      weigh(["grunt", "elite"]),
      computeCharacterWeight(weighed, ["ultra"], 3),
      computeCharacterWeight(weighed, [], 0),
    ]).toEqual([2, 3, 0]);
    expect([
      computeCharacterWeight(plain, ["ultra"]),
      computeCharacterWeight(plain, [], 3),
      computeCharacterWeight(plain, [], 0),
      computeCharacterWeight({ ultra: 3 }, ["elite"]),
      computeCharacterWeight({ ultra: 3 }, ["ultra"]),
    ]).toEqual([1, 1, 0, 1, 3]);
  });

  test("the heavier side holds its zone, where in Control any opponent contests one", () => {
    const holders = (mode) =>
      [
        [0, 0],
        [1, 0],
        [0, 1],
        [2, 1],
        [1, 2],
        [2, 2],
      ].map(([pc, npc]) => getZoneHolder({ mode }, { pc, npc }));
    expect(holders("core-gauntlet")).toEqual(["nobody", "pc", "npc", "pc", "npc", "both"]);
    expect(holders("core-control")).toEqual(["nobody", "pc", "npc", "both", "both", "both"]);
  });
});

describe("Holdout (Massif Press)", () => {
  const setup = sitrep("core-holdout", "Z");

  test("1: three enemies leave 1 point, with no PC there", () =>
    expect(result(setup, [presence(6, { Z: [0, 3] })], 7)).toEqual([1, 0, WIN]));
  test("2: four leave none, with every PC there", () =>
    expect(result(setup, [presence(6, { Z: [4, 4] })], 7)).toEqual([0, 0, LOSS]));
  test("3: two rounds do not add up", () => {
    const log = [presence(5, { Z: [0, 6] }), presence(6, { Z: [0, 6] })];
    expect([result(setup, log, 1), outcomeOf(setup, log, 6), result(setup, log, 7)]).toEqual([
      [4, 0, null],
      null,
      [-2, 0, LOSS],
    ]);
  });
});

describe("Recon", () => {
  const setup = sitrep("core-recon", "ABCD", { trueZone: "C" });
  const found = (...zones) =>
    findRevealedTrueZone(
      setup,
      sitrepState(
        setup,
        zones.map((zone) => survey(1, zone)),
        1,
      ),
    );

  test("1: A is false, C is true, and holding C wins", () => {
    const log = [survey(2, "A"), survey(3, "C"), presence(6, { C: [1, 0] })];
    expect([2, 3].map((round) => findRevealedTrueZone(setup, sitrepState(setup, log, round)))).toEqual([
      undefined,
      "C",
    ]);
    expect(outcomeOf(setup, log, 7)).toBe(WIN);
  });
  test("2: it needs no survey", () => expect(outcomeOf(setup, [presence(6, { C: [1, 0] })], 7)).toBe(WIN));
  test("3: one Grunt contests it", () =>
    expect(outcomeOf(setup, [presence(6, { C: [3, 1], A: [1, 0] })], 7)).toBe(LOSS));
  test("three false zones give away the fourth", () =>
    expect([found("A", "B"), found("A", "B", "D")]).toEqual([undefined, "C"]));

  test("until time is up, nothing in its state depends on which zone is true", () => {
    const log = [presence(1, { A: [1, 0], C: [0, 2] }), survey(2, "B"), presence(4, { C: [1, 0] })];
    expect(sitrepState({ ...setup, trueZone: "A" }, log, 6)).toEqual(sitrepState(setup, log, 6));
    expect(result(setup, log, 2)).toEqual([1, 1, null]);
  });
});

describe("Blitz", () => {
  const ten = sitrep("blitz", "abcdefghij");

  test("1: the sixth of six wins in mid-round", () => {
    const [setup, log] = [
      sitrep("blitz", "abcdef", { duration: "short" }),
      [...scores(1, "pc", "abc"), ...scores(2, "pc", "def")],
    ];
    expect([result(setup, log.slice(0, 4), 2), result(setup, log, 2)]).toEqual([
      [4, 0, null],
      [6, 0, WIN],
    ]);
  });
  test("2: a repeat gives nothing", () =>
    expect(result(ten, [...scores(1, "pc", "abcd"), ...scores(2, "pc", "a"), retreat(2)], 2)).toEqual([4, 0, PARTIAL]));
  test("3: nor does a lost contest", () =>
    expect(result(ten, [...scores(1, "pc", "abc"), interact(1, "pc", "d", false), retreat(1)], 1)).toEqual([
      3,
      0,
      LOSS,
    ]));
  test("nor do the enemy, or a marker that is gone", () => {
    expect(sitrepState(ten, [...scores(1, "npc", "a"), remove(1, "b"), ...scores(1, "pc", "ba")], 1)).toMatchObject({
      score: 1,
      enemyScore: 0,
      threshold: 10,
      held: ["a"],
    });
  });
});

describe("Fortify", () => {
  test("1: three untouched markers win after round 3", () =>
    expect(sitrepState(sitrep("fortify", "abc"), [], 4)).toMatchObject({ score: 9, outcome: WIN, endedIn: 3 }));
  test("2: two lost and one retaken", () => {
    const state = sitrepState(
      sitrep("fortify", "abcd", { duration: "long" }),
      [...scores(1, "npc", "ab"), ...scores(2, "pc", "a"), retreat(3)],
      3,
    );
    expect([totals(state), state.outcome]).toEqual([[2, 5], PARTIAL]);
  });
  test("3: empty rounds do not end it", () => {
    const state = sitrepState(sitrep("fortify", "abc"), [...scores(2, "npc", "abc"), retreat(4)], 4);
    expect([totals(state), state.outcome, state.endedIn]).toEqual([[3, 3, 3], LOSS, 4]);
  });
});

describe("Holdout (Valkyrion)", () => {
  test.each([
    [1, "medium", [], [4, 8], WIN],
    [2, "long", [...scores(1, "npc", "o"), ...scores(2, "npc", "oo"), ...scores(3, "npc", "o")], [3, 4, 4, 4], PARTIAL],
    [3, "medium", [...scores(1, "npc", "oooo"), ...scores(2, "pc", "o"), ...scores(3, "npc", "o")], [0, 1, 1, 1], LOSS],
  ])("%i", (_, duration, log, expected, outcome) => {
    const state = sitrepState(sitrep("holdout", "o", { duration }), log, 9);
    expect([totals(state), state.outcome]).toEqual([expected, outcome]);
  });
});

describe("Seize", () => {
  test("1: a marker gives one point a round", () => {
    const [setup, log] = [
      sitrep("seize", "abc", { duration: "short" }),
      [...scores(1, "pc", "abca"), ...scores(2, "pc", "a")],
    ];
    expect([1, 2].map((round) => result(setup, log, round))).toEqual([
      [3, 0, null],
      [4, 0, WIN],
    ]);
    expect(sitrepState(setup, log, 2).rounds).toEqual([{ round: 1, points: 3, score: 3, held: ["a", "b", "c"] }]);
  });

  test("(Control) 1: each side has its own use of a marker, and the enemy's threshold ends it", () => {
    const [setup, log] = [
      sitrep("seize-control", "1234", { duration: "short" }),
      [...scores(1, "pc", "12"), ...scores(1, "npc", "1343"), ...scores(2, "npc", "3")],
    ];
    expect([1, 2].map((round) => result(setup, log, round))).toEqual([
      [2, 3, null],
      [2, 4, LOSS],
    ]);
  });

  const at = (pc, npc) => [adjust(1, pc), { ...adjust(1, npc), side: "npc" }];
  const control = sitrep("seize-control", "1234");
  test("(Control) 2: 6 to 8 is a partial victory", () =>
    expect(result(control, [...at(6, 7), ...scores(1, "npc", "1")], 1)).toEqual([6, 8, PARTIAL]));
  test("(Control) 3: 8 to 7 wins, and the enemy is too late", () => {
    const log = [...at(7, 7), ...scores(1, "pc", "1"), ...scores(1, "npc", "2")];
    expect([result(control, log, 1), interactRefusal(control, sitrepState(control, log, 1), log.at(-1))]).toEqual([
      [8, 7, WIN],
      "sitrep-over",
    ]);
  });

  test("(Control) tells each round's points of both sides", () => {
    const { rounds } = sitrepState(
      control,
      [...scores(1, "pc", "12"), ...scores(1, "npc", "1"), ...scores(2, "npc", "12")],
      3,
    );
    expect(rounds.map(({ points, enemyPoints }) => [points, enemyPoints])).toEqual([
      [2, 1],
      [0, 2],
    ]);
  });

  test("(Gauntlet) 1: one marker gives any number", () => {
    expect(sitrepState(sitrep("seize-gauntlet", "o", { duration: "short" }), scores(1, "pc", "oooo"), 1)).toMatchObject(
      { score: 4, outcome: WIN, endedIn: 1, held: [] },
    );
  });
});

describe("Transport", () => {
  const setup = sitrep("transport", "o");
  const first = extract(4, "p1", true);

  test("1: it is won when the last PC leaves", () => {
    const log = [first, extract(5, "p2"), extract(5, "p3"), extract(5, "p4", false, true)];
    expect([result(setup, log, 4), result(setup, log.slice(0, 3), 5), result(setup, log, 5)]).toEqual([
      [1, 0, null],
      [3, 0, null],
      [4, 0, WIN],
    ]);
  });
  test("2: a retreat is a partial victory with the objective out, and a defeat without", () => {
    expect([first, extract(4, "p1")].map((left) => outcomeOf(setup, [left, retreat(4)], 4))).toEqual([PARTIAL, LOSS]);
  });
  test("3: its destruction is a defeat, unless it is out", () => {
    expect([extract(4, "p1"), first].map((left) => outcomeOf(setup, [left, remove(4, "o")], 4))).toEqual([LOSS, null]);
    expect(sitrepState(setup, [first, remove(4, "o")], 4).removed).toEqual([]);
  });
  test("the last who can leave ends it, and a pilot and their mech are one PC", () => {
    expect(result(setup, [first, { ...extract(4, "mech", false, true), character: "p1" }], 4)).toEqual([1, 0, PARTIAL]);
  });

  test("a hold ends by letting go, leaving or losing a contest", () => {
    const taken = [handle(1, "p1", "pc"), handle(1, "p1", "pc"), handle(1, "p2", "pc"), handle(1, "e1", "npc")];
    const after = (...more) =>
      sitrepState(setup, [...taken, ...more], 1)
        .handlers.map(({ token }) => token)
        .join();
    expect([
      after(),
      after(event("release")(1, { token: "p1" })),
      after(extract(1, "p2")),
      after(extract(1, "p2", true), handle(1, "p1", "pc")),
    ]).toEqual(["p1,p2,e1", "p2,e1", "p1,e1", ""]);
    expect([
      after(interact(1, "pc", "o")),
      after(interact(1, "npc", "o")),
      after(interact(1, "npc", "o", false)),
    ]).toEqual(["p1,p2", "e1", "p1,p2,e1"]);
    expect(sitrepState(sitrep("core-escort", "o"), [...taken, interact(1, "pc", "o")], 1).handlers).toHaveLength(3);
  });
});

test.each([
  ["already-scored", "blitz", scores(1, "pc", "o"), "pc"],
  ["scored-this-round", "seize", scores(1, "pc", "o"), "pc"],
  [null, "seize-control", scores(1, "pc", "o"), "npc"],
  ["cannot-score", "seize", [], "npc"],
  ["no-rival", "transport", [handle(1, "p1", "pc")], "pc"],
  [null, "transport", [handle(1, "p1", "pc"), handle(1, "e1", "npc")], "pc"],
  ["no-interact", "core-escort", [], "pc"],
  ["no-interact", "core-control", [], "pc"],
])("an Interact that would change nothing says why: %s in %s", (reason, mode, log, side) => {
  const setup = sitrep(mode, getPreset({ mode }).objectives.single ? "o" : "op");
  expect(interactRefusal(setup, sitrepState(setup, log, 1), { side, objective: "o" })).toBe(reason);
});

describe("a GM's own numbers", () => {
  test("change the points, the threshold and the time, which runs out as a retreat", () => {
    const setup = sitrep("fortify", "abc", { numbers: { points: 2, threshold: 20, rounds: 3 } });
    expect([result(setup, [], 4), outlook(setup).earliestWin]).toEqual([[18, 0, PARTIAL], null]);
    expect(outlook({ ...setup, numbers: { points: 2, threshold: 18, rounds: 3 } }).earliestWin).toBe(3);
    expect(result(sitrep("blitz", "ab", { numbers: { points: 3 } }), scores(1, "pc", "ab"), 1)).toEqual([6, 0, WIN]);
    expect(
      result(
        sitrep("core-control", "AB", { numbers: { points: 2, bonus: 5, rounds: 1 } }),
        [presence(1, { A: [1, 0], B: [1, 0] })],
        2,
      ),
    ).toEqual([9, 0, WIN]);
    expect(
      result(
        sitrep("core-holdout", "Z", { numbers: { points: 6, threshold: 3, grunt: 0.1 } }),
        [presence(1, { Z: [0, 3.3] })],
        7,
      ),
    ).toEqual([2.7, 0, LOSS]);
  });

  test("are those that the preset has a use for", () => {
    const modes = ["fortify", "holdout", "transport", "core-control", "core-gauntlet", "core-holdout", "core-recon"];
    expect(modes.map((mode) => listChangeableNumbers({ mode }).join(" "))).toEqual([
      "pieces rounds threshold points",
      "rounds threshold",
      "rounds hp",
      "pieces rounds points bonus",
      "rounds ultra elite grunt",
      "rounds threshold points ultra elite grunt",
      "pieces rounds",
    ]);
  });

  test.each(Object.entries(NUMBER_RANGES))("keep %s within its range", (name, { min, max }) => {
    const mode = MODES.find((one) => listChangeableNumbers({ mode: one }).includes(name));
    const tried = [min - 1, min, max, max + 1, "2"].map(
      (value) => refusal(() => sitrepState(sitrep(mode, "o", { numbers: { [name]: value } }), [], 1))?.field,
    );
    expect(tried).toEqual([name, undefined, undefined, name, name]);
  });
});

test.each([
  ["unknown-name", sitrep("core-recon", "AB", { trueZone: "C" })],
  ["unknown-name", sitrep("core-recon", "AB")],
  ["unknown-name", sitrep("seize", "AB", { duration: undefined })],
  ["unknown-name", sitrep("seize", "AB", { numbers: { ultra: 2 } })],
  ["not-whole", sitrep("seize", "AB", { numbers: { points: 1.5 } })],
  ["out-of-range", sitrep("core-escort", "o", { hp: 0 })],
  ["holdout-needs-one", sitrep("core-gauntlet", "AB")],
  ["unknown-objective", sitrep("core-control", "AB"), presence(1, { C: [1, 0] })],
  ["out-of-range", sitrep("core-control", "AB"), presence(1, { A: [-1, 0] })],
  ["wrong-kind", sitrep("core-control", "AB"), presence(1, { A: [1, NaN] })],
  ["wrong-kind", sitrep("core-control", "AB"), { round: 1, type: "presence", zones: { A: null } }],
  ["other-mode", sitrep("seize", "AB"), presence(1, {})],
  ["other-mode", sitrep("seize", "AB"), { ...adjust(1, 1), side: "npc" }],
  ["other-mode", sitrep("core-gauntlet", "A"), survey(1, "A")],
  ["other-mode", sitrep("core-gauntlet", "A"), adjust(1, 1)],
  ["unknown-name", sitrep("seize-control", "AB"), { ...adjust(1, 1), side: "them" }],
  ["unknown-name", sitrep("seize", "AB"), { round: 1, type: "end", outcome: "win" }],
  ["unknown-name", sitrep("transport", "o"), handle(1, "p1", "them")],
  ["not-whole", sitrep("core-escort", "o"), damage(1, "3")],
  ...["token", "character", "secures", "last"].map((field) => [
    "wrong-kind",
    sitrep("transport", "o"),
    { ...extract(1, "p1"), [field]: 1 },
  ]),
  ...["handle", "release"].map((type) => ["wrong-kind", sitrep("transport", "o"), event(type)(1, { side: "pc" })]),
])("bad input is %s (%#)", (code, setup, ...log) => {
  expect(refusal(() => sitrepState(setup, log, 1))).toMatchObject({ code });
});

describe.each(MODES)("%s", (mode) => {
  const { objectives, source, measure } = getPreset({ mode });
  const setup = frozen(sitrep(mode, objectives.single ? "A" : "ABCD", { trueZone: "A" }));

  test("can be ended by the GM, and ignores a duration that it has no use for", () => {
    expect(outcomeOf(setup, [{ round: 1, type: "end", outcome: DRAW }], 1)).toBe(DRAW);
    const needsDuration = measure === "threshold" && mode !== "blitz";
    expect(refusal(() => sitrepState({ ...setup, duration: undefined }, [], 1)) !== null).toBe(needsDuration);
    expect([0, setup.objectives.length].map((count) => usualObjectiveCount(mode, count))).toEqual([
      mode === "last-stand",
      true,
    ]);
  });

  test("has a time limit unless it is Valkyrion's", () => {
    const { endedIn, rounds } = sitrepState(
      { ...setup, pcs: 100, duration: "long" },
      [],
      1 + (source === "core" ? 20 : 2),
    );
    const limit = { "core-escort": 8, "core-extraction": 10, "core-gauntlet": 8 }[mode] ?? 6;
    expect([endedIn, rounds.length]).toEqual(source === "core" ? [limit, limit] : [null, 2]);
  });
});

test("the forecast of a round over zones is what it goes on to score", () => {
  const headcount = fc.record({ pc: between(0, 3), npc: between(0, 20).map((quarters) => quarters / 4) });
  holds(
    fc.constantFrom("core-control", "core-gauntlet", "core-holdout", "core-recon"),
    fc.array(headcount, { minLength: 4, maxLength: 4 }),
    (mode, counts) => {
      const setup = sitrep(mode, getPreset({ mode }).objectives.single ? "A" : "ABCD", {
        trueZone: "A",
        numbers: { rounds: 1 },
      });
      const zones = Object.fromEntries(setup.objectives.map((zone, at) => [zone, counts[at]]));
      const { rounds, outcome } = sitrepState(setup, [{ round: 1, type: "presence", zones }], 2);
      const [{ points, enemyPoints = 0 }] = rounds;
      expect(previewRoundEnd(setup, frozen(sitrepState(setup, [], 1)), zones)).toEqual({
        points,
        enemyPoints,
        verdict: outcome,
      });
    },
  );
});
