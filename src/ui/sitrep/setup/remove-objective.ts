import { flagged } from "../../../foundry/flags.js";
import { idOf } from "../../../foundry/ids.js";
import { createMissing } from "../../../foundry/writes.js";
import { nameOf } from "../../../state/seen/names.js";
import { seenToken } from "../../../state/seen/tokens.js";
import { zoneIdOf } from "../../../state/sitrep/objectives.js";
import { order } from "../../framework/order.js";

export interface Removed {
  name: string;
  restore(): Promise<unknown>;
}

/** Removes an objective from the setup. Returns a way to restore it as it was, together with its deployment zone. */
export async function removeObjective(scene: Scene, token: TokenDocument): Promise<Removed> {
  const _id = idOf(token);
  const before = { ...token.toObject(), _id };
  const zones = scene.regions
    .filter(({ id }) => id === zoneIdOf(token))
    .map((zone) => ({ ...zone.toObject(), _id: idOf(zone) }));
  await order(scene, "clearObjectives", { tokens: [_id] });
  return {
    name: nameOf(token),
    async restore() {
      // A token of the GM's own was only unmarked and is still on the scene, so it is marked again.
      const { actorId, sort, texture } = before;
      await seenToken(scene, _id)?.update({
        actorId,
        sort,
        texture: { src: texture.src },
        ...flagged({ objective: true }),
      });
      await createMissing(scene, "Token", [before]);
      await createMissing(scene, "Region", zones);
    },
  };
}
