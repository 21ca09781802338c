import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addition, FORMAT, readJournal } from "../../../src/storage/journal.js";
import { SceneEntry } from "../../../src/storage/scene-entries.js";
import { SitrepEntry } from "../../../src/storage/sitrep/entries.js";
import { WorkEntry } from "../../../src/storage/works/entries.js";
import { between, d100, foxhole, holds, trench } from "../rules/support.js";
import { answer, event, hit, id, interact, openSitrep, openWork, readSitrep, readWork, start } from "./support.js";
import { stored, tested, writesOf } from "./support.js";

const receipt = { type: "receipt" };

describe("a journal", () => {
  test("nothing stored is an empty one", () => {
    expect(readJournal(SceneEntry, undefined)).toEqual({ entries: [], seq: 0 });
  });

  test("entries go by their turn, and two of one turn by id", () => {
    const writes = [addition(9, id("a"), receipt), addition(1, id("c"), receipt), addition(1, id("b"), receipt)];
    for (const arrived of [writes, writes.toReversed()]) {
      const { entries, seq } = readJournal(SceneEntry, stored(arrived));
      expect(entries.map(({ id, seq }) => id[0] + seq)).toEqual(["b2", "c2", "a10"]);
      expect(seq).toBe(10);
    }
  });

  test("a command that is written again later stays as and where it was", () => {
    const scale = (metres) => ({ type: "scale", metres });
    const writes = [addition(8, id("a"), scale(1)), addition(9, id("b"), scale(2)), addition(10, id("a"), scale(3))];
    const { entries, seq } = readJournal(SceneEntry, stored(writes));
    expect([entries.map(({ metres }) => metres), seq]).toEqual([[1, 2], 11]);
  });

  const work = writesOf([
    openWork(foxhole()),
    tested("ada", d100(90, 40), { as: "first" }),
    tested("bo", d100(5, 40), { as: "second" }),
    { type: "amend", test: id("first"), check: d100(10, 40) },
    { type: "strike", test: id("second") },
    { type: "plan", plan: foxhole("ablative") },
    { type: "finish", job: 0, plan: foxhole("ablative") },
    { type: "plan", plan: foxhole("ablative", "concealment") },
  ]);
  const sitrep = writesOf([
    openSitrep(),
    start(),
    interact("duel", ["ada", "bo"]),
    answer("duel", "bo", d100(90, 40)),
    answer("duel", "ada", d100(1, 40)),
    answer("duel", "raider", d100(30, 40)),
    event("gift", 2, { type: "adjust", points: 2 }),
    { type: "undo", event: id("gift") },
  ]);

  test.each([
    ["work", work, readWork],
    ["sitrep", sitrep, readSitrep],
  ])("a %s is the same in whatever order, and however often, its writes arrive", (_, writes, read) => {
    const thrice = [...writes, ...writes, ...writes];
    holds(fc.shuffledSubarray(thrice, { minLength: thrice.length }), (arrived) => {
      expect(read(stored(arrived))).toEqual(read(stored(writes)));
    });
  });

  test.each([
    ["work", work, readWork],
    ["sitrep", sitrep, readSitrep],
  ])("a %s is the same whichever of its commands are written again, at any later turn", (_, writes, read) => {
    const again = ([at, later]) => {
      const [[id, writings]] = Object.entries(writes[at].log);
      return addition(at + later, id, writings[at + 1]);
    };
    holds(fc.array(fc.tuple(between(0, writes.length - 1), between(1, 12))), (repeats) => {
      expect(read(stored([...writes, ...repeats.map(again)]))).toEqual(read(stored(writes)));
    });
  });
});

describe("what cannot be read", () => {
  test("a later format is newer, whatever its shape", () => {
    expect(readJournal(WorkEntry, { format: FORMAT + 1, pages: [] })).toBe("newer");
    expect(readJournal(WorkEntry, { ...stored(writesOf([openWork(trench())])), format: FORMAT + 1 })).toBe("newer");
  });

  test.each([
    [null],
    ["journal"],
    [[]],
    [{ log: {} }],
    [{ format: FORMAT }],
    [{ format: 0, log: {} }],
    [{ format: "2", log: {} }],
    [{ format: FORMAT, log: [] }],
    [{ format: FORMAT, log: { a: { 1: receipt } } }],
    ...[null, {}, receipt, [receipt], { 0: receipt }, { 1.5: receipt }, { "-1": receipt }, { 1: null }].map(
      (writings) => [{ format: FORMAT, log: { [id("a")]: writings } }],
    ),
  ])("%j is damaged", (raw) => expect(readJournal(SceneEntry, raw)).toBe("damaged"));

  test.each([
    ["an unknown type", WorkEntry, { type: "paint" }],
    ["a roll of 101", WorkEntry, tested("ada", d100(101, 40))],
    ["a plan that the rules refuse", WorkEntry, { type: "plan", plan: foxhole("firing-step") }],
    ["an unknown type of entrance", WorkEntry, { type: "plan", plan: trench(["wire", { chimney: 1 }]) }],
    ["a blank name", WorkEntry, { type: "edit", switches: { name: "  " } }],
    ["half a job", WorkEntry, tested("ada", d100(1, 40), { job: 0.5 })],
    ["a job below 0", WorkEntry, { type: "abandon", job: -1 }],
    ["a huge place", WorkEntry, hit(2 ** 32 - 2, 1)],
    ["half a place", WorkEntry, hit(0.5, 1)],
    ["wear below 0", WorkEntry, hit(0, -1)],
    ["a hazard off any map", WorkEntry, { type: "hazard", kind: "wire", u: 1e308, v: 0, storey: null }],
    ["half a round's offset", SitrepEntry, start({ clock: { combat: id("c"), scene: id("s"), offset: 0.5 } })],
    ["a repeated objective", SitrepEntry, start({ objectives: Array(2).fill(start().objectives[0]) })],
    ["a Holdout of three objectives", SitrepEntry, start({ mode: "holdout" })],
    ["no PCs", SitrepEntry, start({ pcs: 0 })],
    ["round 0", SitrepEntry, event("early", 0, { type: "retreat" })],
    ["half a point", SitrepEntry, event("half", 1, { type: "adjust", points: 0.5 })],
    ["a malformed id", SitrepEntry, { type: "undo", event: "a.b" }],
  ])("one entry with %s damages the whole journal, rather than being left out of the count", (_, schema, entry) => {
    const opening = schema === WorkEntry ? openWork(trench()) : openSitrep();
    expect(readJournal(schema, stored(writesOf([opening]))).entries).toHaveLength(1);
    expect(readJournal(schema, stored(writesOf([opening, entry])))).toBe("damaged");
  });
});
