import { isSuccess } from "../../rules/dice/checks.js";
import type { Stamped } from "../journal.js";
import { createUndoneTest, foldSiege } from "../siege/fold.js";
import type { WorkEntry } from "./entries.js";
import { foldJobs } from "./fold-jobs.js";
import { foldRequests } from "./fold-requests.js";
import type { HitTaken, Test, WorkEntryOf, WorkRecord } from "./record.js";
import { addHitToDamage, setUnrepairedHits } from "./cover-damage.js";

/**
 * Folds the entries of the Region whose id is `home` into a record. Returns null if no entry opens a work. Two tabs can
 * each allow a command that rules out the other's, so an entry that is invalid at its point in the journal is ignored.
 */
export function foldWork(home: string, entries: Stamped<WorkEntry>[]): WorkRecord | null {
  const start = entries.findLastIndex((entry) => entry.type === "open");
  const opening = entries[start];
  if (opening?.type !== "open") return null;
  const work = createWorkRecord(opening);
  const tests = new Map<string, Test>();
  const later = entries.slice(start + 1);
  const isUndone = createUndoneTest(later);
  for (const entry of later) {
    if (isUndone(entry)) continue;
    foldJobs(work, entry, tests);
    foldRequests(work, entry);
    foldSiege(work, entry);
    // A link that was made for another Region came with a pasted copy, and is ignored.
    if (entry.type !== "link" || entry.home === home) applyEntry(work, entry);
  }
  return work;
}

/** A work's entrance faces south until the GM turns it. */
const SOUTH = 90;

function createWorkRecord(opening: WorkEntryOf<"open">): WorkRecord {
  const { id, seq, plan, name, side, hidden, finished, repeatable, hazards = [], trapWeapon, walls = false } = opening;
  return {
    opened: id,
    repeatable,
    repeats: opening.repeats,
    name,
    side,
    hidden,
    tools: true,
    art: true,
    walls,
    entrance: opening.entrance ?? SOUTH,
    plan,
    built: finished ? plan : null,
    jobs: [{ plan, from: null, tests: [], struck: [], status: finished ? "finished" : "open" }],
    demolished: false,
    wear: [],
    ablatedHits: 0,
    hits: [],
    struckHits: new Set(),
    unrepaired: [],
    positions: new Map(),
    links: { storey: new Set(), stair: new Set(), hole: new Set(), escape: new Set() },
    ladderUp: false,
    breaches: [],
    breached: new Set(),
    hpLost: new Map(),
    actions: [],
    gate: "shut",
    hazards: new Map(
      hazards.map((hazard) => [hazard.id, { ...hazard, type: "hazard", seq, storey: null, state: "set" }]),
    ),
    trapWeapon,
    requests: new Map(),
  };
}

function applyEntry(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  switch (entry.type) {
    case "edit":
      Object.assign(work, entry.switches);
      break;
    case "trap-weapon":
      work.trapWeapon = entry.weapon;
      break;
    case "demolish":
      work.demolished = true;
      break;
    case "repair":
      Object.assign(work, { wear: [], ablatedHits: 0, unrepaired: [], breached: new Set(), hpLost: new Map() });
      break;
    case "position":
      if (entry.position === "observer") vacatePost(work);
      work.positions.set(entry.token, entry);
      break;
    case "hit":
      work.hits.push(entry);
      work.unrepaired.push(entry);
      if (!entry.unseen) addHitToDamage(work, entry);
      break;
    case "reveal-hits":
      setUnrepairedHits(
        work,
        work.unrepaired.map((hit) => (hit.who.token === entry.token ? { ...hit, unseen: undefined } : hit)),
      );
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
      if (isSuccess(entry.check)) work.breached.add(entry.wall);
      break;
    case "hazard":
      if (entry.replaces) work.hazards.delete(entry.replaces);
      work.hazards.set(entry.id, { ...entry, state: "set" });
      break;
    case "move":
      for (const { id, u, v } of entry.hazards) Object.assign(work.hazards.get(id) ?? {}, { u, v });
      break;
    case "notice-wire":
      Object.assign(work.hazards.get(entry.hazard) ?? {}, { state: entry.on ? "noticed" : "set" });
      break;
    case "lift":
      work.hazards.delete(entry.hazard);
  }
}

/** An observation post holds one observer, so the latest token to take the post displaces the previous one. */
function vacatePost({ positions }: WorkRecord): void {
  for (const [token, { position }] of positions) if (position === "observer") positions.delete(token);
}

function strikeHit(work: WorkRecord, id: string): void {
  const listOtherHits = (hits: HitTaken[]): HitTaken[] => hits.filter((hit) => hit.id !== id);
  work.hits = listOtherHits(work.hits);
  work.struckHits.add(id);
  setUnrepairedHits(work, listOtherHits(work.unrepaired));
}
