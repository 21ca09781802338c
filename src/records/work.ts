import { succeeds, type Plan, type Position } from "../rules/index.js";
import type { Stamped } from "./journal.js";
import { cancel, newRequest, takeAnswer, type Answer, type Request } from "./requests.js";
import type { Link, Switches, WorkEntry } from "./work-entries.js";

type Entry<Type> = Stamped<Extract<WorkEntry, { type: Type }>>;

export type Test = Entry<"test">;
export type HitTaken = Entry<"hit">;
export type Breach = Entry<"breach">;
export type Hazard = Entry<"hazard"> & { state: "set" | "noticed" | "spent" };

/** The first build, or an upgrade. */
export interface Job {
  plan: Plan;
  /** What stood when it began. */
  from: Plan | null;
  tests: Test[];
  status: "open" | "finished" | "abandoned";
}

export type WorkRequest = Request &
  ({ kind: "call"; builders: Entry<"call">["builders"] } | { kind: "grenade" } | { kind: "trap"; hazard: string });

/** What a work's journal adds up to. */
export interface WorkRecord extends Switches {
  /** The id of the entry that opened it: a Region can hold one work after another. */
  opened: string;
  /** The plan being built, or else the one that stands. */
  plan: Plan;
  built: Plan | null;
  jobs: Job[];
  demolished: boolean;
  /** By place. */
  wear: number[];
  ablatedHits: number;
  hits: HitTaken[];
  positions: Map<string, { position: Position; seq: number }>;
  links: Record<Link, Set<string>>;
  ladderUp: boolean;
  breaches: Breach[];
  /** The walls forced since the last repair; null stands for a house without walls. */
  breached: Set<string | null>;
  hazards: Map<string, Hazard>;
  requests: Map<string, WorkRequest>;
}

export const openJob = (work: WorkRecord): Job | undefined => work.jobs.find((job) => job.status === "open");

/** Adds up the entries of the Region `home`. Null if none of them opens a work. */
export function foldWork(home: string, entries: Stamped<WorkEntry>[]): WorkRecord | null {
  const start = entries.findLastIndex((entry) => entry.type === "open");
  const opening = entries[start];
  if (opening?.type !== "open") return null;
  const work = open(opening);
  const tests = new Map<string, Test>();
  const struck = new Set<string>();
  for (const entry of entries.slice(start + 1)) {
    if (entry.type === "test") tests.set(entry.id, addTest(work, { ...entry }));
    else if (entry.type === "strike") struck.add(entry.test);
    else if (entry.type === "amend") Object.assign(tests.get(entry.test) ?? {}, { check: entry.check });
    else if (entry.type !== "link" || entry.home === home) apply(work, entry);
  }
  for (const job of work.jobs) job.tests = job.tests.filter((test) => !struck.has(test.id));
  return work;
}

function open({ id, plan, name, side, hidden, finished }: Entry<"open">): WorkRecord {
  return {
    opened: id,
    name,
    side,
    hidden,
    tools: true,
    repeats: false,
    art: true,
    plan,
    built: finished ? plan : null,
    jobs: [{ plan, from: null, tests: [], status: finished ? "finished" : "open" }],
    demolished: false,
    wear: [],
    ablatedHits: 0,
    hits: [],
    positions: new Map(),
    links: { storey: new Set(), stair: new Set(), hole: new Set(), escape: new Set() },
    ladderUp: false,
    breaches: [],
    breached: new Set(),
    hazards: new Map(),
    requests: new Map(),
  };
}

function addTest(work: WorkRecord, test: Test): Test {
  work.jobs[test.job]?.tests.push(test);
  for (const request of work.requests.values()) {
    if (request.kind !== "call") continue;
    const done = request.builders.filter(({ builder }) => builder === test.builder).map(({ token }) => token);
    request.waiting = request.waiting.filter((token) => !done.includes(token));
  }
  return test;
}

function apply(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  switch (entry.type) {
    case "edit":
      Object.assign(work, entry.switches);
      break;
    case "plan": {
      const job = openJob(work);
      if (job) job.plan = entry.plan;
      else work.jobs.push({ plan: entry.plan, from: work.built, tests: [], status: "open" });
      work.plan = entry.plan;
      break;
    }
    case "finish":
    case "abandon":
      closeJob(work, work.jobs[entry.job], entry.type === "finish");
      break;
    case "demolish":
      work.demolished = true;
      break;
    case "repair":
      Object.assign(work, { wear: [], ablatedHits: 0, breached: new Set() });
      break;
    case "position":
      work.positions.set(entry.token, entry);
      break;
    case "hit":
      work.hits.push(entry);
      work.wear[entry.place] = (work.wear[entry.place] ?? 0) + entry.result.wear;
      if (entry.result.ablated) work.ablatedHits += 1;
      break;
    case "link":
      if (entry.on && entry.link === "escape") work.links.escape.clear();
      work.links[entry.link][entry.on ? "add" : "delete"](entry.target);
      break;
    case "ladder":
      work.ladderUp = entry.up;
      break;
    case "breach":
      work.breaches.push(entry);
      if (succeeds(entry.check)) work.breached.add(entry.wall);
      break;
    case "hazard":
      work.hazards.set(entry.id, { ...entry, state: "set" });
      break;
    case "lift":
      work.hazards.delete(entry.hazard);
      break;
    case "call": {
      dropCalls(work);
      const tokens = entry.builders.map(({ token }) => token);
      work.requests.set(entry.id, { ...newRequest(entry.id, tokens), kind: "call", builders: entry.builders });
      break;
    }
    case "grenade":
      work.requests.set(entry.id, { ...newRequest(entry.id, entry.tokens), kind: "grenade" });
      break;
    case "trap":
      work.requests.set(entry.id, { ...newRequest(entry.id, [entry.token]), kind: "trap", hazard: entry.hazard });
      break;
    case "answer":
      answer(work, entry);
      break;
    case "cancel":
      cancel(work.requests.get(entry.request));
  }
}

function closeJob(work: WorkRecord, job: Job | undefined, finished: boolean): void {
  if (job?.status !== "open") return;
  job.status = finished ? "finished" : "abandoned";
  if (finished) work.built = job.plan;
  work.plan = work.built ?? job.plan;
  dropCalls(work);
}

function dropCalls(work: WorkRecord): void {
  for (const request of work.requests.values()) if (request.kind === "call") work.requests.delete(request.id);
}

function answer(work: WorkRecord, entry: Answer): void {
  const request = work.requests.get(entry.request);
  if (!request || !takeAnswer(request, entry)) return;
  const passed = succeeds(entry.check);
  // One success puts the grenade in the sump for everyone.
  if (passed) request.waiting = [];
  const trap = request.kind === "trap" && work.hazards.get(request.hazard);
  if (trap) trap.state = passed ? "noticed" : "spent";
}
