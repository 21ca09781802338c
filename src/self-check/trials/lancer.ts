import * as v from "valibot";
import { HARD_COVER } from "../../systems/lancer/attack.js";
import { findFlowClass } from "../../systems/lancer/flows.js";
import { callMethod, readPath, requireShape } from "../../systems/untyped.js";
import { expect, requireValue } from "../expect.js";
import { createApplyTrial, TRIAL_HEALTH } from "./blasts.js";
import type { Trial, Trials } from "./trial.js";
import { createVolleyTrial, createWeaponTrial } from "./weapons.js";

const requireFlowStep = (name: string): ((state: unknown) => unknown) =>
  v.parse(v.function(), requireValue(name, callMethod(readPath(game, "lancer.flowSteps"), "get", name)));

/**
 * Runs only the given steps of a new flow, so that its prompt and its card are left out, and returns the flow's data. A
 * step is the name of one of the system's, or a function that changes the data.
 */
async function runFlowSteps(
  name: string,
  args: unknown[],
  steps: (string | ((data: object) => void))[],
): Promise<unknown> {
  const state = readPath(Reflect.construct(v.parse(v.function(), findFlowClass(name)), args), "state");
  for (const step of steps) {
    if (typeof step === "string") await requireFlowStep(step)(state);
    else step(requireShape(v.object({}), readPath(state, "data")));
  }
  return readPath(state, "data");
}

async function testCheck({ attacker }: Trial): Promise<void> {
  const check = await runFlowSteps(
    "StatRollFlow",
    [attacker, { path: "system.hull" }],
    ["initStatRollData", "rollCheck"],
  );
  expect(
    {
      "acc_diff.base.accuracy": readPath(check, "acc_diff.base.accuracy"),
      "result.roll.total": typeof readPath(check, "result.roll.total"),
    },
    { "acc_diff.base.accuracy": 0, "result.roll.total": "number" },
  );
}

async function testAttack({ attacker }: Trial): Promise<void> {
  // A Basic Attack is used because it needs no weapon. It starts as melee, so an extra step makes it ranged.
  let originalType: unknown;
  const makeRanged = (data: object): void => {
    originalType = readPath(data, "attack_type");
    Object.assign(data, { attack_type: "Ranged" });
  };
  const attack = await runFlowSteps(
    "BasicAttackFlow",
    [attacker],
    ["initAttackData", makeRanged, "digInCover", "rollAttacks"],
  );
  const formula = String(readPath(attack, "attack_rolls.targeted.0.roll"));
  expect(
    {
      attack_type: originalType,
      cover: readPath(attack, "acc_diff.targets.0.cover"),
      "two Difficulty": /-\s*2d6/.test(formula) || formula,
    },
    { attack_type: "Melee", cover: HARD_COVER, "two Difficulty": true },
  );
}

/** The system empties an NPC weapon's damage unless all three tiers have an entry. */
const NPC_WEAPON = { type: "Weapon", damage: Array.from({ length: 3 }, () => [{ type: "Explosive", val: "2d6" }]) };

export const LANCER_TRIALS: Trials = {
  roll: testCheck,
  attack: testAttack,
  applyDamage: createApplyTrial({ "system.hp.value": TRIAL_HEALTH, "system.hp.max": TRIAL_HEALTH }, "system.hp.value"),
  readWeapon: createWeaponTrial("npc_feature", NPC_WEAPON),
  volley: createVolleyTrial({
    item: {
      type: "npc_feature",
      system: { ...NPC_WEAPON, attack_bonus: [3, 3, 3], range: [{ type: "Range", val: 7 }] },
    },
    expected: { toHit: 3, reach: { spaces: 7 } },
  }),
};
