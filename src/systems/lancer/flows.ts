// Lancer's flows: lists of named steps, into which Dig In puts its own.
import * as v from "valibot";
import { guarded, type Feature } from "../guard.js";
import { callMethod, isMethod, valueAt } from "../untyped.js";

export const CHECK = { flow: "StatRollFlow", prompt: "showStatRollHUD", step: "digInAccuracy" };

/** Tech attacks ignore cover, so their flow is left alone. */
export const ATTACKS = ["WeaponAttackFlow", "BasicAttackFlow"].map((flow) => ({
  flow,
  prompt: "showAttackHUD",
  step: "digInCover",
}));

type Insertion = typeof CHECK;

export const flowClass = (name: string): unknown => callMethod(valueAt(game, "lancer.flows"), "get", name);

const stepsOf = (flow: string): string[] => v.parse(v.array(v.string()), valueAt(flowClass(flow), "steps"));

export const canInsert = ({ flow, prompt }: Insertion): boolean =>
  stepsOf(flow).includes(prompt) && isMethod(flowClass(flow), "insertStepBefore");

export function insertStep(insertion: Insertion, feature: Feature, action: (state: unknown) => void): void {
  const { flow, prompt, step } = insertion;
  // Given a step that it does not know, the system inserts ours twice.
  if (!canInsert(insertion)) throw new Error(`${flow} has no step ${prompt}`);
  callMethod(valueAt(game, "lancer.flowSteps"), "set", step, (state: unknown) => {
    guarded(feature, () => {
      action(state);
    });
    return Promise.resolve(true);
  });
  if (!stepsOf(flow).includes(step)) callMethod(flowClass(flow), "insertStepBefore", prompt, step);
}
