import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../../src/rules/limits.js";
import { computeSitrepState } from "../../../src/rules/sitrep/play.js";
import { BLUEPRINTS } from "../../../src/rules/works/blueprints.js";
import { buildEntryUpdate, createEmptyJournal, readJournal } from "../../../src/storage/journal.js";
import { LATEST_FORMAT } from "../../../src/storage/migrations/formats.js";
import { SCENE_JOURNAL } from "../../../src/storage/scene-entries.js";
import { SITREP_JOURNAL } from "../../../src/storage/sitrep/entries.js";
import { foldSitrep } from "../../../src/storage/sitrep/fold.js";
import { WORK_JOURNAL } from "../../../src/storage/works/entries.js";
import { foldWork } from "../../../src/storage/works/fold.js";
import { getJobProgress } from "../../../src/storage/works/progress.js";
import { flagsOf } from "../../steps/stored-world.js";
import { merge } from "../../table/store/data.js";
import { d100, foxhole, frozen, trench } from "../rules/support.js";
import { id, openWork, readWork, stored, tested, workOf, writesOf } from "./support.js";

const [scene] = frozen(JSON.parse(readFileSync("test/fixtures/format-1.json", "utf8"))).world.scenes;
const regions = scene.regions.filter((region) => flagsOf(region).work);
const sitreps = Object.values(flagsOf(scene).sitreps);

describe("a new entry", () => {
  const old = stored(writesOf([openWork(trench())]));
  const added = (entry) =>
    merge(structuredClone(old), buildEntryUpdate(readJournal(WORK_JOURNAL, old), id("new"), entry));

  test("is written in the latest format, and leaves older entries as they are", () => {
    expect(added({ type: "repair" })).toEqual({
      format: LATEST_FORMAT,
      log: { ...old.log, [id("new")]: { 2: { type: "repair", format: LATEST_FORMAT } } },
    });
  });

  test("is not migrated again when it is read", () => {
    const raw = buildEntryUpdate(createEmptyJournal(), id("open"), { ...openWork(foxhole()), repeatable: false });
    expect(readWork(raw).repeatable).toBe(false);
  });

  test("of a later format makes its whole journal newer", () => {
    const log = { ...old.log, [id("later")]: { 2: { type: "repair", format: LATEST_FORMAT + 1 } } };
    expect(readJournal(WORK_JOURNAL, { ...old, log })).toBe("newer");
  });
});

describe("an older entry", () => {
  test.each([
    [foxhole(), true],
    [trench(), false],
  ])("that opens %j says whether its builders may test again: %s", (plan, repeatable) => {
    expect(workOf(openWork(plan)).repeatable).toBe(repeatable);
  });

  const worked = [{ id: "work:test", builder: "ada", hours: 2 }];

  test.each([
    [{ shifts: ["first"] }, { worked: [], wholeShifts: ["first"] }],
    [{ shifts: ["first"], worked }, { worked }],
  ])("of the clock with %j covers %j", (fields, covered) => {
    const { entries } = readJournal(SCENE_JOURNAL, stored(writesOf([{ as: "clock", type: "clock", ...fields }])));
    expect(entries).toEqual([{ type: "clock", ...covered, id: id("clock"), seq: 1 }]);
  });
});

describe("when today's tables change", () => {
  function change(table, values) {
    const before = structuredClone(table);
    onTestFinished(() => Object.assign(table, before));
    Object.assign(table, values);
  }

  function savedFigures() {
    const works = regions.map((region) =>
      foldWork(region._id, readJournal(WORK_JOURNAL, flagsOf(region).work).entries),
    );
    const runs = sitreps.flatMap((raw) => foldSitrep(readJournal(SITREP_JOURNAL, raw).entries).run ?? []);
    return {
      works,
      pools: works.flatMap(({ jobs }) => jobs.map((job) => getJobProgress(job, "only-war").pool)),
      states: runs.map(({ setup, events }) => computeSitrepState(setup, events, 3)),
    };
  }

  test("a saved world reads the same under other prices, fewer add-ons and the tightest limits", () => {
    const before = savedFigures();
    change(LIMITS, Object.fromEntries(Object.keys(LIMITS).map((limit) => [limit, 1])));
    for (const blueprint of Object.values(BLUEPRINTS)) change(blueprint, { dos: 99, addons: {}, tests: {} });
    expect(before.pools).toContain(4);
    expect(savedFigures()).toEqual(before);
  });

  test("a second shift that was allowed still counts", () => {
    change(BLUEPRINTS.foxhole, { repeatable: false });
    expect(
      workOf(openWork(foxhole()), tested("ada", d100(1, 40)), tested("ada", d100(2, 40))).jobs[0].tests,
    ).toHaveLength(2);
  });
});
