// The GM's end of the road: carries out orders one at a time, and answers them.
import { flagsOf } from "../../foundry/flags.js";
import { enqueue } from "./queue.js";
import { thisTab } from "../../foundry/tab.js";
import type * as Commands from "../all.js";
import { emit, entryId, type Message, type Order, type Verdict } from "./messages.js";
import { asRefusal, refuse } from "../refusal.js";

export type CommandName = keyof typeof Commands;

const REMEMBERED_ANSWERS = 2000;
const STAND_BACK_MS = 500;

/** Whether any journal on the scene has an entry from this command. */
export function hasRun(scene: Scene, id: string): boolean {
  const { journal, sitreps } = flagsOf(scene);
  const journals = [
    journal,
    ...Object.values((sitreps ?? {}) as Record<string, unknown>),
    ...scene.regions.map((region) => flagsOf(region).work),
  ];
  return journals.some((stored) => (stored as { log?: Record<string, unknown> } | undefined)?.log?.[id] !== undefined);
}

export function execute({ id, name, scene: sceneId, args }: Order, user: User): Promise<Verdict> {
  const key = entryId(user, id);
  return enqueue(async () => {
    try {
      const commands = await import("../all.js");
      const scene = game.scenes.get(sceneId) ?? refuse("no-scene");
      if (!Object.hasOwn(commands, name)) refuse("no-command", { name });
      if (!hasRun(scene, key)) await commands[name as CommandName].run({ id: key, user, scene }, args);
      return null;
    } catch (error) {
      const scene = game.scenes.get(sceneId);
      // Its entry may be stored although a later step failed.
      if (scene && hasRun(scene, key)) return null;
      const { code, params } = asRefusal(error);
      return { code, params };
    }
  });
}

/** Opens this tab's desk, and returns what takes the hails and orders that it hears. */
export function openDesk(): (message: Message, sender: User) => void {
  const tab = thisTab();
  /** So that a repeat of a refused order is refused too, although it could now succeed. */
  const answered = new Map<string, Promise<Verdict>>();
  let passedOver = false;

  function offer(id: string): void {
    // Orders keep to one tab while it answers, and so to one queue.
    if (passedOver) setTimeout(emit, STAND_BACK_MS, { type: "offer", id, tab });
    else emit({ type: "offer", id, tab });
  }

  async function serve(order: Order, sender: User): Promise<void> {
    const key = entryId(sender, order.id);
    const verdict = answered.get(key) ?? execute(order, sender);
    answered.set(key, verdict);
    for (const oldest of answered.keys()) {
      if (answered.size <= REMEMBERED_ANSWERS) break;
      answered.delete(oldest);
    }
    emit({ type: "answer", id: key, refusal: await verdict });
  }

  return (message, sender) => {
    if (message.type === "hail" && game.user.isActiveGM) offer(entryId(sender, message.id));
    if (message.type !== "order") return;
    passedOver = message.tab !== tab && game.user.isActiveGM;
    if (message.tab === tab) void serve(message, sender);
  };
}
