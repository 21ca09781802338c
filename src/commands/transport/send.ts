// This file is the sender's side of the transport, and the one way to change anything. An order goes from any client to
// the active GM's queue, and the answer comes back.
import * as v from "valibot";
import type * as Commands from "../all.js";
import { idOf } from "../../foundry/ids.js";
import { confirmCommandHasRun, hasCommandRun } from "../receipts.js";
import { Refusal, refuse, requireValidInput, Unanswered } from "../refusal.js";
import { type CommandName, createOrderHandler, executeOrder, findCreatedId } from "./execute.js";
import { CHANNEL, emitMessage, getEntryId, Order, SocketMessage, type Verdict } from "./messages.js";
import { trackNeededScene } from "./needed-scenes.js";
import { announceNewViewer, showNotice } from "./notices.js";

export type Args<Name extends CommandName> = v.InferInput<(typeof Commands)[Name]["args"]>;

const RESEND_AFTER_MS = 3000;
const MAX_ATTEMPTS = 5;

type Reply = Extract<SocketMessage, { type: "offer" | "answer" }>;

const replyListeners = new Set<(reply: Reply) => void>();

export function listenOnSocket(): void {
  const handleMessage = createOrderHandler();
  game.socket.on(CHANNEL, (received: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    const { success, output: message } = v.safeParse(SocketMessage, received, { abortEarly: true });
    if (!sender || !success) return;
    if (message.type === "offer" || message.type === "answer") {
      if (sender.isGM) for (const listener of replyListeners) listener(message);
      return;
    }
    if (message.type === "needed") trackNeededScene(message.scene);
    if (!game.user.isGM) return;
    if (message.type === "notice") showNotice(message.key, sender);
    else if (message.type === "viewing") announceNewViewer(message.scene);
    else handleMessage(message, sender);
  });
}

/**
 * Makes one attempt to deliver an order, and resolves to the verdict, or to "silence" if none comes in time. The id of
 * the GM's tab that is sent the order is added to `tabs`.
 */
function deliverOrder(order: Order, entryId: string, tabs: Set<string>): Promise<Verdict | "silence"> {
  if (game.user.isActiveGM) {
    tabs.add("this");
    return executeOrder(order, game.user);
  }
  return new Promise((resolve) => {
    let isOrderSent = false;
    const timer = setTimeout(() => {
      finishAttempt("silence");
    }, RESEND_AFTER_MS);
    function finishAttempt(verdict: Verdict | "silence"): void {
      clearTimeout(timer);
      replyListeners.delete(handleReply);
      resolve(verdict);
    }
    function handleReply(reply: Reply): void {
      if (reply.id !== entryId) return;
      if (reply.type === "answer") finishAttempt(reply.refusal);
      else if (!isOrderSent) {
        isOrderSent = true;
        tabs.add(reply.tab);
        emitMessage({ type: "order", tab: reply.tab, ...order });
      }
    }
    replyListeners.add(handleReply);
    emitMessage({ type: "hail", id: order.id });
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
  const order = requireValidInput(Order, JSON.parse(JSON.stringify({ id, name, scene: idOf(scene), args })));
  const entryId = getEntryId(game.user, id);
  const resultId = findCreatedId(order) ?? entryId;
  if (hasCommandRun(scene, entryId) && (await confirmCommandHasRun(scene, entryId))) return resultId;
  checkGmIsConnected();
  const tabs = new Set<string>();
  for (let tries = 0; tries < MAX_ATTEMPTS && game.users.activeGM; tries++) {
    const verdict = await deliverOrder(order, entryId, tabs);
    if (verdict === null || (await confirmCommandHasRun(scene, entryId))) return resultId;
    if (verdict === "silence") continue;
    // A refusal is not final if another tab was sent the order too, because that tab may still carry it out.
    if (tabs.size > 1) break;
    throw new Refusal(verdict.code, verdict.params, verdict.because);
  }
  throw new Unanswered(id);
}

/** Returns the id of the journal entry that the current user's command with this id writes. */
export const getOwnEntryId = (id: string): string => getEntryId(game.user, id);

export function checkGmIsConnected(): void {
  if (!game.users.activeGM) refuse("no-gm");
}
