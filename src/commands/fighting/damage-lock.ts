// A game system reads a sheet and then writes it, so two GM tabs that applied damage at once would overwrite each
// other's. Foundry has no lock, but it puts all writes in one order. So each tab adds a ticket to a flag on the scene,
// and waits until the tickets that were there before its own are gone.
import { buildRawFlagData, readFlag, readRawFlags, updateDocument, writeFlags } from "../../foundry/flags.js";
import { getTabId } from "../../foundry/tab.js";
import { buildKeyDeletion } from "../../foundry/versions.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { canApplyDamage } from "../../systems/sheet-damage.js";
import { refuse } from "../refusal.js";
import { listUnrecordedReceipts, recordStepsFromReceipts } from "./sheet-receipts.js";

/** A ticket's tab is presumed to be closed after this long without a write to a sheet or to the lock. */
export const ABANDONED_AFTER_MS = 4000;

const readTickets = (scene: Scene): [ticket: string, tab: string][] =>
  Object.entries(readFlag(scene, "damageLock") ?? {});

export const listLockTickets = (scene: Scene): string[] => readTickets(scene).map(([ticket]) => ticket);

/** Returns false if another tab has removed this tab's ticket after a timeout, and has gone ahead. */
export const hasLockTicket = (scene: Scene): boolean => readTickets(scene).some(([, tab]) => tab === getTabId());

function listTicketsBefore(scene: Scene, ticket: string): [ticket: string, tab: string][] {
  const tickets = readTickets(scene);
  const position = tickets.findIndex(([other]) => other === ticket);
  return position < 0 ? [] : tickets.slice(0, position);
}

/** Resolves to true as soon as a sheet or the lock is written, or to false if neither is within the time. */
async function waitForProgress(ms: number): Promise<boolean> {
  let report: (hasProgressed: boolean) => void = () => undefined;
  const reported = new Promise<boolean>((resolve) => (report = resolve));
  const timer = setTimeout(report, ms, false);
  const actorHook = Hooks.on("updateActor", () => {
    report(true);
  });
  const sceneHook = Hooks.on("updateScene", (_scene, changed: object) => {
    if (readRawFlags(changed).damageLock) report(true);
  });
  const hasProgressed = await reported;
  clearTimeout(timer);
  Hooks.off("updateActor", actorHook);
  Hooks.off("updateScene", sceneHook);
  return hasProgressed;
}

/**
 * Waits for the other tabs' earlier tickets. Each ticket adds to the time limit, so that the tabs behind an abandoned
 * one still go one at a time.
 */
async function waitForTurn(scene: Scene, ticket: string): Promise<void> {
  const countAhead = (): number => listTicketsBefore(scene, ticket).filter(([, tab]) => tab !== getTabId()).length;
  let hasProgressed = true;
  while (hasProgressed && countAhead() > 0) hasProgressed = await waitForProgress(countAhead() * ABANDONED_AFTER_MS);
}

async function removeTickets(scene: Scene, tickets: string[]): Promise<void> {
  if (tickets.length > 0) await updateDocument(scene, buildRawFlagData({ damageLock: buildKeyDeletion(...tickets) }));
}

/**
 * Runs an action while no other tab does so on this scene. The steps that an interrupted tab left unrecorded are
 * recorded first, so that the action knows of every change to a sheet.
 */
export async function withDamageLock(scene: Scene, action: () => Promise<void>): Promise<void> {
  const ticket = foundry.utils.randomID();
  if (!(await writeFlags(scene, { damageLock: { [ticket]: getTabId() } }))) refuse("vetoed");
  try {
    await waitForTurn(scene, ticket);
    await removeTickets(
      scene,
      listTicketsBefore(scene, ticket).map(([abandoned]) => abandoned),
    );
    await recordStepsFromReceipts(scene);
    await action();
  } finally {
    // The ticket stays while a step is unrecorded, so that upkeep finds the ticket abandoned and records the step.
    if (listUnrecordedReceipts(scene).length === 0) await removeTickets(scene, [ticket]).catch(console.warn);
  }
}

/** Runs an action that may undo damage. No lock is taken in a world in which no sheet can have been changed. */
export function withDamageLockIfNeeded(scene: Scene, action: () => Promise<void>): Promise<void> {
  return canApplyDamage() || getSceneRecord(scene).sheetLedgers.size > 0 ? withDamageLock(scene, action) : action();
}
