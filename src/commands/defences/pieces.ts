// This file builds the documents and the battle plan that a defence is made of on one scene. The ids of the documents
// follow from one `id`.
import { buildFlagData } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { toPolygonShapes } from "../../foundry/regions.js";
import { buildLevelsData } from "../../foundry/versions.js";
import { requireWaveCount } from "../../rules/sitrep/wave-size.js";
import type { FittedDefence } from "../../state/defences/fit-defence.js";
import type { FittedWork } from "../../state/defences/fit-work.js";
import { DEFAULT_BRIEFING } from "../../state/sitrep/sitreps.js";
import { listZones } from "../../state/sitrep/zones.js";
import { listWorks } from "../../state/works/works.js";
import { type Defence, type DefenceSitrep, findNamedZone } from "../../storage/defences/defence.js";
import type { BattlePlan } from "../../storage/defences/snapshot.js";
import { buildEntriesUpdate, createEmptyJournal } from "../../storage/journal.js";
import type { Briefing } from "../../storage/sitrep/entries.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import { buildZoneData } from "../sitrep/zone-data.js";
import type { Floor } from "../token-drafts.js";
import { requireFootprint, WORK_COLOUR } from "../works/new-works.js";
import { type Cast, getCastActor } from "./cast.js";
import { findLocalPresetName } from "./library-additions.js";
import { listSetUpEntries } from "./work-entries.js";

/** A piece has the id of its document, and the name that it has in the defence. */
interface RegionPiece {
  name: string;
  isZone: boolean;
  data: { _id: string };
}

function buildWorkRegionData(scene: Scene, id: string, fitted: FittedWork, floor: Floor): { _id: string } {
  const { work, siting, outline, hazards, role } = fitted;
  const footprint =
    siting && requireFootprint(scene, work.plan, { ...siting, spot: { ...siting.start, ...floor }, exact: true });
  const entries = listSetUpEntries(scene, { region: id, opened: id }, { ...work, hazards }, outline);
  const data = {
    _id: id,
    name: work.name,
    color: WORK_COLOUR,
    ...(footprint?.data ?? { shapes: toPolygonShapes(outline), ...buildLevelsData(floor.level ? [floor.level] : []) }),
    ...buildFlagData({
      work: buildEntriesUpdate(createEmptyJournal<WorkEntry>(), entries),
      ...(footprint && { laid: footprint.laid }),
      ...(role && { role }),
    }),
  };
  return data;
}

/** Builds the works and the zones. One whose name the scene already has is numbered. */
export function buildRegionPieces(
  scene: Scene,
  id: string,
  { works, zones }: FittedDefence,
  floor: Floor,
): RegionPiece[] {
  const getId = (index: number): string => computeStableId(id, "region", index);
  const takenNames = [...listWorks(scene), ...listZones(scene).map(({ region }) => region)].map(({ name }) => name);
  const ownNames = [...works.map(({ work }) => work.name), ...zones.map(({ name }) => name)];
  const rename = (name: string): string =>
    takenNames.includes(name) ? buildUnusedName(name, [...takenNames, ...ownNames]) : name;
  return [
    ...works.map((fitted, index) => ({
      name: fitted.work.name,
      isZone: !!fitted.role,
      data: buildWorkRegionData(
        scene,
        getId(index),
        { ...fitted, work: { ...fitted.work, name: rename(fitted.work.name) } },
        floor,
      ),
    })),
    ...zones.map(({ name, role, outline }, index) => ({
      name,
      isZone: true,
      data: buildZoneData(getId(works.length + index), rename(name), role, outline, floor.level),
    })),
  ];
}

export const getPlacedTokenId = (id: string, wave: number, token: number): string =>
  computeStableId(id, "token", wave, token);

export function buildBattlePlan(id: string, defence: Defence, regions: RegionPiece[], cast: Cast): BattlePlan {
  const { sitrep, waves, hours, stores, weapons } = defence;
  const zones = regions.filter(({ isZone }) => isZone);
  const findZoneId = (name: string | undefined): string | null =>
    (name && findNamedZone(zones, name)?.data._id) ?? null;
  const toBriefing = ({ preset, trueZone, ...rules }: DefenceSitrep): Briefing => ({
    ...rules,
    ...(trueZone && { trueZone: findZoneId(trueZone) }),
    ...(preset && { mode: preset.mode, preset: findLocalPresetName(preset), presetNumbers: preset.numbers }),
  });
  const usualBriefing = waves.length > 0 ? DEFAULT_BRIEFING : undefined;
  return {
    briefing: sitrep ? toBriefing(sitrep) : usualBriefing,
    waves: waves.map(({ zone, tokens, actors, ...timing }, wave) => ({
      ...timing,
      zone: findZoneId(zone),
      tokens: tokens.map((_, token) => getPlacedTokenId(id, wave, token)),
      actors: actors.map(({ actor, count, perPc }) => ({
        ...getCastActor(cast, actor),
        ...requireWaveCount(count, perPc),
      })),
    })),
    hours,
    stores,
    ownHours: [],
    reminders: weapons.flatMap(({ weapon, everyRound }) => (everyRound ? weapon : [])),
  };
}
