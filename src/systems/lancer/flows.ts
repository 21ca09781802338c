// Lancer runs each roll as a flow, which is a list of named steps. This file inserts Dig In's own steps into flows.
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
  // If the step to insert before is unknown, the system inserts Dig In's step twice.
  if (!canInsert(insertion)) throw new Error(`${flow} has no step ${prompt}`);
  callMethod(valueAt(game, "lancer.flowSteps"), "set", step, (state: unknown) => {
    guarded(feature, () => {
      action(state);
    });
    return Promise.resolve(true);
  });
  if (!stepsOf(flow).includes(step)) callMethod(flowClass(flow), "insertStepBefore", prompt, step);
}
