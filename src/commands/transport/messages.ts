// This file defines the messages on the module's socket. No message names its sender, because the server supplies that.
import * as v from "valibot";
import type { Key } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { MODULE_ID } from "../../foundry/module.js";
import { Id } from "../../storage/values.js";
import { Name } from "../arguments.js";
import type { RefusalCode } from "../refusal.js";

export const CHANNEL = `module.${MODULE_ID}`;

/** An order is one sending of a command: its id, the command's name, the scene's id and the arguments. */
export const Order = v.object({ id: Id, name: Name, scene: Id, args: v.optional(v.unknown(), {}) });
export type Order = v.InferOutput<typeof Order>;

const SentReason = v.object({
  code: v.custom<RefusalCode>((code) => typeof code === "string"),
  params: v.record(v.string(), v.union([v.string(), v.number()])),
});

const Verdict = v.nullable(v.object({ ...SentReason.entries, because: v.optional(SentReason) }));
/** A verdict is the reason why an order was refused, or null if the order was carried out. */
export type Verdict = v.InferOutput<typeof Verdict>;

/**
 * A sender first emits a "hail", and every tab of the active GM replies with an "offer". The sender then addresses its
 * "order" to just one of those tabs, so that one tab cannot refuse what another carries out. That tab sends the
 * "answer".
 */
export const SocketMessage = v.variant("type", [
  v.object({ type: v.literal("hail"), id: Id }),
  v.object({ type: v.literal("offer"), id: Id, tab: Id }),
  v.object({ type: v.literal("order"), tab: Id, ...Order.entries }),
  v.object({ type: v.literal("answer"), id: Id, refusal: Verdict }),
  // Foundry calls no hook on the GM's client when a player is pulled to a scene, so the player's client says so.
  v.object({ type: v.literal("viewing"), scene: Id }),
  v.object({ type: v.literal("needed"), scene: Id }),
  v.object({
    type: v.literal("notice"),
    key: v.custom<Key>((key) => typeof key === "string" && game.i18n.has(`DIGIN.${key}`)),
  }),
]);
export type SocketMessage = v.InferOutput<typeof SocketMessage>;

export function emitMessage(message: SocketMessage): void {
  game.socket.emit(CHANNEL, message);
}

/**
 * Returns the id that a command's journal entry is stored under. A player's command id is hashed with their user id, so
 * that they cannot use up another user's id. GMs share their ids, so that two GMs who react to the same event record it
 * only once.
 */
export const getEntryId = (user: User, id: string): string => (user.isGM ? id : computeStableId(idOf(user), id));
