// This file is the active GM's side of the transport. The GM's client carries out orders one at a time and answers
// them.
import { thisTab } from "../../foundry/tab.js";
import * as commands from "../all.js";
import { hasRun } from "../receipts.js";
import { asRefusal, refuse } from "../refusal.js";
import { emit, entryId, type Message, type Order, type Verdict } from "./messages.js";
import { enqueue } from "./queue.js";

export type CommandName = keyof typeof commands;

const REMEMBERED_ANSWERS = 2000;
const STAND_BACK_MS = 500;

/** Returns the id of what an order creates, if that differs from the id of its journal entry. */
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
      // The command's entry may have been stored although a later step failed, and then the command counts as carried
      // out.
      if (scene && hasRun(scene, key)) return null;
      const { code, params, because } = asRefusal(error);
      return { code, params, because };
    }
  });
}

/** Creates the handler for the "hail" and "order" messages that this tab receives. */
export function orderServer(): (message: Message, sender: User) => void {
  const tab = thisTab();
  /**
   * Verdicts are cached by entry id, so that a repeat of a refused order is refused too, even if it could succeed by
   * then.
   */
  const verdicts = new Map<string, Promise<Verdict>>();
  /** This is true if the last order went to another tab of this GM. */
  let lastOrderWentElsewhere = false;

  function offerThisTab(id: string): void {
    // The tab that had the last order gets a head start, so that orders stay in one queue while that tab is open.
    if (lastOrderWentElsewhere) setTimeout(emit, STAND_BACK_MS, { type: "offer", id, tab });
    else emit({ type: "offer", id, tab });
  }

  async function answerOrder(order: Order, sender: User): Promise<void> {
    const key = entryId(sender, order.id);
    const verdict = verdicts.get(key) ?? execute(order, sender);
    verdicts.set(key, verdict);
    for (const oldest of verdicts.keys()) {
      if (verdicts.size <= REMEMBERED_ANSWERS) break;
      verdicts.delete(oldest);
    }
    emit({ type: "answer", id: key, refusal: await verdict });
  }

  return (message, sender) => {
    if (message.type === "hail" && game.user.isActiveGM) offerThisTab(entryId(sender, message.id));
    if (message.type !== "order") return;
    lastOrderWentElsewhere = message.tab !== tab && game.user.isActiveGM;
    if (message.tab === tab) void answerOrder(message, sender);
  };
}
