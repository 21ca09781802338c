// This command places all of a preset's markers and zones on the scene at once.
import * as v from "valibot";
import { hasFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { stableId } from "../../foundry/ids.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { Spot } from "../../foundry/versions.js";
import { deletePresent } from "../../foundry/writes.js";
import { boundsOf, centreOf } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { type Block, sitrepLayout } from "../../rules/sitrep/layout.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, presetOf, type ZoneRole } from "../../rules/sitrep/presets.js";
import { pcsOn } from "../../state/characters.js";
import { blockOfMap, outlineOfBlock, type SpaceBlock, spaceFrom } from "../../state/sitrep/blocks.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { madePieces, OBJECTIVE_ART, type ObjectiveArt, usableObjectives } from "../../state/sitrep/objectives.js";
import { chosenPreset, currentSitrep, FIRST_BRIEFING } from "../../state/sitrep/sitreps.js";
import { isMadeZone, zonesFor } from "../../state/sitrep/zones.js";
import { Finite, Id } from "../../storage/values.js";
import { Pcs } from "../arguments.js";
import { command, type Context, needCreated, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { type Marker, placeMarkers } from "./markers.js";
import { zoneData, zoneName } from "./zone-data.js";

function artFor(chosen: ChosenPreset, index: number): ObjectiveArt {
  if (isHaul(chosen)) return "crate";
  const small = OBJECTIVE_ART.filter((art) => art !== "reactor");
  return presetOf(chosen).objectives.size > 1 ? "reactor" : (small[index % small.length] ?? "flag");
}

/** Lists the markers to create. Each of the GM's own objective tokens takes the place of one marker. */
function markersFor(context: Context, chosen: ChosenPreset, blocks: SpaceBlock[], floor: Floor): Marker[] {
  const { id, scene } = context;
  const ownTokens = usableObjectives(scene).filter((token) => !hasFlag(token, "made"));
  const takenNames = ownTokens.map(({ name }) => name);
  return blocks.slice(ownTokens.length).map((block, index) => {
    const art = artFor(chosen, index);
    const name = unusedName(t(`Objective.${art}`), takenNames);
    takenNames.push(name);
    const middle = centreOf(boundsOf(outlineOfBlock(scene, block)));
    return { id: stableId(id, "marker", index), name, art, spot: { ...middle, ...floor }, size: block.columns };
  });
}

/**
 * Builds the Region data for the zones of one role. Each of the GM's own Regions with that role takes the place of one
 * zone.
 */
function zonesOfRole(
  { id, scene }: Context,
  role: ZoneRole,
  blocks: SpaceBlock[],
  { level }: Floor,
): { _id: string }[] {
  const ownZones = zonesFor(scene, role).filter((zone) => !isMadeZone(zone));
  // Waves and the choice of a true zone refer to zones by id, so a zone keeps the id of the one that it replaces.
  const replaced = zonesFor(scene, role).filter(isMadeZone);
  const takenNames = ownZones.map(({ region }) => region.name);
  return blocks.slice(ownZones.length).map((block, index) => {
    const name = zoneName(role, takenNames, blocks.length > 1);
    takenNames.push(name);
    return zoneData(scene, replaced[index]?.id ?? stableId(id, role, index), name, role, block, level);
  });
}

type Floor = Pick<Spot, "elevation" | "level">;

/** Lays out the sitrep's markers and zones, replacing any that Dig In created before. */
export const layOutSitrep = command({
  sender: "gm",
  args: { pcs: v.optional(Pcs), elevation: v.optional(Finite, 0), level: v.optional(Id) },
  run(context, { pcs: givenPcs, ...floor }) {
    const { scene } = context;
    if (inPlayOn(scene)) refuse("already-started");
    const briefing = currentSitrep(scene) ?? FIRST_BRIEFING;
    const chosen = chosenPreset(briefing);
    const pcs = givenPcs ?? briefing.pcs ?? clamp(pcsOn(scene).length, 1, LIMITS.pcs);
    const map = blockOfMap(scene);
    const toSceneBlock = ({ column, row, columns, rows }: Block): SpaceBlock => ({
      start: spaceFrom(scene, map.start, column, row),
      columns: Math.min(columns, LIMITS.zoneSide),
      rows: Math.min(rows, LIMITS.zoneSide),
    });
    const layout = sitrepLayout({ ...chosen, pcs, duration: briefing.duration }, map);
    const markers = markersFor(context, chosen, layout.markers.map(toSceneBlock), floor);
    const zones = [...groupBy(layout.zones, ({ role }) => role)].flatMap(([role, roleZones]) =>
      zonesOfRole(
        context,
        role,
        roleZones.map(({ block }) => toSceneBlock(block)),
        floor,
      ),
    );
    const earlier = madePieces(scene);
    return withReceipt(context, async () => {
      await deletePresent(scene, "Token", earlier.markers);
      await deletePresent(scene, "Region", earlier.zones);
      await placeMarkers(scene, markers);
      await needCreated(scene, "Region", ...zones);
    });
  },
});
