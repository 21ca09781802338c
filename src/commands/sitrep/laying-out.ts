// This command places all of a preset's markers and zones on the scene at once.
import * as v from "valibot";
import { hasFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { computeBounds, getBoxCentre } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { type Block, computeSitrepLayout } from "../../rules/sitrep/layout.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, getPreset, type ZoneRole } from "../../rules/sitrep/presets.js";
import { listPcs } from "../../state/characters.js";
import { computeBlockOutline, computeMapBlock, getOffsetSpace, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import {
  listGeneratedPieces,
  listUsableObjectives,
  OBJECTIVE_ART,
  type ObjectiveArt,
} from "../../state/sitrep/objectives.js";
import { DEFAULT_BRIEFING, findCurrentSitrep, getChosenPreset } from "../../state/sitrep/sitreps.js";
import { isGeneratedZone, listZonesWithRole } from "../../state/sitrep/zones.js";
import { Finite, Id } from "../../storage/values.js";
import { Pcs } from "../arguments.js";
import { command, type CommandContext, createDocumentsOrRefuse, writeWithReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { type Marker, placeMarkers } from "./markers.js";
import { buildZoneData, chooseZoneName } from "./zone-data.js";

function chooseMarkerArt(chosen: ChosenPreset, index: number): ObjectiveArt {
  if (isHaul(chosen)) return "crate";
  const small = OBJECTIVE_ART.filter((art) => art !== "reactor");
  return getPreset(chosen).objectives.size > 1 ? "reactor" : (small[index % small.length] ?? "flag");
}

/** Lists the markers to create. Each of the GM's own objective tokens takes the place of one marker. */
function listMarkersToCreate(
  context: CommandContext,
  chosen: ChosenPreset,
  blocks: SpaceBlock[],
  floor: Floor,
): Marker[] {
  const { id, scene } = context;
  const ownTokens = listUsableObjectives(scene).filter((token) => !hasFlag(token, "made"));
  const takenNames = ownTokens.map(({ name }) => name);
  return blocks.slice(ownTokens.length).map((block, index) => {
    const art = chooseMarkerArt(chosen, index);
    const name = buildUnusedName(t(`Objective.${art}`), takenNames);
    takenNames.push(name);
    const middle = getBoxCentre(computeBounds(computeBlockOutline(scene, block)));
    return { id: computeStableId(id, "marker", index), name, art, spot: { ...middle, ...floor }, size: block.columns };
  });
}

/**
 * Builds the Region data for the zones of one role. Each of the GM's own Regions with that role takes the place of one
 * zone.
 */
function buildZonesForRole(
  { id, scene }: CommandContext,
  role: ZoneRole,
  blocks: SpaceBlock[],
  { level }: Floor,
): { _id: string }[] {
  const ownZones = listZonesWithRole(scene, role).filter((zone) => !isGeneratedZone(zone));
  // Waves and the choice of a true zone refer to zones by id, so a zone keeps the id of the one that it replaces.
  const replaced = listZonesWithRole(scene, role).filter(isGeneratedZone);
  const takenNames = ownZones.map(({ region }) => region.name);
  return blocks.slice(ownZones.length).map((block, index) => {
    const name = chooseZoneName(role, takenNames, blocks.length > 1);
    takenNames.push(name);
    return buildZoneData(scene, replaced[index]?.id ?? computeStableId(id, role, index), name, role, block, level);
  });
}

type Floor = Pick<Spot, "elevation" | "level">;

/** Lays out the sitrep's markers and zones, replacing any that Dig In created before. */
export const layOutSitrep = command({
  sender: "gm",
  args: { pcs: v.optional(Pcs), elevation: v.optional(Finite, 0), level: v.optional(Id) },
  run(context, { pcs: givenPcs, ...floor }) {
    const { scene } = context;
    if (findInPlay(scene)) refuse("already-started");
    const briefing = findCurrentSitrep(scene) ?? DEFAULT_BRIEFING;
    const chosen = getChosenPreset(briefing);
    const pcs = givenPcs ?? briefing.pcs ?? clamp(listPcs(scene).length, 1, LIMITS.pcs);
    const map = computeMapBlock(scene);
    const toSceneBlock = ({ column, row, columns, rows }: Block): SpaceBlock => ({
      start: getOffsetSpace(scene, map.start, column, row),
      columns: Math.min(columns, LIMITS.zoneSide),
      rows: Math.min(rows, LIMITS.zoneSide),
    });
    const layout = computeSitrepLayout({ ...chosen, pcs, duration: briefing.duration }, map);
    const markers = listMarkersToCreate(context, chosen, layout.markers.map(toSceneBlock), floor);
    const zones = [...groupBy(layout.zones, ({ role }) => role)].flatMap(([role, roleZones]) =>
      buildZonesForRole(
        context,
        role,
        roleZones.map(({ block }) => toSceneBlock(block)),
        floor,
      ),
    );
    const earlier = listGeneratedPieces(scene);
    return writeWithReceipt(context, async () => {
      await deleteExistingDocuments(scene, "Token", earlier.markers);
      await deleteExistingDocuments(scene, "Region", earlier.zones);
      await placeMarkers(scene, markers);
      await createDocumentsOrRefuse(scene, "Region", ...zones);
    });
  },
});
