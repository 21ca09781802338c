import fc from "fast-check";
import { expect, test } from "vitest";
import { DURATIONS, MODES } from "../../../src/rules/index.js";
import { computeSitrepLayout, hasZoneToHold, usesDuration } from "../../../src/rules/sitrep/layout.js";
import { getUsualObjectiveRange } from "../../../src/rules/sitrep/setup.js";
import { between, holds } from "./support.js";

const choose = (mode, more) => ({ mode, pcs: 4, duration: "medium", ...more });
const MAP = { columns: 40, rows: 24 };
const text = ({ column, row, columns, rows }) => `${column},${row} ${columns}x${rows}`;
const overlap = (a, b) =>
  a.column < b.column + b.columns &&
  b.column < a.column + a.columns &&
  a.row < b.row + b.rows &&
  b.row < a.row + a.rows;
const scoring = ({ markers, zones }) => [
  ...markers,
  ...zones.filter(({ role }) => role === "control").map(({ block }) => block),
];

const countObjectives = (choices) => scoring(computeSitrepLayout(choices, MAP)).length;

function drawn(choices, map = MAP) {
  const { markers, zones } = computeSitrepLayout(choices, map);
  return [...markers.map(text), ...zones.map(({ role, block }) => `${role} ${text(block)}`)].join("; ");
}

test.each(MODES)("%s is laid out as it was", (mode) => expect(drawn(choose(mode))).toMatchSnapshot());

test("the number of objectives follows the squad and the duration", () => {
  expect(DURATIONS.map((duration) => countObjectives(choose("blitz", { duration })))).toEqual([6, 10, 14]);
  expect([1, 3, 4, 6].map((pcs) => countObjectives(choose("fortify", { pcs })))).toEqual([3, 3, 4, 4]);
  expect([
    countObjectives(choose("blitz", { pcs: 100 })),
    countObjectives(choose("core-control", { numbers: { pieces: 5 } })),
  ]).toEqual([50, 5]);
  expect(getUsualObjectiveRange(choose("blitz"))).toEqual({ min: 8, max: 12 });
});

test("the duration is asked only where it changes something", () => {
  expect(MODES.filter((mode) => !usesDuration({ mode }))).toEqual(
    MODES.filter((mode) => /^core-|last-stand|assault/.test(mode)),
  );
  expect([
    usesDuration({ mode: "blitz", numbers: { pieces: 3 } }),
    usesDuration({ mode: "seize", numbers: { threshold: 3 } }),
  ]).toEqual([false, false]);
});

test("Transport's haul is within its band, or as long as the map allows", () => {
  function haul(duration, map) {
    const { markers, zones } = computeSitrepLayout(choose("transport", { duration }), map);
    return zones.find(({ role }) => role === "extraction").block.column - markers[0].column;
  }
  expect(DURATIONS.map((duration) => haul(duration, MAP))).toEqual([10, 20, 30]);
  expect(haul("long", { columns: 20, rows: 12 })).toBe(17);
});

test("a tall map is a wide one turned, and a large squad has room to deploy", () => {
  expect(drawn(choose("core-holdout"), { columns: 24, rows: 40 })).toMatch(/^control 9,15 5x10;/);
  expect(drawn(choose("seize-gauntlet", { pcs: 20 }))).toContain("allies 0,4 4x15");
});

test("a square map is not turned", () => {
  expect(drawn(choose("transport"), { columns: 30, rows: 30 })).toContain("allies 0,7 3x15");
});

test("a long zone takes at most half the map's length", () => {
  const [zone] = scoring(computeSitrepLayout(choose("core-holdout"), { columns: 12, rows: 12 }));
  expect(zone).toMatchObject({ columns: 6, rows: 5 });
});

test.each([
  ["short", { columns: 12, rows: 12 }],
  ["narrow", { columns: 40, rows: 8 }],
])("on a %s map the zones shrink to leave a space between them", (_, map) => {
  const blocks = scoring(computeSitrepLayout(choose("core-control"), map));
  expect(blocks.map(({ columns }) => columns)).toEqual([3, 3, 3, 3]);
});

test("two objectives share a row on a wide map", () => {
  const { markers } = computeSitrepLayout(choose("fortify", { numbers: { pieces: 2 } }), MAP);
  expect(markers.map(({ row }) => row)).toEqual([11, 11]);
});

const choices = fc.record({
  mode: fc.constantFrom(...MODES),
  pcs: between(1, 8),
  duration: fc.constantFrom(...DURATIONS),
});
const maps = (least) => fc.record({ columns: between(least, 90), rows: between(least, 90) });

test("everything lies on the map, however small", () => {
  holds(choices, fc.oneof(maps(1), fc.record({ columns: between(1, 6), rows: between(1, 6) })), (chosen, map) => {
    const { markers, zones } = computeSitrepLayout(chosen, map);
    for (const { column, row, columns, rows } of [...markers, ...zones.map(({ block }) => block)]) {
      expect(
        [column, row, columns - 1, rows - 1, map.columns - column - columns, map.rows - row - rows].every(
          (spare) => Number.isInteger(spare) && spare >= 0,
        ),
      ).toBe(true);
    }
  });
});

test("there are as many objectives as the preset is meant for, and none on another", () => {
  holds(choices, maps(12), (chosen, map) => {
    const blocks = scoring(computeSitrepLayout(chosen, map));
    const { min, max } = getUsualObjectiveRange(chosen);
    expect(blocks.length >= min && blocks.length <= max).toBe(true);
    expect(blocks.some((one, at) => blocks.slice(at + 1).some((other) => overlap(one, other)))).toBe(false);
  });
});

test("Control has one zone in each quadrant, mirrored both ways", () => {
  holds(maps(12), (map) => {
    const blocks = scoring(computeSitrepLayout(choose("core-control"), map));
    const margins = blocks.map(({ column, row, columns, rows }) =>
      [Math.min(column, map.columns - column - columns), Math.min(row, map.rows - row - rows)].join(),
    );
    expect(new Set(margins).size).toBe(1);
  });
});

test("only the core Holdout has a zone that the PCs start in and must hold", () => {
  expect(MODES.filter((mode) => hasZoneToHold({ mode }))).toEqual(["core-holdout"]);
});
