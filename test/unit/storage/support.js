import { readJournal } from "../../../src/storage/journal.js";
import { writeOf } from "../../steps/stored-world.js";
import { SITREP_JOURNAL } from "../../../src/storage/sitrep/entries.js";
import { foldSitrep } from "../../../src/storage/sitrep/fold.js";
import { WORK_JOURNAL } from "../../../src/storage/works/entries.js";
import { foldWork } from "../../../src/storage/works/fold.js";
import { frozen } from "../rules/support.js";
import { merge } from "../../table/store/data.js";

/** A document id that can be read in a failure. */
export const id = (name) => name.padEnd(16, "0");

export const who = (name) => ({ token: id(name), name, hidden: false });

export const answer = (request, name, check) => ({
  type: "answer",
  request: id(request),
  who: who(name),
  skill: "Dodge",
  check,
});

export const cancel = (request) => ({ type: "cancel", request: id(request) });

/** The write of each entry, one after another. An entry that others refer to gives its command's id `as` a name. */
export const writesOf = (entries) =>
  entries.flat().map(({ as, ...entry }, seq) => writeOf(seq, id(as ?? `entry${seq}x`), entry));

/** What is stored once the writes have arrived in this order. Frozen, so that a fold that changes it throws. */
export const stored = (writes) => frozen(writes.reduce(merge, { format: 1, log: {} }));

function entriesIn(kind, raw) {
  const journal = readJournal(kind, raw);
  if (typeof journal === "string") throw new Error(`The journal is ${journal}.`);
  return frozen(journal.entries);
}

export const readWork = (raw) => foldWork(id("home"), entriesIn(WORK_JOURNAL, raw));
export const readSitrep = (raw) => foldSitrep(entriesIn(SITREP_JOURNAL, raw));

export const workOf = (...entries) => readWork(stored(writesOf(entries)));
export const sitrepOf = (...entries) => readSitrep(stored(writesOf(entries)));

export const openWork = (plan, finished = false) => ({
  type: "open",
  plan,
  name: "Hill 60",
  side: "pc",
  hidden: false,
  finished,
});

export const tested = (name, check, more) => ({
  type: "test",
  job: 0,
  builder: name,
  actor: null,
  who: who(name),
  skill: "athletics",
  comrade: false,
  other: 0,
  check,
  ...more,
});

export const openSitrep = (mode = "fortify") => ({
  type: "open",
  number: 1,
  briefing: { mode, duration: "medium", stakes: "" },
});

export const start = (more) => ({
  type: "start",
  mode: "fortify",
  duration: "medium",
  pcs: 4,
  firstRound: 1,
  objectives: ["a", "b", "c"].map((name) => ({ id: id(name), name, hidden: name === "c" })),
  clock: null,
  ...more,
});

export const event = (as, round, event, drops = []) => ({ as, type: "event", round, event, drops: drops.map(id) });

/** The NPC `raider` Interacts with objective `a`. */
export const interact = (as, opponents, more) => ({
  as,
  type: "interact",
  round: 1,
  drops: [],
  who: who("raider"),
  side: "npc",
  objective: id("a"),
  turn: null,
  opponents: opponents.map(id),
  overruled: false,
  counting: "only-war",
  ...more,
});

export const hit = (place, wear, ablated = false) => ({
  type: "hit",
  who: who("ada"),
  place,
  hit: { kind: "ranged", damage: 20, penetration: 0, location: "body" },
  result: { stopped: 16, damage: 4, penetration: 0, wear, ablated },
});
