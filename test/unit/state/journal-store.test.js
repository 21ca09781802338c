import { expect, test } from "vitest";
import { readCachedJournal, updateJournals } from "../../../src/state/journal-store.js";
import { SCENE_JOURNAL } from "../../../src/storage/scene-entries.js";

const entry = (seq, metres) => ({ [String(seq).padStart(16, "0")]: { [seq]: { type: "scale", metres, format: 3 } } });
const withLog = (log) => ({ flags: { "dig-in": { journal: { format: 3, log } } } });
const read = (scene) => readCachedJournal(SCENE_JOURNAL, scene, "journal");
const listMetres = (scene) => read(scene).entries.map(({ metres }) => metres);

/** Returns a scene whose journal of one entry has been read, and so is cached. */
function cachedScene() {
  const scene = withLog(entry(1, 5));
  read(scene);
  return scene;
}

test("an update to another flag leaves the journal the same object", () => {
  const scene = cachedScene();
  const before = read(scene);
  updateJournals(scene, { flags: { "dig-in": { posted: {} } } });
  expect(read(scene)).toBe(before);
});

test("an entry that follows straight on is added without reading the others again", () => {
  const scene = cachedScene();
  const [first] = read(scene).entries;
  Object.assign(scene, withLog({ ...entry(1, 5), ...entry(2, 7) }));
  expect(updateJournals(scene, withLog(entry(2, 7)))).toBe(true);
  expect(listMetres(scene)).toEqual([5, 7]);
  expect(read(scene).entries[0]).toBe(first);
});

test.each([
  ["an earlier entry is edited", withLog(entry(1, 9))],
  ["the journal is replaced", { flags: { "dig-in": { "==journal": {} } } }],
  ["all of Dig In's flags are replaced", { flags: { "==dig-in": {} } }],
])("the journal is read again when %s", (_, changes) => {
  const scene = cachedScene();
  Object.assign(scene, withLog(entry(1, 9)));
  expect(updateJournals(scene, changes)).toBe(false);
  expect(listMetres(scene)).toEqual([9]);
});

test("a journal that is deleted reads as empty", () => {
  const scene = cachedScene();
  scene.flags = {};
  updateJournals(scene, { flags: { "-=dig-in": null } });
  expect(listMetres(scene)).toEqual([]);
});
