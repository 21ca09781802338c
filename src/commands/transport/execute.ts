// The active GM's side of a command: carries out orders one at a time, and answers them.
import { flagsOf } from "../../foundry/flags.js";
import { thisTab } from "../../foundry/tab.js";
import * as commands from "../all.js";
import { asRefusal, refuse } from "../refusal.js";
import { emit, entryId, type Message, type Order, type Verdict } from "./messages.js";
import { enqueue } from "./queue.js";

export type CommandName = keyof typeof commands;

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

/** Gives what answers the hails and orders that this tab hears. */
export function orderServer(): (message: Message, sender: User) => void {
  const tab = thisTab();
  /** So that a repeat of a refused order is refused too, although it could now succeed. */
  const answered = new Map<string, Promise<Verdict>>();
  /** The last order went to another tab of this GM. */
  let passedOver = false;

  function offer(id: string): void {
    // The tab that had the last order gets a head start, so that orders stay in one queue while it is there.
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
