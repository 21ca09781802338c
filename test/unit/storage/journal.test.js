import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extendJournal, readJournal } from "../../../src/storage/journal.js";
import { writeOf } from "../../steps/stored-world.js";
import { LATEST_FORMAT } from "../../../src/storage/migrations/formats.js";
import { SCENE_JOURNAL } from "../../../src/storage/scene-entries.js";
import { SITREP_JOURNAL } from "../../../src/storage/sitrep/entries.js";
import { WORK_JOURNAL } from "../../../src/storage/works/entries.js";
import { between, d100, foxhole, holds, trench } from "../rules/support.js";
import { answer, event, hit, id, interact, openSitrep, openWork, readSitrep, readWork, start } from "./support.js";
import { stored, tested, writesOf } from "./support.js";

const receipt = { type: "receipt" };

describe("a journal", () => {
  test("nothing stored is an empty one", () => {
    expect(readJournal(SCENE_JOURNAL, undefined)).toMatchObject({ entries: [], seq: 0 });
  });

  test("entries go by their turn, and two of one turn by id", () => {
    const writes = [writeOf(9, id("a"), receipt), writeOf(1, id("c"), receipt), writeOf(1, id("b"), receipt)];
    for (const arrived of [writes, writes.toReversed()]) {
      const { entries, seq } = readJournal(SCENE_JOURNAL, stored(arrived));
      expect(entries.map(({ id, seq }) => id[0] + seq)).toEqual(["b2", "c2", "a10"]);
      expect(seq).toBe(10);
    }
  });

  test("a command that is written again later stays as and where it was", () => {
    const scale = (metres) => ({ type: "scale", metres });
    const writes = [writeOf(8, id("a"), scale(1)), writeOf(9, id("b"), scale(2)), writeOf(10, id("a"), scale(3))];
    const { entries, seq } = readJournal(SCENE_JOURNAL, stored(writes));
    expect([entries.map(({ metres }) => metres), seq]).toEqual([[1, 2], 11]);
  });

  test("reading only what a write added gives the whole journal, or else gives up", () => {
    const write = fc.record({ after: between(0, 3), name: fc.constantFrom(..."abcdefgh"), metres: between(1, 9) });
    let extended = 0;
    holds(fc.array(write, { maxLength: 3 }), fc.array(write, { minLength: 1, maxLength: 2 }), (earlier, later) => {
      const [before, added] = [earlier, later].map((some) =>
        some.map(({ after, name, metres }) => writeOf(after, id(name), { type: "scale", metres })),
      );
      const raw = stored([...before, ...added]);
      const known = readJournal(SCENE_JOURNAL, stored(before));
      const journal = extendJournal(SCENE_JOURNAL, known, raw, stored(added));
      if (journal) extended++;
      expect(journal ?? readJournal(SCENE_JOURNAL, raw)).toEqual(readJournal(SCENE_JOURNAL, raw));
    });
    expect(extended).toBeGreaterThan(0);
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
      return writeOf(at + later, id, writings[at + 1]);
    };
    holds(fc.array(fc.tuple(between(0, writes.length - 1), between(1, 12))), (repeats) => {
      expect(read(stored([...writes, ...repeats.map(again)]))).toEqual(read(stored(writes)));
    });
  });
});

describe("what cannot be read", () => {
  test("a later format is newer, whatever its shape", () => {
    expect(readJournal(WORK_JOURNAL, { format: LATEST_FORMAT + 1, pages: [] })).toBe("newer");
    expect(readJournal(WORK_JOURNAL, { ...stored(writesOf([openWork(trench())])), format: LATEST_FORMAT + 1 })).toBe(
      "newer",
    );
  });

  test.each([
    [null],
    ["journal"],
    [[]],
    [{ log: {} }],
    [{ format: 1 }],
    [{ format: 0, log: {} }],
    [{ format: "2", log: {} }],
    [{ format: 1, log: [] }],
    [{ format: 1, log: { a: { 1: receipt } } }],
    ...[null, {}, receipt, [receipt], { 0: receipt }, { 1.5: receipt }, { "-1": receipt }, { 1: null }].map(
      (writings) => [{ format: 1, log: { [id("a")]: writings } }],
    ),
  ])("%j is damaged", (raw) => expect(readJournal(SCENE_JOURNAL, raw)).toBe("damaged"));

  test.each([
    ["an unknown type", WORK_JOURNAL, { type: "paint" }],
    ["a roll of 101", WORK_JOURNAL, tested("ada", d100(101, 40))],
    ["an unknown add-on", WORK_JOURNAL, { type: "plan", plan: foxhole("moat") }],
    ["an unknown type of entrance", WORK_JOURNAL, { type: "plan", plan: trench(["wire", { chimney: 1 }]) }],
    ["a blank name", WORK_JOURNAL, { type: "edit", switches: { name: "  " } }],
    ["half a job", WORK_JOURNAL, tested("ada", d100(1, 40), { job: 0.5 })],
    ["a job below 0", WORK_JOURNAL, { type: "abandon", job: -1 }],
    ["a huge place", WORK_JOURNAL, hit(2 ** 32 - 2, 1)],
    ["half a place", WORK_JOURNAL, hit(0.5, 1)],
    ["wear below 0", WORK_JOURNAL, hit(0, -1)],
    ["a hazard off any map", WORK_JOURNAL, { type: "hazard", kind: "wire", u: 1e308, v: 0, storey: null }],
    ["half a round's offset", SITREP_JOURNAL, start({ clock: { combat: id("c"), scene: id("s"), offset: 0.5 } })],
    ["a repeated objective", SITREP_JOURNAL, start({ objectives: Array(2).fill(start().objectives[0]) })],
    ["an unknown mode", SITREP_JOURNAL, start({ mode: "siege" })],
    ["no PCs", SITREP_JOURNAL, start({ pcs: 0 })],
    ["round 0", SITREP_JOURNAL, event("early", 0, { type: "retreat" })],
    ["half a point", SITREP_JOURNAL, event("half", 1, { type: "adjust", points: 0.5 })],
    ["a malformed id", SITREP_JOURNAL, { type: "undo", event: "a.b" }],
  ])("one entry with %s damages the whole journal, rather than being left out of the count", (_, kind, entry) => {
    const opening = kind === WORK_JOURNAL ? openWork(trench()) : openSitrep();
    expect(readJournal(kind, stored(writesOf([opening]))).entries).toHaveLength(1);
    expect(readJournal(kind, stored(writesOf([opening, entry])))).toBe("damaged");
  });
});
