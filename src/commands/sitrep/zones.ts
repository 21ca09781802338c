// These commands draw, move and clear the zones of a sitrep.
import * as v from "valibot";
import { hasFlag, updateDocument, writeFlags } from "../../foundry/flags.js";
import { snapToSpace } from "../../foundry/grid.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { ZONE_ROLES, type ZoneRole } from "../../rules/sitrep/presets.js";
import { computeBlockOutline, computeZoneBlock } from "../../state/sitrep/blocks.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { findZone, isGeneratedZone, listZones } from "../../state/sitrep/zones.js";
import { Id, integerSchema, PointSchema } from "../../storage/values.js";
import { Ids, Name } from "../arguments.js";
import { command } from "../command.js";
import { checkRegionIsUsable } from "../lookups.js";
import { refuse, throwIfRefused } from "../refusal.js";
import { whyNoRoomForZones } from "../scene-limits.js";
import { createDocumentsOrRefuse, writeWithReceipt } from "../writes.js";
import { buildZoneData, chooseNameAfterMove, chooseZoneName, unmarkOrDeleteZones } from "./zone-data.js";

const Role = v.picklist(ZONE_ROLES);
const ZoneSide = integerSchema(1, LIMITS.zoneSide);

/**
 * Refuses a change to a control zone during a run, because the zones that score are fixed at the start, as markers are.
 */
function checkZoneCanChange(scene: Scene, role: ZoneRole): void {
  const inPlay = findInPlay(scene);
  if (role === "control" && inPlay && (hasZones(inPlay.run.setup) || inPlay.run.works.size > 0))
    refuse("already-started");
}

/** Draws a zone. `spot` is a point in the zone's top left space. */
export const placeZone = command({
  sender: "gm",
  args: {
    role: Role,
    spot: Spot,
    columns: v.optional(ZoneSide, 4),
    rows: v.optional(ZoneSide, 4),
    name: v.optional(Name),
  },
  run(context, { role, spot, columns, rows, name }) {
    const { id, scene } = context;
    checkZoneCanChange(scene, role);
    throwIfRefused(whyNoRoomForZones(scene, 1));
    const takenNames = listZones(scene).map(({ region }) => region.name);
    const block = { start: snapToSpace(scene, spot), columns, rows };
    const finalName = name ?? chooseZoneName(scene, { role, block, hasSeveral: role === "control" }, takenNames);
    const data = buildZoneData(id, finalName, role, [computeBlockOutline(scene, block)], spot.level);
    return writeWithReceipt(context, () => createDocumentsOrRefuse(scene, "Region", data));
  },
});

/** Moves or resizes a zone. If `columns` or `rows` is omitted, that side keeps its length. */
export const moveZone = command({
  sender: "gm",
  args: { zone: Id, spot: PointSchema, columns: v.optional(ZoneSide), rows: v.optional(ZoneSide) },
  run(context, { spot, ...args }) {
    const { scene } = context;
    const zone = findZone(scene, args.zone) ?? refuse("no-zone");
    if (!isGeneratedZone(zone)) refuse("own-region");
    const before = computeZoneBlock(scene, zone);
    const block = {
      start: snapToSpace(scene, spot),
      columns: args.columns ?? before.columns,
      rows: args.rows ?? before.rows,
    };
    return writeWithReceipt(context, () =>
      updateDocument(zone.region, {
        name: chooseNameAfterMove(scene, zone, block),
        shapes: [toPolygonShape(computeBlockOutline(scene, block))],
      }),
    );
  },
});

/** Turns a Region that the GM drew into a zone, or gives such a zone another role. */
export const markZone = command({
  sender: "gm",
  args: { region: Id, role: Role },
  run(context, { role, ...args }) {
    const { scene } = context;
    const region = scene.regions.get(args.region) ?? refuse("no-region");
    const before = findZone(scene, args.region);
    if (before && isGeneratedZone(before)) refuse("region-is-zone");
    if (hasFlag(region, "part") || hasFlag(region, "zone")) refuse("region-taken");
    checkRegionIsUsable(region);
    checkZoneCanChange(scene, role);
    if (before) checkZoneCanChange(scene, before.role);
    else throwIfRefused(whyNoRoomForZones(scene, 1));
    return writeWithReceipt(context, async () => {
      await writeFlags(region, { role });
      if (findZone(scene, args.region)?.role !== role) refuse("vetoed");
    });
  },
});

/** Deletes the zones that Dig In drew, and turns the GM's own zones back into ordinary Regions. */
export const clearZones = command({
  sender: "gm",
  args: { zones: Ids },
  run(context, args) {
    const { scene } = context;
    const zones = listZones(scene).filter(({ id }) => args.zones.includes(id));
    for (const { role } of zones) checkZoneCanChange(scene, role);
    return writeWithReceipt(context, async () => {
      await unmarkOrDeleteZones(scene, zones);
      if (zones.some(({ id }) => findZone(scene, id))) refuse("vetoed");
    });
  },
});
