// The one road for changes: from any client to the active GM's queue, and the answer back.
import * as v from "valibot";
import { Id } from "../records/values.js";
import { flagsOf, idOf, stableId } from "../world/documents.js";
import { MODULE_ID } from "../world/module.js";
import { enqueue } from "../world/queue.js";
import { notify } from "../world/text.js";
import type * as Commands from "./all.js";
import { needActiveGm } from "./checks.js";
import { asRefusal, Refusal, refuse, Unanswered } from "./refusal.js";

export type CommandName = keyof typeof Commands;
export type Args<Name extends CommandName> = v.InferInput<(typeof Commands)[Name]["args"]>;

const CHANNEL = `module.${MODULE_ID}`;
const RESEND_AFTER_MS = 3000;
const TRIES = 5;
const REMEMBERED_ANSWERS = 2000;

const Order = v.object({ type: v.literal("order"), id: Id, name: v.string(), scene: v.string(), args: v.unknown() });
const Answer = v.object({
  type: v.literal("answer"),
  id: Id,
  refusal: v.nullable(v.object({ code: v.string(), params: v.record(v.string(), v.union([v.string(), v.number()])) })),
});
const Notice = v.object({ type: v.literal("notice"), text: v.pipe(v.string(), v.maxLength(500)) });
const Message = v.variant("type", [Order, Answer, Notice]);
type Order = v.InferOutput<typeof Order>;
type Verdict = v.InferOutput<typeof Answer>["refusal"];

/** A player's ids are made their own, so that they cannot use up another's. GMs share theirs, to react to an event once. */
const entryId = (user: User, id: string): string => (user.isGM ? id : stableId(idOf(user), id));

/** Whether any journal on the scene has an entry from this command. */
function hasRun(scene: Scene, id: string): boolean {
  const { journal, sitreps } = flagsOf(scene);
  const journals = [journal, ...Object.values(sitreps ?? {}), ...scene.regions.map((region) => flagsOf(region).work)];
  return journals.some((stored) => (stored as { log?: Record<string, unknown> } | undefined)?.log?.[id] !== undefined);
}

function execute({ id, name, scene: sceneId, args }: Order, user: User): Promise<Verdict> {
  return enqueue(async () => {
    try {
      const commands = await import("./all.js");
      const scene = game.scenes.get(sceneId) ?? refuse("no-scene");
      if (!Object.hasOwn(commands, name)) refuse("no-command", { name });
      const context = { id: entryId(user, id), user, scene };
      if (!hasRun(scene, context.id)) await commands[name as CommandName].run(context, args);
      return null;
    } catch (error) {
      const scene = game.scenes.get(sceneId);
      // The GM's other tab may have done it meanwhile.
      if (scene && hasRun(scene, entryId(user, id))) return null;
      const { code, params } = asRefusal(error);
      return { code, params };
    }
  });
}

/** So that a repeat of a refused order is refused too, although it could now succeed. */
const answered = new Map<string, Promise<Verdict>>();
const waiting = new Map<string, (verdict: Verdict) => void>();
const noticed = new Set<string>();

async function serve(order: Order, sender: User): Promise<void> {
  const key = entryId(sender, order.id);
  const verdict = answered.get(key) ?? execute(order, sender);
  answered.set(key, verdict);
  for (const oldest of answered.keys()) {
    if (answered.size <= REMEMBERED_ANSWERS) break;
    answered.delete(oldest);
  }
  game.socket.emit(CHANNEL, { type: "answer", id: key, refusal: await verdict });
}

function showNotice(text: string): void {
  if (!noticed.has(text)) notify("warn", text);
  noticed.add(text);
}

/** Warns the GMs of something, once each. */
export function tellGm(text: string): void {
  if (game.user.isGM) showNotice(text);
  else game.socket.emit(CHANNEL, { type: "notice", text });
}

export function listen(): void {
  // The sender's id comes from the server. Nothing in a message says who sent it.
  game.socket.on(CHANNEL, (message: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    if (!sender || !v.is(Message, message)) return;
    if (message.type === "order" && game.user.isActiveGM) void serve(message, sender);
    if (message.type === "answer" && sender.isGM) waiting.get(message.id)?.(message.refusal);
    if (message.type === "notice" && game.user.isGM) showNotice(`${sender.name}: ${message.text}`);
  });
}

/** Undefined if no answer comes in time. */
function ask(order: Order, key: string): Promise<Verdict | undefined> {
  if (game.user.isActiveGM) return execute(order, game.user);
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, RESEND_AFTER_MS, undefined);
    waiting.set(key, (verdict) => {
      clearTimeout(timer);
      resolve(verdict);
    });
    game.socket.emit(CHANNEL, order);
  });
}

/** Has the active GM carry out a command, and resolves to the id of the entry that it wrote. Rejects with a Refusal. */
export async function send<Name extends CommandName>(
  scene: Scene,
  name: Name,
  args: Args<Name>,
  id: string = foundry.utils.randomID(),
): Promise<string> {
  if (!v.is(Id, id)) refuse("bad-argument", { field: "id" });
  const key = entryId(game.user, id);
  if (hasRun(scene, key)) return key;
  needActiveGm();
  // The GM's own orders lose their `undefined`s as those on the socket do.
  const order = JSON.parse(JSON.stringify({ type: "order", id, name, scene: idOf(scene), args })) as Order;
  for (let tries = 0; tries < TRIES && game.users.activeGM; tries++) {
    const verdict = await ask(order, key);
    waiting.delete(key);
    if (verdict === null || hasRun(scene, key)) return key;
    if (verdict) throw new Refusal(verdict.code, verdict.params);
  }
  throw new Unanswered(id);
}

/** The id of the entry that this user's command `id` writes. */
export const entryIdOf = (id: string): string => entryId(game.user, id);
