// This file is the sender's side of the transport, and the one way to change anything. An order goes from any client to
// the active GM's queue, and the answer comes back.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import type * as Commands from "../all.js";
import { hasRun } from "../receipts.js";
import { needSound, Refusal, refuse, Unanswered } from "../refusal.js";
import { execute, madeBy, orderServer, type CommandName } from "./execute.js";
import { CHANNEL, emit, entryId, Message, Order, type Verdict } from "./messages.js";
import { showNotice } from "./notices.js";

export type Args<Name extends CommandName> = v.InferInput<(typeof Commands)[Name]["args"]>;

const RESEND_AFTER_MS = 3000;
const TRIES = 5;

type Reply = Extract<Message, { type: "offer" | "answer" }>;

const waiting = new Set<(reply: Reply) => void>();

export function listenOnSocket(): void {
  const handleMessage = orderServer();
  game.socket.on(CHANNEL, (received: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    const { success, output: message } = v.safeParse(Message, received, { abortEarly: true });
    if (!sender || !success) return;
    if (message.type === "offer" || message.type === "answer") {
      if (sender.isGM) for (const listener of waiting) listener(message);
      return;
    }
    if (!game.user.isGM) return;
    if (message.type === "notice") showNotice(message.key, sender);
    else handleMessage(message, sender);
  });
}

/**
 * Makes one attempt to deliver an order, and resolves to the verdict, or to "silence" if none comes in time. The id of
 * the GM's tab that is sent the order is added to `tabs`.
 */
function deliver(order: Order, key: string, tabs: Set<string>): Promise<Verdict | "silence"> {
  if (game.user.isActiveGM) {
    tabs.add("this");
    return execute(order, game.user);
  }
  return new Promise((resolve) => {
    let isOrderSent = false;
    const timer = setTimeout(() => {
      finishAttempt("silence");
    }, RESEND_AFTER_MS);
    function finishAttempt(verdict: Verdict | "silence"): void {
      clearTimeout(timer);
      waiting.delete(handleReply);
      resolve(verdict);
    }
    function handleReply(reply: Reply): void {
      if (reply.id !== key) return;
      if (reply.type === "answer") finishAttempt(reply.refusal);
      else if (!isOrderSent) {
        isOrderSent = true;
        tabs.add(reply.tab);
        emit({ type: "order", tab: reply.tab, ...order });
      }
    }
    waiting.add(handleReply);
    emit({ type: "hail", id: order.id });
  });
}

/**
 * Asks the active GM's client to carry out a command. Resolves to the id of what the command created or recorded, or
 * rejects with a Refusal.
 */
export async function send<Name extends CommandName>(
  scene: Scene,
  name: Name,
  args: Args<Name>,
  id: string = foundry.utils.randomID(),
): Promise<string> {
  if (!(scene instanceof Scene)) refuse("no-scene");
  // The order passes through JSON, as it would on the socket, so that a GM's own orders are read just as a player's
  // are.
  const order = needSound(Order, JSON.parse(JSON.stringify({ id, name, scene: idOf(scene), args })));
  const key = entryId(game.user, id);
  const resultId = madeBy(order) ?? key;
  if (hasRun(scene, key)) return resultId;
  needActiveGm();
  const tabs = new Set<string>();
  for (let tries = 0; tries < TRIES && game.users.activeGM; tries++) {
    const verdict = await deliver(order, key, tabs);
    if (verdict === null || hasRun(scene, key)) return resultId;
    if (verdict === "silence") continue;
    // A refusal is not final if another tab was sent the order too, because that tab may still carry it out.
    if (tabs.size > 1) break;
    throw new Refusal(verdict.code, verdict.params, verdict.because);
  }
  throw new Unanswered(id);
}

/** Returns the id of the journal entry that the current user's command with this id writes. */
export const entryIdOf = (id: string): string => entryId(game.user, id);

export function needActiveGm(): void {
  if (!game.users.activeGM) refuse("no-gm");
}
