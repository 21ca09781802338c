// This command places all of a preset's markers and zones on the scene at once.
import * as v from "valibot";
import { buildFlagData } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { listLevelIds } from "../../foundry/versions.js";
import { deleteExistingDocuments, updateSceneDocuments } from "../../foundry/writes.js";
import { clamp } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { OBJECTIVE_ART, type ObjectiveArt } from "../../rules/sitrep/markers.js";
import { isAssault, isHaul } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, getPreset, isFoughtOver, type ZoneRole } from "../../rules/sitrep/presets.js";
import { listPcs } from "../../state/characters/identity.js";
import { computeBlockOutline, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { listGeneratedPieces } from "../../state/sitrep/objectives.js";
import { computeSceneLayout, listOwnObjectives, type MarkerSite } from "../../state/sitrep/scene-layout.js";
import { DEFAULT_BRIEFING, findCurrentSitrep, getChosenPreset, getScenePreset } from "../../state/sitrep/sitreps.js";
import { listWaves } from "../../state/sitrep/waves.js";
import { listMarkableWorks, listObjectiveZones } from "../../state/sitrep/work-objectives.js";
import { findZone, isGeneratedZone, listZonesWithRole } from "../../state/sitrep/zones.js";
import { Finite, Id } from "../../storage/values.js";
import { Pcs } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import type { Floor } from "../token-drafts.js";
import { createDocumentsOrRefuse, writeWithReceipt } from "../writes.js";
import { deleteOrphanedZones } from "./deployment-zones.js";
import { type Marker, placeMarkers } from "./markers.js";
import { buildZoneData, chooseZoneName } from "./zone-data.js";

function chooseMarkerArt(chosen: ChosenPreset, index: number): ObjectiveArt {
  if (isHaul(chosen)) return "crate";
  const small = OBJECTIVE_ART.filter((art) => art !== "reactor");
  return getPreset(chosen).objectives.size > 1 ? "reactor" : (small[index % small.length] ?? "flag");
}

function listMarkersToCreate(
  { id, scene }: CommandContext,
  chosen: ChosenPreset,
  sites: MarkerSite[],
  floor: Floor,
): Marker[] {
  const takenNames = listOwnObjectives(scene).map(({ name }) => name);
  return sites.map(({ centre, size }, index) => {
    const art = chooseMarkerArt(chosen, index);
    const name = buildUnusedName(t(`Objective.${art}`), takenNames);
    takenNames.push(name);
    return { id: computeStableId(id, "marker", index), name, art, spot: { ...centre, ...floor }, size };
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
  const inUse = role === "control" ? listObjectiveZones(scene, getScenePreset(scene)) : listZonesWithRole(scene, role);
  const ownZones = inUse.filter((zone) => !isGeneratedZone(zone));
  // Waves and the choice of a true zone refer to zones by id, so a zone keeps the id of the one that it replaces.
  const replaced = listZonesWithRole(scene, role).filter(isGeneratedZone);
  const takenNames = ownZones.map(({ region }) => region.name);
  return blocks.slice(ownZones.length).map((block, index) => {
    const name = chooseZoneName(scene, { role, block, hasSeveral: blocks.length > 1 }, takenNames);
    takenNames.push(name);
    return buildZoneData(
      replaced[index]?.id ?? computeStableId(id, role, index),
      name,
      role,
      [computeBlockOutline(scene, block)],
      level,
    );
  });
}

/** Creates the zones that are missing, and redraws the others in place, clearing any heights and levels they had. */
async function drawZones(scene: Scene, zones: { _id: string }[]): Promise<void> {
  const updates = zones.flatMap((data) => {
    const region = scene.regions.get(data._id);
    if (!region) return [];
    return { elevation: { bottom: null, top: null }, ...(listLevelIds(region).length > 0 && { levels: [] }), ...data };
  });
  await createDocumentsOrRefuse(scene, "Region", ...zones);
  await updateSceneDocuments(scene, "Region", updates);
}

/**
 * Deletes the markers and zones that Dig In created, except those with these ids. Ruling: a zone stays while a wave
 * arrives in it, unless it is a zone that is fought over, because that would score in the new sitrep.
 */
async function deleteEarlierPieces(scene: Scene, keptIds: string[]): Promise<void> {
  const waveZoneIds = listWaves(scene)
    .flatMap(({ zone }) => findZone(scene, zone) ?? [])
    .flatMap(({ id, role }) => (isFoughtOver(role) ? [] : id));
  const isUnwanted = (id: string): boolean => !keptIds.includes(id) && !waveZoneIds.includes(id);
  const { markers, zones } = listGeneratedPieces(scene);
  await deleteExistingDocuments(scene, "Token", markers.filter(isUnwanted));
  await deleteExistingDocuments(scene, "Region", zones.filter(isUnwanted));
  await deleteOrphanedZones(scene);
}

/** Marks the enemy's visible works as the objectives of an assault, unless the GM has marked any. */
async function markEnemyWorks(scene: Scene, chosen: ChosenPreset): Promise<void> {
  const works = isAssault(chosen) ? listMarkableWorks(scene, chosen) : [];
  if (works.some(({ id }) => findZone(scene, id)?.role === "control")) return;
  const unmarked = works.filter(({ id, hidden }) => !hidden && !findZone(scene, id)).slice(0, LIMITS.objectives);
  await updateSceneDocuments(
    scene,
    "Region",
    unmarked.map(({ id }) => ({ _id: id, ...buildFlagData({ role: "control" }) })),
  );
}

/**
 * Lays out the sitrep's markers and zones, replacing any that Dig In created before. The command deletes last, and the
 * layout ignores what Dig In created, so a run that is interrupted loses nothing and can be repeated.
 */
export const layOutSitrep = command({
  sender: "gm",
  args: { pcs: v.optional(Pcs), elevation: v.optional(Finite, 0), level: v.optional(Id) },
  async run(context, { pcs: givenPcs, ...floor }) {
    const { scene } = context;
    if (findInPlay(scene)) refuse("already-started");
    const briefing = findCurrentSitrep(scene) ?? DEFAULT_BRIEFING;
    const chosen = getChosenPreset(briefing);
    const pcs = givenPcs ?? briefing.pcs ?? clamp(listPcs(scene).length, 1, LIMITS.pcs);
    await markEnemyWorks(scene, chosen);
    const layout = computeSceneLayout(scene, { ...chosen, pcs, duration: briefing.duration }, floor.level);
    const markers = listMarkersToCreate(context, chosen, layout.markers, floor);
    const zones = [...groupBy(layout.zones, ({ role }) => role)].flatMap(([role, roleZones]) =>
      buildZonesForRole(
        context,
        role,
        roleZones.map(({ block }) => block),
        floor,
      ),
    );
    return writeWithReceipt(context, async () => {
      await drawZones(scene, zones);
      await placeMarkers(scene, markers);
      await deleteEarlierPieces(scene, [...markers.map(({ id }) => id), ...zones.map(({ _id }) => _id)]);
    });
  },
});
