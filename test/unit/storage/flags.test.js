import { readSavedWorlds } from "../../steps/saved-worlds.js";
import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { buildFlagData, hasFlag, readFlag } from "../../../src/foundry/flags.js";
import { FLAGS } from "../../../src/storage/flags.js";

afterEach(() => vi.unstubAllGlobals());

const withFlags = (flags) => ({ flags: { "dig-in": flags } });

/** Lists each of Dig In's flags in a saved world, with its document and the type of that. */
function listStoredFlags({ scenes, actors, messages }) {
  const inScenes = (list) => scenes.flatMap((scene) => scene[list]);
  const documents = {
    Scene: scenes,
    Actor: actors,
    ChatMessage: messages,
    Token: inScenes("tokens"),
    Tile: inScenes("tiles"),
    Wall: inScenes("walls"),
    Region: inScenes("regions"),
    RegionBehavior: inScenes("regions").flatMap(({ behaviors }) => behaviors),
  };
  return Object.entries(documents).flatMap(([type, list]) =>
    list.flatMap((document) => Object.keys(document.flags?.["dig-in"] ?? {}).map((name) => ({ type, name, document }))),
  );
}

const readWorld = (format) => JSON.parse(readFileSync(`test/fixtures/format-${format}.json`, "utf8")).world;

test.each([
  [1, [readWorld(1)]],
  [2, [readWorld(2)]],
  [3, Object.values(readSavedWorlds(3)).map(({ world }) => world)],
])("every flag in the worlds of format %i is declared for its document, and fits its schema", (_format, worlds) => {
  const stored = worlds.flatMap(listStoredFlags);
  expect(stored.length).toBeGreaterThan(20);
  for (const { type, name, document } of stored) {
    expect(FLAGS[name]?.on, name).toContain(type);
    expect(readFlag(document, name), name).toEqual(expect.toBeOneOf([expect.anything(), null]));
  }
});

test("the manual lists every flag", () => {
  const manual = readFileSync("docs/dev/storage.md", "utf8");
  const names = Object.keys(FLAGS).map((name) => name.replace(/^skills-.*/, "skills-<dice>"));
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("a value that does not fit its schema is not read, but counts as set", () => {
  const tile = withFlags({ part: { format: 99, work: "a" } });
  expect([readFlag(tile, "part"), hasFlag(tile, "part")]).toEqual([undefined, true]);
});

test("a player's client may write an owner's flag, but not a GM's", () => {
  vi.stubGlobal("game", { user: { isGM: false } });
  expect(buildFlagData({ hasComrade: true })).toEqual(withFlags({ hasComrade: true }));
  expect(() => buildFlagData({ objective: true })).toThrow(/objective/);
});
