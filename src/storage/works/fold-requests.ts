// This file applies a work's entries to its requests for rolls.
import { succeeds } from "../../rules/dice/checks.js";
import type { Stamped } from "../journal.js";
import { cancel, newRequest, takeAnswer, type Answer } from "../requests.js";
import type { WorkEntry } from "./entries.js";
import { requestsOfKind, type TrapRequest, type WorkRecord } from "./record.js";

export function foldRequests(work: WorkRecord, entry: Stamped<WorkEntry>): void {
  const { requests } = work;
  const { id } = entry;
  switch (entry.type) {
    case "call": {
      dropCalls(work);
      const tokens = entry.builders.map(({ token }) => token);
      requests.set(id, { ...entry, ...newRequest(id, tokens), kind: "call" });
      break;
    }
    case "grenade":
      requests.set(id, { ...entry, ...newRequest(id, entry.tokens), kind: "grenade" });
      break;
    case "trap":
      requests.set(id, { ...entry, ...newRequest(id, [entry.token]), kind: "trap" });
      break;
    case "decline": {
      const request = requests.get(entry.request);
      if (request) request.waiting = request.waiting.filter((token) => !entry.tokens.includes(token));
      break;
    }
    case "answer":
      takeRoll(work, entry);
      break;
    case "cancel":
      cancel(requests.get(entry.request), entry);
      break;
    case "lift":
      for (const test of requestsOfKind(work, "trap")) if (test.hazard === entry.hazard) cancel(test, entry);
      break;
    case "strike":
      if ("request" in entry) strikeTrapTest(work, entry.request);
  }
}

export function dropCalls(work: WorkRecord): void {
  for (const { id } of requestsOfKind(work, "call")) work.requests.delete(id);
}

export function answerCalls(work: WorkRecord, builder: string): void {
  for (const call of requestsOfKind(work, "call")) {
    const answeredTokens = call.builders.filter((called) => called.builder === builder).map(({ token }) => token);
    call.waiting = call.waiting.filter((token) => !answeredTokens.includes(token));
  }
}

function takeRoll(work: WorkRecord, entry: Answer): void {
  const request = work.requests.get(entry.request);
  if (!request || !takeAnswer(request, entry)) return;
  if (request.kind === "trap") settleTrap(work, request, entry);
  // A single success puts the grenade in the sump for everyone.
  else if (succeeds(entry.check)) request.waiting = [];
}

/**
 * Records whether the trap was noticed or set off, and cancels the other tokens' tests for it. If the token is stopped
 * at this trap, its tests for the traps further along its path are cancelled too.
 */
function settleTrap(work: WorkRecord, test: TrapRequest, answer: Answer): void {
  const trap = work.hazards.get(test.hazard);
  if (trap) trap.state = succeeds(answer.check) ? "noticed" : "spent";
  for (const other of requestsOfKind(work, "trap")) {
    const neverReached = !!test.stop && other.token === test.token && other.seq > test.seq;
    if (other.hazard === test.hazard || neverReached) cancel(other, answer);
  }
}

function strikeTrapTest({ requests, hazards }: WorkRecord, id: string): void {
  const test = requests.get(id);
  if (test?.kind !== "trap") return;
  requests.delete(id);
  const trap = hazards.get(test.hazard);
  if (trap && test.answers.length > 0) trap.state = "set";
}
