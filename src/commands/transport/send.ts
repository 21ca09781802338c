// The one road for changes: from any client to the active GM's queue, and the answer back.
import * as v from "valibot";
import { idOf } from "../../foundry/flags.js";
import { notify } from "../../foundry/i18n.js";
import type * as Commands from "../all.js";
import { needActiveGm } from "../works/why-not-test.js";
import { execute, hasRun, openDesk, type CommandName } from "./execute.js";
import { CHANNEL, emit, entryId, Message, Order, type Verdict } from "./messages.js";
import { needSound, Refusal, refuse, Unanswered } from "../refusal.js";

export type { CommandName };
export type Args<Name extends CommandName> = v.InferInput<(typeof Commands)[Name]["args"]>;

const RESEND_AFTER_MS = 3000;
const TRIES = 5;

type Reply = Extract<Message, { type: "offer" | "answer" }>;

const waiting = new Set<(reply: Reply) => void>();
const noticed = new Set<string>();

function showNotice(text: string, sender?: User): void {
  if (!noticed.has(text)) notify("warn", sender ? `${sender.name}: ${text}` : text);
  noticed.add(text);
}

/** Warns the GMs of something, once each. */
export function tellGm(text: string): void {
  if (game.user.isGM) showNotice(text);
  else emit({ type: "notice", text });
}

export function listen(): void {
  const desk = openDesk();
  game.socket.on(CHANNEL, (heard: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    const { success, output: message } = v.safeParse(Message, heard, { abortEarly: true });
    if (!sender || !success) return;
    if (message.type === "offer" || message.type === "answer") {
      if (sender.isGM) for (const take of waiting) take(message);
    } else if (!game.user.isGM) return;
    else if (message.type === "notice") showNotice(message.text, sender);
    else desk(message, sender);
  });
}

/** One try, which notes the tab that it goes to in `tabs`. Undefined if no answer comes in time. */
function ask(order: Order, key: string, tabs: Set<string>): Promise<Verdict | undefined> {
  if (game.user.isActiveGM) {
    tabs.add("this");
    return execute(order, game.user);
  }
  return new Promise((resolve) => {
    let given = false;
    const timer = setTimeout(end, RESEND_AFTER_MS);
    function end(verdict?: Verdict): void {
      clearTimeout(timer);
      waiting.delete(take);
      resolve(verdict);
    }
    function take(reply: Reply): void {
      if (reply.id !== key) return;
      if (reply.type === "answer") end(reply.refusal);
      else if (!given) {
        given = true;
        tabs.add(reply.tab);
        emit({ type: "order", tab: reply.tab, ...order });
      }
    }
    waiting.add(take);
    emit({ type: "hail", id: order.id });
  });
}

/** Has the active GM carry out a command, and resolves to the id of the entry that it wrote. Rejects with a Refusal. */
export async function send<Name extends CommandName>(
  scene: Scene,
  name: Name,
  args: Args<Name>,
  id: string = foundry.utils.randomID(),
): Promise<string> {
  if (!(scene instanceof Scene)) refuse("no-scene");
  // The GM's own orders lose their `undefined`s as those on the socket do.
  const order = needSound(Order, JSON.parse(JSON.stringify({ id, name, scene: idOf(scene), args })));
  const key = entryId(game.user, id);
  if (hasRun(scene, key)) return key;
  needActiveGm();
  const tabs = new Set<string>();
  for (let tries = 0; tries < TRIES && game.users.activeGM; tries++) {
    const verdict = await ask(order, key, tabs);
    if (verdict === null || hasRun(scene, key)) return key;
    // A refusal is not the last word while another tab holds the order too.
    if (verdict && tabs.size > 1) break;
    if (verdict) throw new Refusal(verdict.code, verdict.params);
  }
  throw new Unanswered(id);
}

/** The id of the entry that this user's command `id` writes. */
export const entryIdOf = (id: string): string => entryId(game.user, id);
