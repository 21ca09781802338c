import { succeeds } from "../../rules/dice/checks.js";
import { haveSameBlueprint, type Plan } from "../../rules/works/plan.js";
import { isUpgrade } from "../../rules/works/quote.js";
import type { Stamped } from "../journal.js";
import { cancel, newRequest, takeAnswer, type Answer } from "../requests.js";
import { LARGEST_STORED } from "../values.js";
import type { WorkEntry } from "./entries.js";
import { mayRepeat, openJob, type HitTaken, type Job, type Test, type WorkEntryOf, type WorkRecord } from "./record.js";

/**
 * Adds up the entries of the Region `home`. Null if none of them opens a work. Two tabs can each allow a command that
 * rules out the other's, so an entry that makes no sense where it stands is left out.
 */
export function foldWork(home: string, entries: Stamped<WorkEntry>[]): WorkRecord | null {
  const start = entries.findLastIndex((entry) => entry.type === "open");
  const opening = entries[start];
  if (opening?.type !== "open") return null;
  const work = open(opening);
  const tests = new Map<string, Test>();
  for (const entry of entries.slice(start + 1)) {
    if (entry.type === "test") addTest(work, { ...entry }, tests);
    else if (entry.type === "strike" && "test" in entry) strike(work, tests.get(entry.test));
    else if (entry.type === "amend") amend(tests.get(entry.test), entry.check);
    else if (entry.type !== "link" || entry.home === home) apply(work, entry);
  }
  return work;
}

function open({ id, plan, name, side, hidden, finished, repeatable }: WorkEntryOf<"open">): WorkRecord {
  return {
    opened: id,
    repeatable,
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
    unrepaired: [],
    positions: new Map(),
    links: { storey: new Set(), stair: new Set(), hole: new Set(), escape: new Set() },
    ladderUp: false,
    breaches: [],
    breached: new Set(),
    hazards: new Map(),
    requests: new Map(),
  };
}

function addTest(work: WorkRecord, test: Test, byId: Map<string, Test>): void {
  const job = work.jobs[test.job];
  if (!job) return;
  if (!mayRepeat(work) && job.tests.some(({ builder }) => builder === test.builder)) return;
  job.tests.push(test);
  byId.set(test.id, test);
  for (const request of work.requests.values()) {
    if (request.kind !== "call") continue;
    const done = request.builders.filter(({ builder }) => builder === test.builder).map(({ token }) => token);
    request.waiting = request.waiting.filter((token) => !done.includes(token));
  }
}

function strike({ jobs }: WorkRecord, test: Test | undefined): void {
  const job = test && jobs[test.job];
  if (job) job.tests = job.tests.filter((other) => other !== test);
}

/** A plan keeps the blueprint, and takes nothing away from what stands. */
const fits = (work: WorkRecord, plan: Plan): boolean =>
  haveSameBlueprint(work.plan, plan) && (!work.built || isUpgrade(work.built, plan));

function amend(test: Test | undefined, check: Test["check"]): void {
  if (test) Object.assign(test, { first: test.first ?? test.check, check });
}

function apply(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  switch (entry.type) {
    case "edit":
      Object.assign(work, entry.switches);
      break;
    case "plan": {
      if (!fits(work, entry.plan)) break;
      const job = openJob(work);
      if (job) job.plan = entry.plan;
      else work.jobs.push({ plan: entry.plan, from: work.built, tests: [], status: "open" });
      work.plan = entry.plan;
      break;
    }
    case "finish":
      if (fits(work, entry.plan)) closeJob(work, entry.job, "finished", entry.plan);
      break;
    case "abandon":
      if (work.built) closeJob(work, entry.job, "abandoned", work.built);
      break;
    case "demolish":
      work.demolished = true;
      break;
    case "repair":
      Object.assign(work, { wear: [], ablatedHits: 0, unrepaired: [], breached: new Set() });
      break;
    case "position":
      if (entry.position === "observer") vacatePost(work);
      work.positions.set(entry.token, entry);
      break;
    case "hit":
      work.hits.push(entry);
      wearDown(work, entry);
      break;
    case "strike":
      if ("hit" in entry) strikeHit(work, entry.hit);
      break;
    case "link":
      if (entry.on && entry.link === "escape") work.links.escape.clear();
      if (entry.on) work.links[entry.link].add(entry.target);
      else work.links[entry.link].delete(entry.target);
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
      work.requests.set(entry.id, { ...newRequest(entry.id, entry.tokens), kind: "grenade", at: entry.at });
      break;
    case "decline": {
      const request = work.requests.get(entry.request);
      if (request) request.waiting = request.waiting.filter((token) => !entry.tokens.includes(token));
      break;
    }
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

/** A post holds one observer, and the last to take it has it. */
function vacatePost({ positions }: WorkRecord): void {
  for (const [token, { position }] of positions) if (position === "observer") positions.delete(token);
}

function wearDown(work: WorkRecord, hit: HitTaken): void {
  work.unrepaired.push(hit);
  work.wear[hit.place] = Math.min(LARGEST_STORED, (work.wear[hit.place] ?? 0) + hit.result.wear);
  if (hit.result.ablated) work.ablatedHits += 1;
}

function strikeHit(work: WorkRecord, id: string): void {
  const others = (hits: HitTaken[]): HitTaken[] => hits.filter((hit) => hit.id !== id);
  const left = others(work.unrepaired);
  Object.assign(work, { hits: others(work.hits), unrepaired: [], wear: [], ablatedHits: 0 });
  for (const hit of left) wearDown(work, hit);
}

function closeJob(work: WorkRecord, number: number, status: Job["status"], built: Plan): void {
  const job = work.jobs[number];
  if (job?.status !== "open") return;
  job.status = status;
  if (status === "finished") job.plan = built;
  work.built = built;
  work.plan = built;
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
