import * as v from "valibot";
import { FLAG_FORMAT, flagged, flagsOf } from "../../foundry/flags.js";
import { cornerFor, directionsOf, middleOf } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { polygon } from "../../foundry/regions.js";
import { isObjective, tokensById } from "../../foundry/tokens.js";
import { onLevels, Spot, tokenVolume } from "../../foundry/versions.js";
import { createMissing, deletePresent, updateAll } from "../../foundry/writes.js";
import { stepFrom } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { HOLDOUT_SIZE } from "../../rules/sitrep/presets.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import {
  MAX_OBJECTIVE_SIZE,
  OBJECTIVE_ART,
  usableObjectives,
  zoneIdOf,
  type ObjectiveArt,
} from "../../state/sitrep/objectives.js";
import { wholeBetween } from "../../storage/values.js";
import { system } from "../../systems/system.js";
import { Ids, Name } from "../arguments.js";
import { command, needCreated, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { asItWas, OBJECTIVE_SORT, safeguardsFor, withStandIn } from "../stand-in.js";

function needUnstarted(scene: Scene, adding: number): void {
  if (inPlayOn(scene)) refuse("already-started");
  if (scene.tokens.filter(isObjective).length + adding > LIMITS.objectives) {
    refuse("too-many-objectives", { limit: LIMITS.objectives });
  }
}

export interface Marker {
  id: string;
  name: string;
  art: ObjectiveArt;
  spot: Spot;
  size: number;
}

function markerData(scene: Scene, { id, name, art, spot, size }: Marker): { _id: string } {
  const sized = { name, width: size, height: size };
  const data = {
    ...sized,
    ...cornerFor(new CONFIG.Token.documentClass({ ...sized, x: 0, y: 0 }, { parent: scene }), spot),
    elevation: spot.elevation,
    sort: OBJECTIVE_SORT,
    ...tokenVolume(spot.level, size),
    texture: { src: asset(`objective-${art}`) },
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    flags: { ...system.objectiveFlags(), ...flagged({ objective: true, made: FLAG_FORMAT }).flags },
  };
  return { ...data, _id: id };
}

export async function placeMarkers(scene: Scene, markers: Marker[]): Promise<void> {
  const standIn = markers.length > 0 ? await withStandIn() : {};
  await needCreated(scene, "Token", ...markers.map((marker) => ({ ...markerData(scene, marker), ...standIn })));
  await clearStrayZones(scene);
}

/** The bearings of the corners of a square, a hexagon or something near a circle. */
function cornersOfZone(scene: Scene): number[] {
  if (scene.grid.isSquare) return [45, 135, 225, 315];
  return scene.grid.isHexagonal ? directionsOf(scene) : Array.from({ length: 24 }, (_, at) => at * 15);
}

/** Ruling: the allied deployment zone reaches two spaces past the objective. */
function zoneAround(scene: Scene, token: TokenDocument, { level }: Spot): { _id: string } {
  const { grid } = scene;
  const centre = middleOf(scene, token);
  const reach = (token.width / 2 + 2) * grid.size;
  const corners = cornersOfZone(scene);
  const data = {
    name: t("Sitrep.zone"),
    color: "#3d8bd4",
    visibility: CONST.REGION_VISIBILITY.ALWAYS,
    shapes: [polygon(corners.map((degrees) => stepFrom(centre, degrees, grid.isSquare ? reach * Math.SQRT2 : reach)))],
    ...onLevels(level ? [level] : []),
    ...flagged({ zone: FLAG_FORMAT }),
  };
  return { ...data, _id: zoneIdOf(token) };
}

/** A deployment zone goes with the objective that it was drawn around. */
export function clearStrayZones(scene: Scene): Promise<void> {
  const wanted = usableObjectives(scene).map(zoneIdOf);
  const stray = scene.regions.filter((region) => !!flagsOf(region).zone && !wanted.includes(idOf(region)));
  return deletePresent(scene, "Region", stray.map(idOf));
}

export const placeObjective = command(
  "gm",
  {
    name: Name,
    art: v.optional(v.picklist(OBJECTIVE_ART), "flag"),
    spot: Spot,
    size: v.optional(wholeBetween(1, MAX_OBJECTIVE_SIZE), 1),
    zone: v.optional(v.boolean(), false),
  },
  (context, { name, art, spot, size, zone }) => {
    const { id, scene } = context;
    needUnstarted(scene, 1);
    if (zone && size < HOLDOUT_SIZE) refuse("bad-argument", { field: "size" });
    return withReceipt(context, async () => {
      await placeMarkers(scene, [{ id, name, art, spot, size }]);
      const token = scene.tokens.get(id);
      if (zone && token) await createMissing(scene, "Region", [zoneAround(scene, token, spot)]);
    });
  },
);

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

export const markObjectives = command("gm", { tokens: Ids }, (context, args) => {
  const { scene } = context;
  const tokens = tokensById(scene, args.tokens).filter((token) => !isObjective(token));
  needUnstarted(scene, tokens.length);
  return withReceipt(context, async () => {
    await mark(scene, tokens);
    if (!tokens.every(isObjective)) refuse("vetoed");
  });
});

/** Deletes the tokens that Dig In made, unmarks the GM's own, and takes their deployment zones with them. */
export const clearObjectives = command("gm", { tokens: Ids }, (context, args) => {
  const { scene } = context;
  needUnstarted(scene, -args.tokens.length);
  const tokens = tokensById(scene, args.tokens).filter(isObjective);
  return withReceipt(context, async () => {
    await unmark(
      scene,
      tokens.filter((token) => !flagsOf(token).made),
    );
    await deletePresent(scene, "Token", tokens.filter((token) => flagsOf(token).made).map(idOf));
    if (tokens.some((token) => scene.tokens.has(idOf(token)) && isObjective(token))) refuse("vetoed");
    await clearStrayZones(scene);
  });
});
