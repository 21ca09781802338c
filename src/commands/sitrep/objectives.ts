import * as v from "valibot";
import { flagged, hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective, tokensById } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { createMissing, deletePresent, updateAll } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import { HOLDOUT_SIZE } from "../../rules/sitrep/presets.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { MAX_OBJECTIVE_SIZE, OBJECTIVE_ART } from "../../state/sitrep/objectives.js";
import { wholeBetween } from "../../storage/values.js";
import { system } from "../../systems/system.js";
import { Ids, Name } from "../arguments.js";
import { command, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { asItWas, safeguardsFor } from "../stand-in.js";
import { clearStrayZones, placeMarkers, zoneAround } from "./markers.js";

function needUnstarted(scene: Scene, addedCount: number): void {
  if (inPlayOn(scene)) refuse("already-started");
  if (scene.tokens.filter(isObjective).length + addedCount > LIMITS.objectives) {
    refuse("too-many-objectives", { limit: LIMITS.objectives });
  }
}

export const placeObjective = command({
  sender: "gm",
  args: {
    name: Name,
    art: v.optional(v.picklist(OBJECTIVE_ART), "flag"),
    spot: Spot,
    size: v.optional(wholeBetween(1, MAX_OBJECTIVE_SIZE), 1),
    zone: v.optional(v.boolean(), false),
  },
  run(context, { name, art, spot, size, zone }) {
    const { id, scene } = context;
    needUnstarted(scene, 1);
    if (zone && size < HOLDOUT_SIZE) refuse("bad-argument", { field: "size" });
    return withReceipt(context, async () => {
      await placeMarkers(scene, [{ id, name, art, spot, size }]);
      const token = scene.tokens.get(id);
      if (zone && token) await createMissing(scene, "Region", [zoneAround(scene, token, spot)]);
    });
  },
});

async function mark(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  const updates = [];
  for (const token of tokens) {
    const keepsSize = token.width >= HOLDOUT_SIZE || !token.actor;
    const flags = { ...(keepsSize && system.objectiveFlags()), ...flagged({ objective: true }).flags };
    updates.push({ _id: idOf(token), ...(await safeguardsFor(token, true)), flags });
  }
  await updateAll(scene, "Token", updates);
}

async function unmark(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  const updates = tokens.map((token) => ({ _id: idOf(token), ...asItWas(token), ...flagged({ objective: false }) }));
  await updateAll(scene, "Token", updates);
}

export const markObjectives = command({
  sender: "gm",
  args: { tokens: Ids },
  run(context, args) {
    const { scene } = context;
    const tokens = tokensById(scene, args.tokens).filter((token) => !isObjective(token));
    needUnstarted(scene, tokens.length);
    return withReceipt(context, async () => {
      await mark(scene, tokens);
      if (!tokens.every(isObjective)) refuse("vetoed");
    });
  },
});

/** Deletes the tokens that Dig In created, unmarks the GM's own tokens, and deletes the deployment zones of both. */
export const clearObjectives = command({
  sender: "gm",
  args: { tokens: Ids },
  run(context, args) {
    const { scene } = context;
    needUnstarted(scene, -args.tokens.length);
    const tokens = tokensById(scene, args.tokens).filter(isObjective);
    return withReceipt(context, async () => {
      await unmark(
        scene,
        tokens.filter((token) => !hasFlag(token, "made")),
      );
      await deletePresent(scene, "Token", tokens.filter((token) => hasFlag(token, "made")).map(idOf));
      if (tokens.some((token) => scene.tokens.has(idOf(token)) && isObjective(token))) refuse("vetoed");
      await clearStrayZones(scene);
    });
  },
});
