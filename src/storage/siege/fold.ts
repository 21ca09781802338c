// This file applies the actions of attackers and defenders to a work's record.
import { isSuccess } from "../../rules/dice/checks.js";
import { isWall } from "../../rules/works/plan.js";
import type { Stamped } from "../journal.js";
import { createRequest, type Who } from "../requests.js";
import type { WorkEntry } from "../works/entries.js";
import type { Hazard, WorkEntryOf, WorkRecord } from "../works/record.js";
import { setUnrepairedHits } from "../works/cover-damage.js";
import { findStrength, getBreakableKind, getHp, toBreachedWall } from "./hit-points.js";

/**
 * Returns a test for whether an entry is an action that was undone. Such an entry is skipped, so that the actions after
 * it come out as if it had never happened. A failed attempt to clear a trap is also undone along with its blast.
 */
export function createUndoneTest(entries: Stamped<WorkEntry>[]): (entry: Stamped<WorkEntry>) => boolean {
  const undone = new Set<string>();
  const struckRequests = new Set<string>();
  for (const entry of entries) {
    if (entry.type === "undo-action") undone.add(entry.action);
    if (entry.type === "strike" && "request" in entry) struckRequests.add(entry.request);
  }
  return ({ id, type }) => undone.has(id) || (type === "clear" && struckRequests.has(id));
}

export function foldSiege(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  switch (entry.type) {
    case "blow":
    case "cut":
    case "mend":
      applyToTarget(work, entry);
      work.actions.push({ ...entry, hpLeft: getHp(work, entry.target) });
      break;
    case "clear":
      applyClearing(work, entry);
      work.actions.push(entry);
      break;
    case "charge":
    case "climb":
      work.actions.push(entry);
      break;
    case "find":
      markFound(work.hazards.get(entry.hazard), entry.who);
      break;
    case "gate":
      work.gate = entry.state;
  }
}

/** A later finder replaces a hidden one, because players know only of what a visible token has found. */
function markFound(trap: Hazard | undefined, who: Who): void {
  if (trap?.state === "set") trap.state = "found";
  if (trap && (!trap.foundBy || trap.foundBy.hidden)) trap.foundBy = who;
}

function setHp(work: WorkRecord, key: string, hp: number): void {
  const maxHp = findStrength(work, key)?.maxHp ?? 0;
  if (hp >= maxHp) work.hpLost.delete(key);
  else work.hpLost.set(key, maxHp - Math.max(0, hp));
  if (getBreakableKind(work, key) === "barricade") work.breached[hp > 0 ? "delete" : "add"](toBreachedWall(key));
}

function applyToTarget(work: WorkRecord, entry: WorkEntryOf<"blow" | "cut" | "mend">): void {
  const { target } = entry;
  const hp = getHp(work, target);
  if (entry.type === "blow") {
    if (hp > 0) setHp(work, target, hp - entry.lost);
    return;
  }
  if (!isSuccess(entry.check)) return;
  setHp(work, target, entry.type === "cut" ? 0 : hp + entry.mended);
  // Ruling: mending a section of a wall also clears its wear, because a section that was worn away could otherwise
  // never stand again.
  if (entry.type === "mend" && isWall(work.plan))
    setUnrepairedHits(
      work,
      work.unrepaired.filter(({ place }) => String(place) !== target),
    );
}

/** A failed attempt is recorded as a trap's test too, so that the trap goes off as it does under someone's foot. */
function applyClearing(work: WorkRecord, entry: WorkEntryOf<"clear">): void {
  const { id, seq, who, skill, check, hazard, explosion } = entry;
  const trap = work.hazards.get(hazard);
  if (!trap) return;
  if (isSuccess(check)) {
    Object.assign(trap, { state: "cleared", clearedBy: who });
    return;
  }
  trap.state = "spent";
  work.requests.set(id, {
    ...createRequest(id, []),
    ...{ type: "trap", kind: "trap", seq, hazard, token: who.token ?? "", explosion },
    answers: [{ type: "answer", id, seq, request: id, who, skill, check }],
  });
}
