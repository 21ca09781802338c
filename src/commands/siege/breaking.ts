// These commands break a work's sections by force, and cut its wire.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { ACTION_SKILLS } from "../../rules/siege/actions.js";
import { toWho } from "../../state/characters/identity.js";
import { limitToSceneViewers } from "../../state/seen/scenes.js";
import { getRollVisibility } from "../../state/seen/tokens.js";
import { computeBlowOn } from "../../state/siege/breakables.js";
import { Id } from "../../storage/values.js";
import { Amount, DamageArgument, Name } from "../arguments.js";
import { checkSenderIsGm, command } from "../command.js";
import { rollAmount } from "../fighting/formulas.js";
import { requireOwnToken } from "../lookups.js";
import { commitToWork } from "../writes.js";
import {
  buildTargetFields,
  buildTestFields,
  requireTarget,
  requireTargetInReach,
  TARGET_ARGS,
  TEST_ARGS,
} from "./shared.js";

/** Damages the section at a point. A player names their attacking token, which may be at any distance. */
export const strikeWork = command({
  sender: "anyone",
  args: {
    ...TARGET_ARGS,
    damage: DamageArgument,
    penetration: v.optional(Amount, 0),
    token: v.optional(Id),
    weapon: v.optional(Name),
  },
  async run(context, { penetration, weapon, ...args }) {
    if (!args.token) checkSenderIsGm(context);
    const token = args.token ? requireOwnToken(context, args.token) : null;
    const { isSecret } = requireTarget(context, args, "attack");
    const formula = requireFormula(String(args.damage));
    const { audience } = getRollVisibility(token, isSecret ? listGmsAndOwners() : "everyone");
    const damage = await rollAmount(formula, limitToSceneViewers(context.scene, audience));
    // The target is looked up again, because the work may have changed while the dice were rolled.
    const target = requireTarget(context, args, "attack");
    await commitToWork(context, target.work, {
      type: "blow",
      target: target.key,
      damage,
      lost: computeBlowOn(target, { damage, penetration }),
      ...(token && { who: toWho(token) }),
      ...(weapon && { weapon }),
      ...(formula !== String(damage) && { formula }),
    });
  },
});

/** A success opens one space of wire, whatever hit points it has left. */
export const cutWire = command({
  sender: "anyone",
  args: { ...TARGET_ARGS, ...TEST_ARGS },
  run(context, { skill = ACTION_SKILLS.cut[0], check, ...args }) {
    const { token, target } = requireTargetInReach(context, args, "cut");
    return commitToWork(context, target.work, {
      type: "cut",
      ...buildTestFields(context, token, skill, check),
      ...buildTargetFields(target),
    });
  },
});
