// Drawing, moving and clearing the zones of a sitrep.
import * as v from "valibot";
import { FLAG_FORMAT, flagged, flagsOf, write, writeFlags } from "../../foundry/flags.js";
import { snap } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { numberedName, unusedName } from "../../foundry/interface/numbering.js";
import { polygon } from "../../foundry/regions.js";
import { onLevels, playersOwn, Spot } from "../../foundry/versions.js";
import { deletePresent, updateAll } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { isFoughtOver, ZONE_ROLES, type ZoneRole } from "../../rules/sitrep/presets.js";
import { blockOfZone, outlineOfBlock, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { isMadeZone, zoneById, zonesOf } from "../../state/sitrep/zones.js";
import { Id, PointSchema, wholeBetween } from "../../storage/values.js";
import { Ids, Name } from "../arguments.js";
import { command, needCreated, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";

const Role = v.picklist(ZONE_ROLES);
const ZoneSide = wholeBetween(1, LIMITS.zoneSide);

/** No colour stands for a side or for the true zone, as a Region's own is the same for everyone. */
const COLOURS: Record<ZoneRole, string> = {
  control: "#d9d2bd",
  extraction: "#4c9a54",
  allies: "#3d8bd4",
  enemy: "#b3261e",
  ingress: "#b3261e",
};

export function zoneData(
  scene: Scene,
  id: string,
  name: string,
  role: ZoneRole,
  block: SpaceBlock,
  level?: string,
): { _id: string } {
  const data = {
    name,
    color: COLOURS[role],
    ...(isFoughtOver(role) && { visibility: CONST.REGION_VISIBILITY.ALWAYS }),
    shapes: [polygon(outlineOfBlock(scene, block))],
    ...onLevels(level ? [level] : []),
    ...flagged({ role, made: FLAG_FORMAT }),
  };
  return { ...data, _id: id };
}

/** Those of which a sitrep has several are numbered from the first. */
export function zoneName(role: ZoneRole, taken: string[], several: boolean): string {
  const name = t(`Zone.name.${role}`);
  return several ? numberedName(name, taken) : unusedName(name, taken);
}

/** The zones that score are taken at the start, as markers are. */
function checkChangeable(scene: Scene, role: ZoneRole): void {
  const inPlay = inPlayOn(scene);
  if (role === "control" && inPlay && hasZones(inPlay.run.setup)) refuse("already-started");
}

function checkRoomForZone(scene: Scene): void {
  if (zonesOf(scene).length >= LIMITS.zones) refuse("too-many-zones", { limit: LIMITS.zones });
}

/** `spot` is in its top left space. */
export const placeZone = command(
  "gm",
  { role: Role, spot: Spot, columns: v.optional(ZoneSide, 4), rows: v.optional(ZoneSide, 4), name: v.optional(Name) },
  (context, { role, spot, columns, rows, name }) => {
    const { id, scene } = context;
    checkChangeable(scene, role);
    checkRoomForZone(scene);
    const taken = zonesOf(scene).map(({ region }) => region.name);
    const own = name ?? zoneName(role, taken, role === "control" || role === "ingress");
    const data = zoneData(scene, id, own, role, { start: snap(scene, spot), columns, rows }, spot.level);
    return withReceipt(context, () => needCreated(scene, "Region", data));
  },
);

/** A side that is left out stays as long as it is. */
export const moveZone = command(
  "gm",
  { zone: Id, spot: PointSchema, columns: v.optional(ZoneSide), rows: v.optional(ZoneSide) },
  (context, { spot, ...args }) => {
    const { scene } = context;
    const zone = zoneById(scene, args.zone) ?? refuse("no-zone");
    if (!isMadeZone(zone)) refuse("own-region");
    const before = blockOfZone(scene, zone);
    const block = { start: snap(scene, spot), columns: args.columns ?? before.columns, rows: args.rows ?? before.rows };
    return withReceipt(context, () => write(zone.region, { shapes: [polygon(outlineOfBlock(scene, block))] }));
  },
);

/** Makes a zone of a Region that the GM drew, or gives a zone another part to play. */
export const markZone = command("gm", { region: Id, role: Role }, (context, { role, ...args }) => {
  const { scene } = context;
  const region = scene.regions.get(args.region) ?? refuse("no-region");
  const before = zoneById(scene, args.region);
  if (before && isMadeZone(before)) refuse("region-is-zone");
  if (flagsOf(region).part ?? flagsOf(region).zone) refuse("region-taken");
  if (playersOwn(region)) refuse("players-region");
  if (region.polygons.length === 0) refuse("empty-region");
  checkChangeable(scene, role);
  if (before) checkChangeable(scene, before.role);
  else checkRoomForZone(scene);
  return withReceipt(context, async () => {
    await writeFlags(region, { role });
    if (zoneById(scene, args.region)?.role !== role) refuse("vetoed");
  });
});

/** Deletes those that Dig In drew, and gives the GM's own Regions back. */
export const clearZones = command("gm", { zones: Ids }, (context, args) => {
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
});
