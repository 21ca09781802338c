// No stored journal, however damaged or raced, makes a read throw: it reads as damaged, or the rules take it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJournal } from "../../../src/storage/journal.js";
import { writeOf } from "../../steps/stored-world.js";
import { getJobProgress } from "../../../src/storage/works/progress.js";
import { SITREP_JOURNAL } from "../../../src/storage/sitrep/entries.js";
import { foldSitrep } from "../../../src/storage/sitrep/fold.js";
import { WORK_JOURNAL } from "../../../src/storage/works/entries.js";
import { foldWork } from "../../../src/storage/works/fold.js";
import { DEFAULTS } from "../../../src/rules/rulings.js";
import { computeSitrepState } from "../../../src/rules/sitrep/play.js";
import { computeProtection } from "../../../src/rules/works/protection.js";
import { quotePlan } from "../../../src/rules/works/quote.js";
import { assignSlots } from "../../../src/rules/works/slots.js";
import { between, d100, foxhole, house, lancer, trench } from "../rules/support.js";
import { answer, cancel, event, hit, id, interact, openSitrep, openWork, start, stored } from "./support.js";
import { tested, who } from "./support.js";

const PLANS = [foxhole(), foxhole("ablative"), trench(["wire", { door: 2 }]), house({}, ["grenade-traps", 2])];
const CHECKS = [d100(1, 40), d100(99, 40), lancer(14)];
const clock = { combat: id("combat"), scene: id("scene"), offset: -2 };

const WORK = [
  ...PLANS.flatMap((plan) => [{ type: "plan", plan }, ...[0, 1].map((job) => ({ type: "finish", job, plan }))]),
  ...[0, 1, 2].flatMap((job) => [{ type: "abandon", job }, tested("ada", CHECKS[job], { as: "test", job })]),
  { type: "amend", test: id("test"), check: CHECKS[2] },
  { type: "strike", test: id("test") },
  { type: "edit", switches: { repeats: true } },
  { type: "position", token: id("ada"), position: "observer" },
  { type: "link", home: id("home"), link: "hole", target: id("wall"), on: true },
  { type: "breach", who: who("ada"), wall: null, skill: "athletics", check: CHECKS[0] },
  { as: "trap", type: "hazard", kind: "trap", u: 0, v: 1, storey: null },
  { as: "ask", type: "trap", hazard: id("trap"), token: id("ada") },
  { as: "ask", type: "grenade", tokens: [id("ada")] },
  { as: "ask", type: "call", builders: [{ token: id("ada"), builder: "ada" }] },
  ...[answer("ask", "ada", CHECKS[1]), cancel("ask"), hit(0, 1), hit(3, 999), { type: "repair" }, openWork(PLANS[3])],
];

const SITREP = [
  ...[start(), start({ clock, firstRound: 3 }), start({ mode: "holdout", objectives: start().objectives.slice(1, 2) })],
  ...[{ mode: "holdout" }, { mode: "fortify", duration: "long" }].map((changes) => ({ type: "brief", changes })),
  event("gm", 1, { type: "set-rate", rate: 2 }),
  event("gm", 3, { type: "set-control", objective: id("b"), held: false }, ["duel"]),
  event(undefined, 2, { type: "remove", objective: id("a") }),
  event(undefined, 4, { type: "adjust", points: -2 }),
  ...[interact("duel", ["ada"]), interact(undefined, [], { turn: "t", round: 3 }), cancel("duel")],
  ...[answer("duel", "ada", CHECKS[0]), answer("duel", "raider", CHECKS[2])],
  { type: "opponents", request: id("duel"), opponents: [] },
  { type: "undo", event: id("gm") },
  { type: "attach", clock, round: 2 },
  ...[{ type: "pause", round: 1 }, { type: "archive", round: 9 }, { type: "pcs", pcs: 1 }, { type: "reset" }],
];

function readWork(entries) {
  const work = foldWork(id("home"), entries);
  if (!work) return;
  for (const job of work.jobs) expect(getJobProgress(job, "only-war").needed).toBeGreaterThanOrEqual(0);
  const { capacity } = quotePlan(work.plan);
  assignSlots({ previous: [], inside: ["ada"], capacity, wear: work.wear });
  for (const wear of Object.values(work.wear)) {
    expect(computeProtection(work.plan, { position: "standing", wear }, DEFAULTS).cover).toBeGreaterThanOrEqual(0);
  }
  expect(work.plan).toEqual(work.jobs.findLast(({ status }) => status !== "abandoned").plan);
}

function readSitrep(entries) {
  const sitrep = foldSitrep(entries);
  if (!sitrep?.run) return;
  const { setup, events, mark, attachment } = sitrep.run;
  for (const round of [mark.round, Math.max(1, Math.min(9, 5 + (attachment?.offset ?? 0)))])
    expect(computeSitrepState(setup, events, round).score).toBeGreaterThanOrEqual(0);
  expect(sitrep.mode).toBe(setup.mode);
}

/** Sound entries in any order, some in the same turn and some under the same id. */
const raced = (openings, entries) =>
  fc
    .tuple(
      fc.constantFrom(...openings),
      fc.array(fc.tuple(fc.constantFrom(...entries), between(1, 30)), { size: "medium", maxLength: 20 }),
    )
    .map(([opening, rest]) => {
      // One command has one type, so two writings of it in one turn cannot merge into a third.
      const writes = rest.map(([{ as, ...entry }, seq], at) =>
        writeOf(as ? seq * 30 + at : seq * 30, id(as ?? `entry${at}x`), entry),
      );
      return stored([writeOf(0, id("opening"), opening), ...writes]);
    });

const JUNK = [undefined, null, -1, 0, 0.5, 1e4, 2 ** 32 - 2, 1e308, "", "x", id("a"), "holdout", true, [], [null], {}];

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : [];

function spoiled(raw, path, junk) {
  const copy = JSON.parse(JSON.stringify(raw));
  path.slice(0, -1).reduce((at, key) => at[key], copy)[path.at(-1)] = junk;
  return JSON.parse(JSON.stringify(copy));
}

const KINDS = [
  [
    "work",
    WORK_JOURNAL,
    raced(
      PLANS.flatMap((plan) => [openWork(plan), openWork(plan, true)]),
      WORK,
    ),
    readWork,
  ],
  ["sitrep", SITREP_JOURNAL, raced([openSitrep(), openSitrep("holdout")], SITREP), readSitrep],
];

test.each(KINDS)(
  "a %s's sound entries, in any order, can be read and the rules take them",
  (_, kind, journals, read) => {
    fc.assert(
      fc.property(journals, (raw) => read(readJournal(kind, raw).entries)),
      { seed: 6, numRuns: 400 },
    );
  },
);

test.each(KINDS)("a %s with any one value spoiled is damaged, or the rules take it", (_, kind, journals, read) => {
  const seen = { damaged: 0, read: 0 };
  const spoiling = fc.property(journals, fc.infiniteStream(fc.noBias(fc.nat())), (raw, numbers) => {
    const paths = pathsIn(raw);
    const pick = (list) => list[numbers.next().value % list.length];
    for (let tries = 0; tries < 40; tries++) {
      const journal = readJournal(kind, spoiled(raw, pick(paths), pick(JUNK)));
      if (typeof journal === "object") read(journal.entries);
      seen[typeof journal === "object" ? "read" : "damaged"]++;
    }
  });
  fc.assert(spoiling, { seed: 6, numRuns: 100 });
  expect(Math.min(seen.damaged, seen.read)).toBeGreaterThan(200);
});
