import * as v from "valibot";
import { hasFlag, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { markTokens, type TokenMarking } from "../../foundry/token-marks.js";
import { hasActor, isObjective, listTokensById } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { MAX_OBJECTIVE_SIZE, OBJECTIVE_ART } from "../../rules/sitrep/markers.js";
import { HOLDOUT_SIZE } from "../../rules/sitrep/presets.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { integerSchema } from "../../storage/values.js";
import { Ids, Name } from "../arguments.js";
import { command } from "../command.js";
import { buildFixedSizeMarking } from "../fixed-size.js";
import { refuse, throwIfRefused } from "../refusal.js";
import { whyNoRoomForObjectives } from "../scene-limits.js";
import { buildObjectiveResetUpdate, buildSafeguardUpdate } from "../stand-in.js";
import { writeWithReceipt } from "../writes.js";
import { deleteOrphanedZones } from "./deployment-zones.js";
import { placeMarkers } from "./markers.js";

function checkObjectivesCanChange(scene: Scene, addedCount: number): void {
  if (findInPlay(scene)) refuse("already-started");
  throwIfRefused(whyNoRoomForObjectives(scene, addedCount));
}

export const placeObjective = command({
  sender: "gm",
  args: {
    name: Name,
    art: v.optional(v.picklist(OBJECTIVE_ART), "flag"),
    spot: Spot,
    size: v.optional(integerSchema(1, MAX_OBJECTIVE_SIZE), 1),
    zone: v.optional(v.boolean(), false),
  },
  run(context, { name, art, spot, size, zone }) {
    const { id, scene } = context;
    checkObjectivesCanChange(scene, 1);
    if (zone && size < HOLDOUT_SIZE) refuse("bad-argument", { field: "size" });
    return writeWithReceipt(context, () => placeMarkers(scene, [{ id, name, art, spot, size, hasZone: zone }]));
  },
});

async function markAsObjectives(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  const markings: TokenMarking[] = [];
  for (const token of tokens) {
    const keepsSize = token.width >= HOLDOUT_SIZE || !hasActor(token);
    const { marks, flags } = keepsSize ? buildFixedSizeMarking(token) : { marks: {}, flags: {} };
    const changes = { ...(await buildSafeguardUpdate(token, true)), flags };
    markings.push({ token, marks: { objective: true, ...marks }, changes });
  }
  await markTokens(scene, markings);
}

const unmarkObjectives = (scene: Scene, tokens: TokenDocument[]): Promise<void> =>
  markTokens(
    scene,
    tokens.map((token) => ({
      token,
      marks: { objective: false, ...(readFlag(token, "sizeFixed") && { sizeFixed: false }) },
      changes: buildObjectiveResetUpdate(token),
    })),
  );

export const markObjectives = command({
  sender: "gm",
  args: { tokens: Ids },
  run(context, args) {
    const { scene } = context;
    const tokens = listTokensById(scene, args.tokens);
    checkObjectivesCanChange(scene, tokens.filter((token) => !isObjective(token)).length);
    return writeWithReceipt(context, async () => {
      await markAsObjectives(scene, tokens);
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
    checkObjectivesCanChange(scene, 0);
    const tokens = listTokensById(scene, args.tokens).filter(isObjective);
    return writeWithReceipt(context, async () => {
      await unmarkObjectives(
        scene,
        tokens.filter((token) => !hasFlag(token, "made")),
      );
      await deleteExistingDocuments(scene, "Token", tokens.filter((token) => hasFlag(token, "made")).map(idOf));
      if (tokens.some((token) => scene.tokens.has(idOf(token)) && isObjective(token))) refuse("vetoed");
      await deleteOrphanedZones(scene);
    });
  },
});
