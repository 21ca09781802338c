// These functions apply damage to sheets and undo it, and never do either twice. Call them only inside
// `withDamageLock`.
import { buildFlagData, type FlagUpdates, updateDocument } from "../../foundry/flags.js";
import { formatNames } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { getErrorMessage } from "../../rules/error-message.js";
import { findAppliedStep, isFullyApplied, listAppliedSteps } from "../../state/fighting/blast-damage.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import {
  type ApplyStep,
  getNextStepNumber,
  type SheetFigures,
  type SheetsEntry,
  type SheetStep,
} from "../../storage/sheet-steps.js";
import { applyToSheet, canTakeDamage, planUndo, readLastingFigures } from "../../systems/sheet-damage.js";
import { refuse } from "../refusal.js";
import { hasLockTicket } from "./damage-lock.js";
import type { PendingHits } from "./pending-hits.js";
import { filterBySheet, getSheetAddress, getSheetKey } from "./sheet-address.js";
import { addFollowUp, buildReceiptFlags, findStepActor, recordSteps } from "./sheet-receipts.js";

/**
 * A step is a change to one sheet, and a batch is the steps that are recorded in one journal entry. `source` is the id
 * of the blast, the volley or the hit. `id` is the command's id, which the entry gets only if every step succeeds.
 */
interface Batch extends Pick<SheetsEntry, "source" | "appliesToAll"> {
  scene: Scene;
  id?: string;
}

/** A step has this `followUp`, and changes nothing, if its sheet has taken the same blast through another token. */
const SHARED_SHEET = "sharedSheet";

/**
 * Takes each step in turn, because a game system reads a sheet before it writes it. The steps that succeed are recorded
 * even if others fail, and the refusal then names the others.
 */
async function runAndRecordSteps(
  { scene, id, ...entry }: Batch,
  jobs: { name: string; takeStep(): Promise<SheetStep> }[],
): Promise<void> {
  const steps: SheetStep[] = [];
  const failures: { name: string; error: unknown }[] = [];
  for (const job of jobs) {
    try {
      if (!hasLockTicket(scene)) break;
      steps.push(await job.takeStep());
    } catch (error) {
      console.warn(error);
      failures.push({ name: job.name, error });
    }
  }
  const [failure] = failures;
  const isComplete = steps.length === jobs.length;
  // A command whose id is in a journal counts as carried out, so a batch that failed is stored under another id.
  if (steps.length > 0 || (id && isComplete))
    await recordSteps(scene, id && isComplete ? id : foundry.utils.randomID(), { ...entry, steps });
  if (isComplete) return;
  if (!failure || !hasLockTicket(scene)) refuse("sheets-taken-over");
  const reason = getErrorMessage(failure.error);
  refuse("sheets-failed", { names: formatNames(failures), reason });
}

function addFigures(figures: SheetFigures, added: SheetFigures): SheetFigures {
  const ids = Object.keys({ ...figures, ...added });
  return Object.fromEntries(ids.map((id) => [id, (figures[id] ?? 0) + (added[id] ?? 0)]));
}

/** Applies a token's hits one at a time, because armour counts against each. An interrupted step is taken up again. */
async function takeApplyStep(
  { scene, source }: Batch,
  { token, hits }: PendingHits,
  blastedSheets: Set<string>,
): Promise<SheetStep> {
  const actor = token.actor ?? refuse("no-token");
  const earlier = findAppliedStep(scene, source, idOf(token));
  const step: ApplyStep = {
    kind: "apply",
    ...getSheetAddress(token),
    number: getNextStepNumber(getSceneRecord(scene).sheetLedgers.get(source), idOf(token)),
    name: token.name,
    ...(token.actorLink && { scene: idOf(scene) }),
    changes: earlier?.changes ?? {},
  };
  if (hits.some(({ isArea }) => isArea) && blastedSheets.has(getSheetKey(step)))
    return { ...step, followUp: SHARED_SHEET };

  const lasting = earlier?.lasting ?? readLastingFigures(actor);
  let taken: ApplyStep = { ...step, ...(lasting && { lasting }) };
  const due = hits.slice(hits.length - (earlier?.hitsLeft ?? hits.length));
  for (const [index, hit] of due.entries()) {
    const before = taken;
    const hitsLeft = due.length - index - 1 || undefined;
    const addChanges = (changes: SheetFigures): ApplyStep => ({
      ...before,
      changes: addFigures(before.changes, changes),
      hitsLeft,
    });
    // The write is stopped if the lock was lost while the game system worked, because another tab then applies this
    // hit.
    const buildFlags = (planned: SheetFigures): FlagUpdates | false =>
      hasLockTicket(scene) && buildReceiptFlags(scene, source, actor, addChanges(planned));
    taken = addChanges(await applyToSheet(token, actor, hit, buildFlags));
  }
  blastedSheets.add(getSheetKey(step));
  return addFollowUp(scene, taken);
}

/**
 * Applies those of the hits that are not on their sheets yet. Ruling: tokens that share a sheet take one blast's damage
 * once between them, and the worst hit counts.
 */
export function applyHits(batch: Batch, pending: PendingHits[]): Promise<void> {
  const { scene, source } = batch;
  const blastedSheets = new Set(listAppliedSteps(scene, source).map(getSheetKey));
  const sumDamageOf = ({ hits }: PendingHits): number => sum(hits.map(({ damage }) => damage));
  const jobs = pending
    .filter(
      (due) => sumDamageOf(due) > 0 && !isFullyApplied(scene, source, idOf(due.token)) && canTakeDamage(due.token),
    )
    .sort((a, b) => sumDamageOf(b) - sumDamageOf(a))
    .map((due) => ({ name: due.token.name, takeStep: () => takeApplyStep(batch, due, blastedSheets) }));
  return runAndRecordSteps(batch, jobs);
}

async function takeUndoStep({ scene, source }: Batch, applied: ApplyStep): Promise<SheetStep> {
  const step = { kind: "undo", token: applied.token, number: applied.number + 1, name: applied.name } as const;
  if (Object.keys(applied.changes).length === 0) return { ...step, notRestored: [] };
  if (applied.scene && applied.scene !== scene.id) return { ...step, notRestored: ["copied"] };
  const actor = findStepActor(scene, applied);
  if (!actor) return { ...step, notRestored: ["gone"] };
  const { update, notRestored } = planUndo(actor, applied);
  const receipt = buildFlagData(buildReceiptFlags(scene, source, actor, { ...step, notRestored }));
  if (!(await updateDocument(actor, { ...update, ...receipt }))) refuse("vetoed");
  return { ...step, notRestored };
}

/** Gives back what a source did to the sheets of the tokens with these ids, or to all sheets. */
export function undoHits(batch: Batch, tokens?: string[]): Promise<void> {
  const jobs = filterBySheet(tokens, listAppliedSteps(batch.scene, batch.source), (step) => step).map((applied) => ({
    name: applied.name,
    takeStep: () => takeUndoStep(batch, applied),
  }));
  return runAndRecordSteps(batch, jobs);
}
