// The size of a wave, and the scoring of Dig In's own two sitreps.
import { describe, expect, test } from "vitest";
import { sitrepState, usualObjectiveCount } from "../../../src/rules/index.js";
import { computeSitrepLayout, usesDuration } from "../../../src/rules/sitrep/layout.js";
import { isAssault, isLastStand } from "../../../src/rules/sitrep/mechanics.js";
import { isFoughtOverWorks, listChangeableNumbers, MODES } from "../../../src/rules/sitrep/presets.js";
import { requireWaveCount, sumFixedCounts } from "../../../src/rules/sitrep/wave-size.js";

describe("a wave's count", () => {
  test.each([
    [12, "12", false],
    [" 012 ", "12", false],
    ["200", "200", false],
    ["2D6", "2d6", false],
    ...["3 per PC", "3/PC", "3 x PCs", "3 for each player", "3 for every character.", "3 each pc ", "3 a PC"].map(
      (typed) => [typed, "3", true],
    ),
    ["3  per  players", "3", true],
    ["3 per characters", "3", true],
    ["1d4 per PC", "1d4", true],
  ])("%j is %s, for each PC: %s", (typed, count, perPc) => {
    expect(requireWaveCount(typed, false)).toEqual({ count, perPc });
    expect(requireWaveCount(typed, true).perPc).toBe(true);
  });

  test.each([
    [201, /wave-too-large.*201.*200/],
    [0, /out-of-range/],
    [1.5, /not-whole/],
    ["", /formula-empty/],
    ["lots", /formula-word/],
    ["3 per PC or so", /formula-word/],
  ])("%j is refused", (typed, cause) => expect(() => requireWaveCount(typed, false)).toThrow(cause));

  test("leaves dice out of the least that it comes to", () => {
    const counts = [
      { count: "12", perPc: false },
      { count: "2", perPc: true },
      { count: "1d6", perPc: false },
      { count: "1d6+2", perPc: true },
    ];
    expect(sumFixedCounts(counts, 4)).toBe(20);
  });
});

const setupOf = (mode, objectives, more) => ({ mode, pcs: 4, firstRound: 1, objectives, ...more });

test("only Dig In's own sitreps are fought over works, and they take any number of objectives", () => {
  const listModes = (matches) => MODES.filter((mode) => matches({ mode }));
  expect([isFoughtOverWorks, isLastStand, isAssault].map(listModes)).toEqual([
    ["last-stand", "assault"],
    ["last-stand"],
    ["assault"],
  ]);
  const listControlZones = (mode) =>
    computeSitrepLayout({ mode, pcs: 4, duration: "long" }, { columns: 40, rows: 24 }).zones.filter(
      ({ role }) => role === "control",
    );
  const describeMode = (mode) => [
    listControlZones(mode).length,
    [0, 1, 9].map((count) => usualObjectiveCount(mode, count)),
    usesDuration({ mode }),
    listChangeableNumbers({ mode }),
  ];
  expect(describeMode("last-stand")).toEqual([0, [true, true, true], false, ["rounds"]]);
  expect(describeMode("assault")).toEqual([1, [false, true, true], false, ["rounds"]]);
});

describe("a last stand", () => {
  const play = (events, round, more) => sitrepState(setupOf("last-stand", ["well"], more), events, round);

  test("is won as its last round ends", () => {
    expect(play([], 6)).toMatchObject({ score: 5, outcome: null });
    expect(play([], 9)).toMatchObject({ score: 6, outcome: "total-victory", endedIn: 6 });
    expect(play([], 4, { numbers: { rounds: 3 } }).rounds.map(({ points }) => points)).toEqual([1, 1, 1]);
    expect(sitrepState(setupOf("last-stand", []), [], 7).outcome).toBe("total-victory");
  });

  test.each([
    [{ type: "waves-defeated" }, "total-victory"],
    [{ type: "remove", objective: "well" }, "defeat"],
    [{ type: "retreat" }, "defeat"],
  ])("ends at once with %j", (event, outcome) => {
    expect(play([{ ...event, round: 2 }], 9)).toMatchObject({ outcome, score: 1, endedIn: 2 });
  });

  test("is the only sitrep that the defeat of the waves ends", () => {
    expect(() => sitrepState(setupOf("assault", ["a"]), [{ type: "waves-defeated", round: 1 }], 1)).toThrow(
      "other-mode",
    );
  });
});

describe("an assault", () => {
  const presence = (round, a = [0, 0], b = [0, 0]) => ({
    ...{ type: "presence", round },
    zones: { a: { pc: a[0], npc: a[1] }, b: { pc: b[0], npc: b[1] } },
  });
  const destroy = (round, objective) => ({ type: "remove", round, objective });
  const play = (events, round) => sitrepState(setupOf("assault", ["a", "b"]), events, round);

  test("counts a work that the PCs are alone in, until an enemy is in it", () => {
    const events = [presence(1, [2, 1]), presence(2, [1, 0]), presence(3), presence(4, [0, 1]), presence(5)];
    expect(play(events, 6).rounds.map(({ points }) => points)).toEqual([0, 1, 1, 0, 0]);
  });

  test("is won as a round ends with each work taken or destroyed", () => {
    const events = [presence(1, [1, 0]), destroy(2, "b")];
    expect(play(events, 2)).toMatchObject({ score: 2, outcome: null });
    expect(play([...events, presence(2)], 3)).toMatchObject({ outcome: "total-victory", endedIn: 2 });
    expect(play([...events, presence(2, [0, 1])], 3)).toMatchObject({ score: 1, outcome: null });
  });

  test("is won at once by destroying them all, and a work that was taken first counts once", () => {
    expect(play([presence(1, [1, 0]), destroy(2, "a")], 2)).toMatchObject({ score: 1, held: [], outcome: null });
    expect(play([destroy(1, "a"), destroy(1, "b")], 1)).toMatchObject({ score: 2, outcome: "total-victory" });
  });

  test("is lost when time is up, unless the last round wins it", () => {
    const early = [1, 2, 3, 4, 5, 6, 7].map((round) => presence(round, [1, 0]));
    expect(play([...early, presence(8)], 9).outcome).toBe("defeat");
    expect(play([...early, presence(8, [0, 0], [1, 0])], 9).outcome).toBe("total-victory");
  });
});
