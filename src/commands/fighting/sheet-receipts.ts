// A sheet and the scene's journal cannot be changed in one write. Each change to a sheet therefore carries a receipt,
// from which this file completes the journal if the GM's tab closed in between.
import { type FlagUpdates, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { hasFlagsOnOwnActor } from "../../foundry/tokens.js";
import { groupBy } from "../../rules/group-by.js";
import { findAppliedStep } from "../../state/fighting/blast-damage.js";
import { addSceneEntry, getSceneRecord, readSceneJournal } from "../../state/scene-journal.js";
import { SceneEntry } from "../../storage/scene-entries.js";
import {
  type ApplyStep,
  type DamageReceipt,
  getNextStepNumber,
  type SheetsEntry,
  type SheetStep,
} from "../../storage/sheet-steps.js";
import { findFollowUp } from "../../systems/sheet-damage.js";
import { refuse, requireValidInput } from "../refusal.js";

/** Returns whether the receipt's step is the next one for the scene's journal, which therefore lacks it. */
const isUnrecorded = (scene: Scene, { source, step }: DamageReceipt): boolean =>
  step.number === getNextStepNumber(getSceneRecord(scene).sheetLedgers.get(source), step.token);

/**
 * Returns the flags that store a step's receipt. An actor keeps one receipt for each scene, and any that are still
 * unrecorded for its other tokens.
 */
export function buildReceiptFlags(scene: Scene, source: string, actor: Actor, step: SheetStep): FlagUpdates {
  const kept = (readFlag(actor, "damageReceipts") ?? []).filter((receipt) =>
    receipt.scene === scene.id
      ? receipt.source === source && receipt.step.token !== step.token && isUnrecorded(scene, receipt)
      : game.scenes.has(receipt.scene),
  );
  return { damageReceipts: [...kept, { scene: idOf(scene), source, step }] };
}

/** Finds the sheet that a step was applied to. */
export function findStepActor(scene: Scene, { actor, token }: Pick<ApplyStep, "actor" | "token">): Actor | undefined {
  return actor ? game.actors.get(actor) : (scene.tokens.get(token)?.actor ?? undefined);
}

/** A player can write a receipt on their own actor, so it is believed only if it is about that very actor. */
function isReceiptAboutActor(scene: Scene, actor: Actor, { source, step }: DamageReceipt): boolean {
  const applied = step.kind === "apply" ? step : findAppliedStep(scene, source, step.token);
  const isOwnToken = step.kind === "undo" || scene.tokens.get(step.token)?.actor === actor;
  return isOwnToken && !!applied && findStepActor(scene, applied) === actor;
}

export function listUnrecordedReceipts(scene: Scene): DamageReceipt[] {
  const actors = [
    ...game.actors.contents,
    ...scene.tokens.filter(hasFlagsOnOwnActor).flatMap(({ actor }) => actor ?? []),
  ];
  return actors.flatMap((actor) =>
    (readFlag(actor, "damageReceipts") ?? []).filter(
      (receipt) =>
        receipt.scene === scene.id && isUnrecorded(scene, receipt) && isReceiptAboutActor(scene, actor, receipt),
    ),
  );
}

/**
 * Adds to a step what the GM has to do next, such as a structure check, which can be read only once the sheet has
 * changed.
 */
export function addFollowUp(scene: Scene, step: SheetStep): SheetStep {
  const actor = step.kind === "apply" && findStepActor(scene, step);
  const followUp = actor && findFollowUp(actor, step.changes);
  return followUp ? { ...step, followUp } : step;
}

/** Records the steps even if another tab has written to the journal first, because the sheets have changed already. */
export async function recordSteps(scene: Scene, id: string, entry: Omit<SheetsEntry, "type">): Promise<void> {
  if (!(await addSceneEntry(scene, id, requireValidInput(SceneEntry, { type: "sheets", ...entry })))) refuse("vetoed");
}

export async function recordStepsFromReceipts(scene: Scene): Promise<void> {
  if (!readSceneJournal(scene)) refuse("unreadable");
  for (const [source, receipts] of groupBy(listUnrecordedReceipts(scene), (receipt) => receipt.source))
    await recordSteps(scene, foundry.utils.randomID(), {
      source,
      steps: receipts.map(({ step }) => addFollowUp(scene, step)),
    });
}
