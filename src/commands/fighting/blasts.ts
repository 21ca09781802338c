import * as v from "valibot";
import { stableId } from "../../foundry/ids.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { blastsOn, grenadeFor, judgeBlast, wearByBlasts } from "../../state/fighting/blasts.js";
import type { Grenade } from "../../state/fighting/sumps.js";
import { addToWork, workById } from "../../state/works/works.js";
import { Id, wholeBetween } from "../../storage/values.js";
import { Amount } from "../arguments.js";
import { command, commitToScene, type Context } from "../command.js";
import { refuse } from "../refusal.js";

/** Cancels the open requests to react to a grenade, because anyone who has not reacted before its blast is too late. */
async function endReactions({ id, scene }: Context, grenade: Grenade | undefined): Promise<void> {
  if (!grenade?.waiting.length) return;
  for (const part of grenade.parts) {
    const work = workById(scene, part.work.id);
    if (work) await addToWork(work, stableId("cancel", id, work.id), { type: "cancel", request: part.request.id });
  }
}

/**
 * Records a blast, which wears down cover, and reports the damage that gets through. Nothing is written to an actor.
 */
export const landBlast = command({
  sender: "gm",
  args: { spot: Spot, radius: wholeBetween(0, LIMITS.radius), damage: Amount, penetration: v.optional(Amount, 0) },
  async run(context, blast) {
    const { scene } = context;
    const caught = judgeBlast(scene, blast);
    if (caught.length === 0) refuse("nobody-caught");
    const grenade = grenadeFor(scene, blast.spot);
    await commitToScene(context, { type: "blast", ...blast, caught, ...(grenade && { grenade: grenade.id }) });
    await wearByBlasts(scene);
    await endReactions(context, grenade);
  },
});

export const undoBlast = command({
  sender: "gm",
  args: { blast: Id },
  async run(context, { blast }) {
    if (!blastsOn(context.scene).some(({ id }) => id === blast)) refuse("no-blast");
    await commitToScene(context, { type: "undo-blast", blast });
    await wearByBlasts(context.scene);
  },
});
