// A step is one change that Dig In makes to one character sheet: applying damage, or giving it back. This file defines
// the stored steps, and adds them up.
import * as v from "valibot";
import { Count, Finite, Id, keyedSchema } from "./values.js";

/** The game system's adapter defines the ids of the numbers on its sheets. */
export const FigureId = v.pipe(v.string(), v.regex(/^\w{1,40}$/));

export const SheetFigures = keyedSchema(FigureId, Finite);
export type SheetFigures = v.InferOutput<typeof SheetFigures>;

/** `number` counts the earlier steps of the same source on the same token, so that no step is recorded twice. */
const STEP_FIELDS = { token: Id, number: Count, name: v.string() };

const ApplyStep = v.object({
  kind: v.literal("apply"),
  ...STEP_FIELDS,
  /** A linked token's actor is stored, because its sheet outlasts the token. */
  actor: v.optional(Id),
  /** The scene is stored with the actor, because a copy of the scene has the same step and the same actor. */
  scene: v.optional(Id),
  /** This key is shared by tokens of different actors that have one pool of hit points. */
  pool: v.optional(v.string()),
  /** The damage changed each field of the sheet by this much. */
  changes: SheetFigures,
  /** These figures cannot be given back, and had these values before the damage. */
  lasting: v.optional(SheetFigures),
  /** This id names what the GM still has to do, such as a structure check. */
  followUp: v.optional(v.string()),
  /**
   * A volley can hit one token several times. If the GM was interrupted, this many of those hits are still to apply.
   */
  hitsLeft: v.optional(Count),
});
export type ApplyStep = v.InferOutput<typeof ApplyStep>;

/** `notRestored` lists the ids of what the step could not give back. */
const UndoStep = v.object({ kind: v.literal("undo"), ...STEP_FIELDS, notRestored: v.array(v.string()) });
export type UndoStep = v.InferOutput<typeof UndoStep>;

export const SheetStep = v.variant("kind", [ApplyStep, UndoStep]);
export type SheetStep = v.InferOutput<typeof SheetStep>;

/**
 * A receipt is a copy of a step that is stored on the actor, in the same write as the change. It proves that the sheet
 * was changed if the GM's tab closes before the step reaches the scene's journal.
 */
export const DamageReceipt = v.object({ scene: Id, source: Id, step: SheetStep });
export type DamageReceipt = v.InferOutput<typeof DamageReceipt>;

/**
 * A source is the blast, the volley or the hit that did the damage. `appliesToAll` is true if the GM pressed Apply for
 * all of its rows, which includes those that still wait for a save.
 */
export const SheetsEntry = v.object({
  type: v.literal("sheets"),
  source: Id,
  steps: v.array(SheetStep),
  appliesToAll: v.optional(v.boolean()),
});
export type SheetsEntry = v.InferOutput<typeof SheetsEntry>;

/** A ledger holds what one source has done to the sheets. */
export interface SheetLedger {
  appliesToAll: boolean;
  /** This map holds the latest step of each token, keyed by the token's id. */
  latestSteps: Map<string, SheetStep>;
}

export const getNextStepNumber = (ledger: SheetLedger | undefined, token: string): number =>
  (ledger?.latestSteps.get(token)?.number ?? -1) + 1;

/** Adds an entry to a ledger, and returns the steps that were new to it. */
export function addToLedger(ledger: SheetLedger, { steps, appliesToAll }: SheetsEntry): SheetStep[] {
  ledger.appliesToAll = appliesToAll ?? ledger.appliesToAll;
  const added = steps.filter(({ token, number }) => number === getNextStepNumber(ledger, token));
  for (const step of added) ledger.latestSteps.set(step.token, step);
  return added;
}
