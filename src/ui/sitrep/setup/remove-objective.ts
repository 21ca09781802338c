import { idOf } from "../../../foundry/ids.js";
import { markToken } from "../../../foundry/token-marks.js";
import { createMissingDocuments } from "../../../foundry/writes.js";
import { formatTokenName } from "../../../state/seen/names.js";
import { findSeenToken } from "../../../state/seen/tokens.js";
import { getDeploymentZoneId } from "../../../state/sitrep/objectives.js";
import { submitCommand } from "../../framework/submit-command.js";

export interface RemovedObjective {
  name: string;
  restore(): Promise<unknown>;
}

/** Removes an objective from the setup. Returns a way to restore it as it was, together with its deployment zone. */
export async function removeObjective(scene: Scene, token: TokenDocument): Promise<RemovedObjective> {
  const _id = idOf(token);
  const before = { ...token.toObject(), _id };
  const zones = scene.regions
    .filter(({ id }) => id === getDeploymentZoneId(token))
    .map((zone) => ({ ...zone.toObject(), _id: idOf(zone) }));
  await submitCommand(scene, "clearObjectives", { tokens: [_id] });
  return {
    name: formatTokenName(token),
    async restore() {
      // A token of the GM's own was only unmarked and is still on the scene, so it is marked again.
      const { actorId, sort, texture } = before;
      const unmarked = findSeenToken(scene, _id);
      if (unmarked) await markToken(unmarked, { objective: true }, { actorId, sort, texture: { src: texture.src } });
      await createMissingDocuments(scene, "Token", [before]);
      await createMissingDocuments(scene, "Region", zones);
    },
  };
}
