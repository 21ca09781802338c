// These commands draw, move and clear the zones of a sitrep.
import * as v from "valibot";
import { flagged, hasFlag, write, writeFlags } from "../../foundry/flags.js";
import { snap } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { polygon } from "../../foundry/regions.js";
import { playersOwn, Spot } from "../../foundry/versions.js";
import { deletePresent, updateAll } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { ZONE_ROLES, type ZoneRole } from "../../rules/sitrep/presets.js";
import { blockOfZone, outlineOfBlock } from "../../state/sitrep/blocks.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { isMadeZone, zoneById, zonesOf } from "../../state/sitrep/zones.js";
import { Id, PointSchema, wholeBetween } from "../../storage/values.js";
import { Ids, Name } from "../arguments.js";
import { command, needCreated, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { zoneData, zoneName } from "./zone-data.js";

const Role = v.picklist(ZONE_ROLES);
const ZoneSide = wholeBetween(1, LIMITS.zoneSide);

/**
 * Refuses a change to a control zone during a run, because the zones that score are fixed at the start, as markers are.
 */
function checkChangeable(scene: Scene, role: ZoneRole): void {
  const inPlay = inPlayOn(scene);
  if (role === "control" && inPlay && hasZones(inPlay.run.setup)) refuse("already-started");
}

function checkRoomForZone(scene: Scene): void {
  if (zonesOf(scene).length >= LIMITS.zones) refuse("too-many-zones", { limit: LIMITS.zones });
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
    checkChangeable(scene, role);
    checkRoomForZone(scene);
    const takenNames = zonesOf(scene).map(({ region }) => region.name);
    const finalName = name ?? zoneName(role, takenNames, role === "control" || role === "ingress");
    const data = zoneData(scene, id, finalName, role, { start: snap(scene, spot), columns, rows }, spot.level);
    return withReceipt(context, () => needCreated(scene, "Region", data));
  },
});

/** Moves or resizes a zone. If `columns` or `rows` is omitted, that side keeps its length. */
export const moveZone = command({
  sender: "gm",
  args: { zone: Id, spot: PointSchema, columns: v.optional(ZoneSide), rows: v.optional(ZoneSide) },
  run(context, { spot, ...args }) {
    const { scene } = context;
    const zone = zoneById(scene, args.zone) ?? refuse("no-zone");
    if (!isMadeZone(zone)) refuse("own-region");
    const before = blockOfZone(scene, zone);
    const block = { start: snap(scene, spot), columns: args.columns ?? before.columns, rows: args.rows ?? before.rows };
    return withReceipt(context, () => write(zone.region, { shapes: [polygon(outlineOfBlock(scene, block))] }));
  },
});

/** Turns a Region that the GM drew into a zone, or gives such a zone another role. */
export const markZone = command({
  sender: "gm",
  args: { region: Id, role: Role },
  run(context, { role, ...args }) {
    const { scene } = context;
    const region = scene.regions.get(args.region) ?? refuse("no-region");
    const before = zoneById(scene, args.region);
    if (before && isMadeZone(before)) refuse("region-is-zone");
    if (hasFlag(region, "part") || hasFlag(region, "zone")) refuse("region-taken");
    if (playersOwn(region)) refuse("players-region");
    if (region.polygons.length === 0) refuse("empty-region");
    checkChangeable(scene, role);
    if (before) checkChangeable(scene, before.role);
    else checkRoomForZone(scene);
    return withReceipt(context, async () => {
      await writeFlags(region, { role });
      if (zoneById(scene, args.region)?.role !== role) refuse("vetoed");
    });
  },
});

/** Deletes the zones that Dig In drew, and turns the GM's own zones back into ordinary Regions. */
export const clearZones = command({
  sender: "gm",
  args: { zones: Ids },
  run(context, args) {
    const { scene } = context;
    const zones = zonesOf(scene).filter(({ id }) => args.zones.includes(id));
    for (const { role } of zones) checkChangeable(scene, role);
    return withReceipt(context, async () => {
      const ownZones = zones.filter((zone) => !isMadeZone(zone));
      await updateAll(
        scene,
        "Region",
        ownZones.map(({ id }) => ({ _id: id, ...flagged({ role: null }) })),
      );
      await deletePresent(scene, "Region", zones.filter(isMadeZone).map(idOf));
      if (zones.some(({ id }) => zoneById(scene, id))) refuse("vetoed");
    });
  },
});
