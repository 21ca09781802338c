import * as v from "valibot";
import { HARD_COVER } from "../../systems/lancer/attack.js";
import { flowClass } from "../../systems/lancer/flows.js";
import { callMethod, needShape, valueAt } from "../../systems/untyped.js";
import { expect, need } from "../expect.js";
import type { Trial } from "./trial.js";

/** Runs only the given steps of a new flow, so that its prompt and its card are left out. Returns the flow's data. */
async function takeSteps(
  name: string,
  args: unknown[],
  steps: (string | ((data: object) => void))[],
): Promise<unknown> {
  const state = valueAt(Reflect.construct(v.parse(v.function(), flowClass(name)), args), "state");
  for (const step of steps) {
    if (typeof step !== "string") step(needShape(v.object({}), valueAt(state, "data")));
    else await v.parse(v.function(), need(step, callMethod(valueAt(game, "lancer.flowSteps"), "get", step)))(state);
  }
  return valueAt(state, "data");
}

export async function tryLancer({ attacker }: Trial): Promise<void> {
  const check = await takeSteps("StatRollFlow", [attacker, { path: "system.hull" }], ["initStatRollData", "rollCheck"]);
  expect(
    {
      "acc_diff.base.accuracy": valueAt(check, "acc_diff.base.accuracy"),
      "result.roll.total": typeof valueAt(check, "result.roll.total"),
    },
    { "acc_diff.base.accuracy": 0, "result.roll.total": "number" },
  );

  // A Basic Attack is used because it needs no weapon. It starts as melee, so an extra step makes it ranged.
  let originalType: unknown;
  const makeRanged = (data: object): void => {
    originalType = valueAt(data, "attack_type");
    Object.assign(data, { attack_type: "Ranged" });
  };
  const attack = await takeSteps(
    "BasicAttackFlow",
    [attacker],
    ["initAttackData", makeRanged, "digInCover", "rollAttacks"],
  );
  const formula = String(valueAt(attack, "attack_rolls.targeted.0.roll"));
  expect(
    {
      attack_type: originalType,
      cover: valueAt(attack, "acc_diff.targets.0.cover"),
      "two Difficulty": /-\s*2d6/.test(formula) || formula,
    },
    { attack_type: "Melee", cover: HARD_COVER, "two Difficulty": true },
  );
}
