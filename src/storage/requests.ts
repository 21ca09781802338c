import * as v from "valibot";
import type { Stamped } from "./journal.js";
import { Id, StoredCheck } from "./values.js";

/** An alias is what players are shown in place of a name that they may not know. */
export const Alias = v.picklist(["ally", "enemy", "someone"]);
export type Alias = v.InferOutput<typeof Alias>;

/** This value says who may see a part of a card: all its readers, the GMs and the token's owners, or the GMs alone. */
export const SeenBy = v.picklist(["all", "owners", "gms"]);

/** The dice of a roll that was not public are seen by the GMs and by the players whose ids are listed. */
export const DiceSeenBy = v.union([SeenBy, v.array(Id)]);

/**
 * This value records who did something, as they were at the time, because the token may be gone when the entry is
 * shown. `alias` is present only if the name was hidden from the players, and `secret` only if the token had the Secret
 * disposition.
 */
export const Who = v.object({
  token: v.nullable(Id),
  name: v.string(),
  hidden: v.boolean(),
  alias: v.optional(Alias),
  secret: v.optional(v.literal(true)),
});
export type Who = v.InferOutput<typeof Who>;

export const AnswerEntry = v.object({
  type: v.literal("answer"),
  request: Id,
  who: Who,
  skill: v.string(),
  check: StoredCheck,
});
/** `rerolledBy` is the id of the entry that last replaced the check. */
export type Answer = Stamped<v.InferOutput<typeof AnswerEntry>> & { rerolledBy?: string };

/** A re-roll replaces the check of the answer whose entry has the id `answer`. */
export const RerollEntry = v.object({ type: v.literal("reroll"), request: Id, answer: Id, check: StoredCheck });
export type Reroll = Stamped<v.InferOutput<typeof RerollEntry>>;

export const CancelEntry = v.object({ type: v.literal("cancel"), request: Id });

/** A request asks for rolls. It is a call for tests, or the rolls for a grenade, a trap or a contest. */
export interface Request {
  id: string;
  /** These tokens still have to roll. The list is empty once the request is resolved or cancelled. */
  waiting: string[];
  answers: Answer[];
  /** This is the id of the entry that cancelled the request, or null if none did. */
  cancelledBy: string | null;
}

export const createRequest = (id: string, waiting: string[]): Request => ({
  id,
  waiting,
  answers: [],
  cancelledBy: null,
});

/** Records the answer if the request is still waiting for that token, and returns true if it was recorded. */
export function recordAnswer(request: Request, answer: Answer): boolean {
  if (!request.waiting.some((token) => token === answer.who.token)) return false;
  request.waiting = request.waiting.filter((token) => token !== answer.who.token);
  request.answers.push(answer);
  return true;
}

/** Replaces the check of an answer, and returns true if the request has that answer. */
export function recordReroll(request: Request, { id: rerolledBy, answer: id, check }: Reroll): boolean {
  request.answers = request.answers.map((answer) => (answer.id === id ? { ...answer, check, rerolledBy } : answer));
  return request.answers.some((answer) => answer.id === id);
}

export function markRequestCancelled(request: Request | undefined, entry: { id: string }): void {
  if (!request?.waiting.length) return;
  request.waiting = [];
  request.cancelledBy = entry.id;
}
