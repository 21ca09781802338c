// This file is the active GM's side of the transport. The GM's client carries out orders one at a time and answers
// them.
import * as commands from "../all.js";
import { getTabId } from "../../foundry/tab.js";
import type { CommandContext } from "../command.js";
import { Overtaken } from "../races.js";
import { confirmCommandHasRun, hasCommandRun } from "../receipts.js";
import { refuse, toRefusal } from "../refusal.js";
import { emitMessage, getEntryId, type Order, type SocketMessage, type Verdict } from "./messages.js";
import { announceSceneNeeded } from "./needed-scenes.js";
import { enqueue } from "./queue.js";

export type CommandName = keyof typeof commands;

const MAX_CACHED_VERDICTS = 2000;
const OFFER_DELAY_MS = 500;

/** A command that other tabs keep overtaking is refused after this many runs. */
const MAX_RUNS = 4;

/** Returns the id of what an order creates, if that differs from the id of its journal entry. */
export const findCreatedId = ({ name, args }: Order): string | undefined =>
  Object.hasOwn(commands, name) ? commands[name as CommandName].findCreatedId(args) : undefined;

export const canOverrule = (name: CommandName): boolean => commands[name].overrulable;

/** Runs a command unless it has run already. If another tab overtakes it, the command is checked and run again. */
async function runOnce(name: CommandName, context: CommandContext, args: unknown): Promise<void> {
  for (let runs = 0; runs < MAX_RUNS; runs++) {
    try {
      const { scene, id } = context;
      if (!hasCommandRun(scene, id) || !(await confirmCommandHasRun(scene, id)))
        await commands[name].run(context, args);
      return;
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  }
  refuse("overtaken");
}

export function executeOrder({ id, name, scene: sceneId, args }: Order, user: User): Promise<Verdict> {
  const entryId = getEntryId(user, id);
  // Tracking the scene queues its upkeep, so the command finds whatever an interrupted GM left there completed.
  const neededScene = game.scenes.get(sceneId);
  if (neededScene) announceSceneNeeded(neededScene);
  return enqueue(async () => {
    try {
      const scene = game.scenes.get(sceneId) ?? refuse("no-scene");
      if (!Object.hasOwn(commands, name)) refuse("no-command", { name });
      await runOnce(name as CommandName, { id: entryId, user, scene }, args);
      return null;
    } catch (error) {
      const scene = game.scenes.get(sceneId);
      // The command's entry may have been stored although a later step failed, and then the command counts as carried
      // out.
      if (scene && (await confirmCommandHasRun(scene, entryId))) return null;
      const { code, params, because } = toRefusal(error);
      return { code, params, because };
    }
  });
}

/** Creates the handler for the "hail" and "order" messages that this tab receives. */
export function createOrderHandler(): (message: SocketMessage, sender: User) => void {
  const tab = getTabId();
  /**
   * Verdicts are cached by scene and entry id, so that a repeat of a refused order is refused too, even if it could
   * succeed by then.
   */
  const verdicts = new Map<string, Promise<Verdict>>();
  /** This is true if the last order went to another tab of this GM. */
  let lastOrderWentElsewhere = false;

  function offerThisTab(id: string): void {
    // The tab that had the last order gets a head start, so that orders stay in one queue while that tab is open.
    if (lastOrderWentElsewhere) setTimeout(emitMessage, OFFER_DELAY_MS, { type: "offer", id, tab });
    else emitMessage({ type: "offer", id, tab });
  }

  async function answerOrder(order: Order, sender: User): Promise<void> {
    const id = getEntryId(sender, order.id);
    const key = order.scene + id;
    const verdict = verdicts.get(key) ?? executeOrder(order, sender);
    verdicts.set(key, verdict);
    for (const oldest of verdicts.keys()) {
      if (verdicts.size <= MAX_CACHED_VERDICTS) break;
      verdicts.delete(oldest);
    }
    emitMessage({ type: "answer", id, refusal: await verdict });
  }

  return (message, sender) => {
    if (message.type === "hail" && game.user.isActiveGM) offerThisTab(getEntryId(sender, message.id));
    if (message.type !== "order") return;
    lastOrderWentElsewhere = message.tab !== tab && game.user.isActiveGM;
    if (message.tab === tab) void answerOrder(message, sender);
  };
}
