// Lancer runs each roll as a flow, which is a list of named steps. This file inserts Dig In's own steps into flows.
import * as v from "valibot";
import { type AdapterFeature, runGuarded } from "../guard.js";
import { callMethod, hasMethod, readPath } from "../untyped.js";

export const CHECK_INSERTION = { flow: "StatRollFlow", prompt: "showStatRollHUD", step: "digInAccuracy" };

/** Tech attacks ignore cover, so their flow is left alone. */
export const ATTACK_INSERTIONS = ["WeaponAttackFlow", "BasicAttackFlow"].map((flow) => ({
  flow,
  prompt: "showAttackHUD",
  step: "digInCover",
}));

type StepInsertion = typeof CHECK_INSERTION;

export const findFlowClass = (name: string): unknown => callMethod(readPath(game, "lancer.flows"), "get", name);

const listFlowSteps = (flow: string): string[] => v.parse(v.array(v.string()), readPath(findFlowClass(flow), "steps"));

export const canInsertStep = ({ flow, prompt }: StepInsertion): boolean =>
  listFlowSteps(flow).includes(prompt) && hasMethod(findFlowClass(flow), "insertStepBefore");

export function insertStep(insertion: StepInsertion, feature: AdapterFeature, action: (state: unknown) => void): void {
  const { flow, prompt, step } = insertion;
  // If the step to insert before is unknown, the system inserts Dig In's step twice.
  if (!canInsertStep(insertion)) throw new Error(`${flow} has no step ${prompt}`);
  callMethod(readPath(game, "lancer.flowSteps"), "set", step, (state: unknown) => {
    runGuarded(feature, () => {
      action(state);
    });
    return Promise.resolve(true);
  });
  if (!listFlowSteps(flow).includes(step)) callMethod(findFlowClass(flow), "insertStepBefore", prompt, step);
}
