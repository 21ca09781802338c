// Drawing, moving and clearing the zones of a sitrep.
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

/** The zones that score are taken at the start, as markers are. */
function checkChangeable(scene: Scene, role: ZoneRole): void {
  const inPlay = inPlayOn(scene);
  if (role === "control" && inPlay && hasZones(inPlay.run.setup)) refuse("already-started");
}

function checkRoomForZone(scene: Scene): void {
  if (zonesOf(scene).length >= LIMITS.zones) refuse("too-many-zones", { limit: LIMITS.zones });
}

/** `spot` is in its top left space. */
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
    const taken = zonesOf(scene).map(({ region }) => region.name);
    const own = name ?? zoneName(role, taken, role === "control" || role === "ingress");
    const data = zoneData(scene, id, own, role, { start: snap(scene, spot), columns, rows }, spot.level);
    return withReceipt(context, () => needCreated(scene, "Region", data));
  },
});

/** A side that is left out stays as long as it is. */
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

/** Makes a zone of a Region that the GM drew, or gives a zone another part to play. */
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

/** Deletes those that Dig In drew, and gives the GM's own Regions back. */
export const clearZones = command({
  sender: "gm",
  args: { zones: Ids },
  run(context, args) {
    const { scene } = context;
    const zones = zonesOf(scene).filter(({ id }) => args.zones.includes(id));
    for (const { role } of zones) checkChangeable(scene, role);
    return withReceipt(context, async () => {
      const own = zones.filter((zone) => !isMadeZone(zone));
      await updateAll(
        scene,
        "Region",
        own.map(({ id }) => ({ _id: id, ...flagged({ role: null }) })),
      );
      await deletePresent(scene, "Region", zones.filter(isMadeZone).map(idOf));
      if (zones.some(({ id }) => zoneById(scene, id))) refuse("vetoed");
    });
  },
});
