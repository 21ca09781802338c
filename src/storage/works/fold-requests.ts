// This file applies a work's entries to its requests for rolls.
import { isSuccess } from "../../rules/dice/checks.js";
import type { Stamped } from "../journal.js";
import { createRequest, markRequestCancelled, recordAnswer, recordReroll } from "../requests.js";
import type { WorkEntry } from "./entries.js";
import { listRequestsOfKind, type TrapRequest, type WorkEntryOf, type WorkRecord } from "./record.js";

export function foldRequests(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  const { requests } = work;
  const { id } = entry;
  switch (entry.type) {
    case "call": {
      dropCalls(work);
      const tokens = entry.builders.map(({ token }) => token);
      requests.set(id, { ...entry, ...createRequest(id, tokens), kind: "call" });
      break;
    }
    case "grenade":
      requests.set(id, { ...entry, ...createRequest(id, entry.tokens), kind: "grenade" });
      break;
    case "trap":
      requests.set(id, { ...entry, ...createRequest(id, [entry.token]), kind: "trap" });
      break;
    case "decline": {
      const request = requests.get(entry.request);
      if (request) request.waiting = request.waiting.filter((token) => !entry.tokens.includes(token));
      break;
    }
    case "answer":
      applyAnswer(work, entry);
      break;
    case "reroll": {
      const request = requests.get(entry.request);
      if (request?.kind === "grenade" && recordReroll(request, entry) && isSuccess(entry.check)) request.waiting = [];
      break;
    }
    case "cancel":
      markRequestCancelled(requests.get(entry.request), entry);
      break;
    case "lift":
      for (const test of listRequestsOfKind(work, "trap"))
        if (test.hazard === entry.hazard) markRequestCancelled(test, entry);
      break;
    case "strike":
      if ("request" in entry) strikeTrapTest(work, entry.request);
  }
}

export function dropCalls(work: WorkRecord): void {
  for (const { id } of listRequestsOfKind(work, "call")) work.requests.delete(id);
}

export function answerCalls(work: WorkRecord, builder: string): void {
  for (const call of listRequestsOfKind(work, "call")) {
    const answeredTokens = call.builders.filter((called) => called.builder === builder).map(({ token }) => token);
    call.waiting = call.waiting.filter((token) => !answeredTokens.includes(token));
  }
}

function applyAnswer(work: WorkRecord, entry: WorkEntryOf<"answer">): void {
  const request = work.requests.get(entry.request);
  if (!request || !recordAnswer(request, entry)) return;
  if (request.kind === "trap") settleTrap(work, request, entry);
  // A single success puts the grenade in the sump for everyone.
  else if (isSuccess(entry.check)) request.waiting = [];
}

/**
 * Records whether the trap was noticed or set off, and cancels the other tokens' tests for it. If the token is stopped
 * at this trap, its tests for the traps further along its path are cancelled too.
 */
function settleTrap(work: WorkRecord, test: TrapRequest, answer: WorkEntryOf<"answer">): void {
  if (answer.explosion && !isSuccess(answer.check)) test.explosion = answer.explosion;
  const trap = work.hazards.get(test.hazard);
  if (trap) trap.state = isSuccess(answer.check) ? "noticed" : "spent";
  for (const other of listRequestsOfKind(work, "trap")) {
    const neverReached = !!test.stop && other.token === test.token && other.seq > test.seq;
    if (other.hazard === test.hazard || neverReached) markRequestCancelled(other, answer);
  }
}

function strikeTrapTest({ requests, hazards }: WorkRecord, id: string): void {
  const test = requests.get(id);
  if (test?.kind !== "trap") return;
  requests.delete(id);
  const trap = hazards.get(test.hazard);
  if (trap && test.answers.length > 0) trap.state = trap.foundBy ? "found" : "set";
}
