import * as v from "valibot";
import type { Stamped } from "./journal.js";
import { Id, StoredCheck } from "./values.js";

/** What players call someone whose name they may not know. */
export const Alias = v.picklist(["ally", "enemy", "someone"]);
export type Alias = v.InferOutput<typeof Alias>;

/** All who see the card, the GMs and the token's owners, or the GMs alone. */
export const SeenBy = v.picklist(["all", "owners", "gms"]);

/**
 * Who did something, as they were then: the token may be gone by the time that it is shown. Only one whose name was
 * kept from the players has an `alias`.
 */
export const Who = v.object({ token: v.nullable(Id), name: v.string(), hidden: v.boolean(), alias: v.optional(Alias) });
export type Who = v.InferOutput<typeof Who>;

export const AnswerEntry = v.object({
  type: v.literal("answer"),
  request: Id,
  who: Who,
  skill: v.string(),
  check: StoredCheck,
});
export type Answer = Stamped<v.InferOutput<typeof AnswerEntry>>;

export const CancelEntry = v.object({ type: v.literal("cancel"), request: Id });

/** A stored request for rolls: a call for tests, a grenade, a trap or a contest. */
export interface Request {
  id: string;
  /** The tokens whose roll is still wanted. None once it is resolved or cancelled. */
  waiting: string[];
  answers: Answer[];
  /** The id of the entry that cancelled it. */
  cancelledBy: string | null;
}

export const newRequest = (id: string, waiting: string[]): Request => ({ id, waiting, answers: [], cancelledBy: null });

/** Takes the answer if it is still wanted, and says whether it was. */
export function takeAnswer(request: Request, answer: Answer): boolean {
  if (!request.waiting.some((token) => token === answer.who.token)) return false;
  request.waiting = request.waiting.filter((token) => token !== answer.who.token);
  request.answers.push(answer);
  return true;
}

export function cancel(request: Request | undefined, by: { id: string }): void {
  if (!request?.waiting.length) return;
  request.waiting = [];
  request.cancelledBy = by.id;
}
