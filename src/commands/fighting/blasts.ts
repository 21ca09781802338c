import * as v from "valibot";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { applyBlastWear, findUnexplodedGrenade, listBlasts, resolveBlast } from "../../state/fighting/blasts.js";
import { Id, integerSchema } from "../../storage/values.js";
import { Amount } from "../arguments.js";
import { command, commitToScene } from "../command.js";
import { refuse } from "../refusal.js";

/**
 * Records a blast, which wears down cover, and reports the damage that gets through. Nothing is written to an actor.
 */
export const landBlast = command({
  sender: "gm",
  args: { spot: Spot, radius: integerSchema(0, LIMITS.radius), damage: Amount, penetration: v.optional(Amount, 0) },
  async run(context, blast) {
    const { scene } = context;
    const caught = resolveBlast(scene, blast);
    if (caught.length === 0) refuse("nobody-caught");
    const grenade = findUnexplodedGrenade(scene, blast.spot);
    await commitToScene(context, { type: "blast", ...blast, caught, ...(grenade && { grenade: grenade.id }) });
    await applyBlastWear(scene);
  },
});

export const undoBlast = command({
  sender: "gm",
  args: { blast: Id },
  async run(context, { blast }) {
    if (!listBlasts(context.scene).some(({ id }) => id === blast)) refuse("no-blast");
    await commitToScene(context, { type: "undo-blast", blast });
    await applyBlastWear(context.scene);
  },
});
