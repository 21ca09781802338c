// Putting all of a preset's markers and zones on the scene at once.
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

function artFor(chosen: ChosenPreset, number: number): ObjectiveArt {
  if (isHaul(chosen)) return "crate";
  const small = OBJECTIVE_ART.filter((art) => art !== "reactor");
  return presetOf(chosen).objectives.size > 1 ? "reactor" : (small[number % small.length] ?? "flag");
}

/** The GM's own tokens take the place of as many markers. */
function markersFor(context: Context, chosen: ChosenPreset, blocks: SpaceBlock[], floor: Floor): Marker[] {
  const { id, scene } = context;
  const own = usableObjectives(scene).filter((token) => !hasFlag(token, "made"));
  const taken = own.map(({ name }) => name);
  return blocks.slice(own.length).map((block, at) => {
    const art = artFor(chosen, at);
    const name = unusedName(t(`Objective.${art}`), taken);
    taken.push(name);
    const middle = centreOf(boundsOf(outlineOfBlock(scene, block)));
    return { id: stableId(id, "marker", at), name, art, spot: { ...middle, ...floor }, size: block.columns };
  });
}

/** The GM's own Regions take the place of as many zones of their role. */
function zonesOfRole(
  { id, scene }: Context,
  role: ZoneRole,
  blocks: SpaceBlock[],
  { level }: Floor,
): { _id: string }[] {
  const own = zonesFor(scene, role).filter((zone) => !isMadeZone(zone));
  // Waves and the choice of a true zone name zones by id, so a zone keeps the id of the one that it replaces.
  const replaced = zonesFor(scene, role).filter(isMadeZone);
  const taken = own.map(({ region }) => region.name);
  return blocks.slice(own.length).map((block, at) => {
    const name = zoneName(role, taken, blocks.length > 1);
    taken.push(name);
    return zoneData(scene, replaced[at]?.id ?? stableId(id, role, at), name, role, block, level);
  });
}

type Floor = Pick<Spot, "elevation" | "level">;

/** It replaces the markers and zones that Dig In made before. */
export const layOutSitrep = command({
  sender: "gm",
  args: { pcs: v.optional(Pcs), elevation: v.optional(Finite, 0), level: v.optional(Id) },
  run(context, { pcs: given, ...floor }) {
    const { scene } = context;
    if (inPlayOn(scene)) refuse("already-started");
    const briefing = currentSitrep(scene) ?? FIRST_BRIEFING;
    const chosen = chosenPreset(briefing);
    const pcs = given ?? briefing.pcs ?? clamp(pcsOn(scene).length, 1, LIMITS.pcs);
    const map = blockOfMap(scene);
    const onScene = ({ column, row, columns, rows }: Block): SpaceBlock => ({
      start: spaceFrom(scene, map.start, column, row),
      columns: Math.min(columns, LIMITS.zoneSide),
      rows: Math.min(rows, LIMITS.zoneSide),
    });
    const layout = sitrepLayout({ ...chosen, pcs, duration: briefing.duration }, map);
    const markers = markersFor(context, chosen, layout.markers.map(onScene), floor);
    const zones = [...groupBy(layout.zones, ({ role }) => role)].flatMap(([role, some]) =>
      zonesOfRole(
        context,
        role,
        some.map(({ block }) => onScene(block)),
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
