// These commands set a charge at a work, and set it off.
import { ACTION_SKILLS } from "../../rules/siege/actions.js";
import { getChargeWeapon } from "../../state/library/weapons.js";
import { buildSetAtField, computeChargeSpot, listLiveCharges } from "../../state/siege/charges.js";
import { Id } from "../../storage/values.js";
import { command } from "../command.js";
import { recordBlast } from "../fighting/landing.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";
import { buildTargetFields, buildTestFields, requireTargetInReach, TARGET_ARGS, TEST_ARGS } from "./shared.js";

/** A success sets a charge, which goes off a round later. A failure only costs the action. */
export const setCharge = command({
  sender: "anyone",
  args: { ...TARGET_ARGS, ...TEST_ARGS },
  run(context, { skill = ACTION_SKILLS.charge[0], check, ...args }) {
    const { token, target } = requireTargetInReach(context, args, "charge");
    const weapon = getChargeWeapon();
    return commitToWork(context, target.work, {
      type: "charge",
      ...buildTestFields(context, token, skill, check),
      ...buildTargetFields(target),
      spot: computeChargeSpot(token, target),
      // The GM's own weapon can take the place of the shipped charge, and must still reach the target and harm it.
      explosion: { weapon: { ...weapon, radius: Math.max(1, weapon.radius), heavy: true }, home: target.work.id },
      ...buildSetAtField(context.scene),
    });
  },
});

/** Sets a charge off now. `charge` is the id that `setCharge` gave. */
export const setOffCharge = command({
  sender: "gm",
  args: { charge: Id },
  run(context, { charge }) {
    const { action } = listLiveCharges(context.scene).find((live) => live.action.id === charge) ?? refuse("no-charge");
    return recordBlast(context, { spot: action.spot, weapon: action.explosion.weapon }, { charge });
  },
});
