// The active GM's side of a command: carries out orders one at a time, and answers them.
import { thisTab } from "../../foundry/tab.js";
import * as commands from "../all.js";
import { hasRun } from "../receipts.js";
import { asRefusal, refuse } from "../refusal.js";
import { emit, entryId, type Message, type Order, type Verdict } from "./messages.js";
import { enqueue } from "./queue.js";

export type CommandName = keyof typeof commands;

const REMEMBERED_ANSWERS = 2000;
const STAND_BACK_MS = 500;

/** The id of what an order makes, where that is not the id of its entry. */
export const madeBy = ({ name, args }: Order): string | undefined =>
  Object.hasOwn(commands, name) ? commands[name as CommandName].madeId(args) : undefined;

export const canOverrule = (name: CommandName): boolean => commands[name].overrulable;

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
      const { code, params, because } = asRefusal(error);
      return { code, params, because };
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
