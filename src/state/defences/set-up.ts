// This file reads a scene's set-up from the scene as it is now, leaving out the play that its journals record.
import * as v from "valibot";
import { buildRawFlagData, readFlag, readRawFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { isDrawnZone } from "../../foundry/regions.js";
import { getTokenPlacement, isObjective } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { buildMaterials, countMaterial } from "../../rules/works/materials.js";
import type { DocumentData, BattlePlan, SetUp } from "../../storage/defences/snapshot.js";
import { Briefing } from "../../storage/sitrep/entries.js";
import { foldWaves } from "../../storage/sitrep/fold-waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { WavePlan } from "../../storage/sitrep/wave-entries.js";
import { findTokenSide } from "../characters/sides.js";
import { findPreparation } from "../preparation/preparation.js";
import { computeStoresAtStart } from "../preparation/spending.js";
import { getSceneRecord } from "../scene-journal.js";
import { findCurrentSitrep } from "../sitrep/sitreps.js";
import { isWaveWaiting, listMadeTokens, listWaves } from "../sitrep/waves.js";
import { findZone } from "../sitrep/zones.js";
import { findWork } from "../works/works.js";
import { listPreparedWorks, readPreparedWork } from "./prepared-works.js";

/** Lists the waves that the GM planned, in the order of planning and with their rounds counted from 1. */
export function listPlannedWaves(scene: Scene): Wave[] {
  const sitrep = findCurrentSitrep(scene);
  if (!sitrep) return [];
  const planning = sitrep.journal.entries.filter(({ type }) => ["wave", "start", "reset"].includes(type));
  const repeats = sitrep.journal.entries.filter(({ type }) => type === "arrive").map(idOf);
  const order = planning.flatMap((entry) => (entry.type === "wave" ? entry.wave : []));
  const lateRounds = (sitrep.run?.setup.firstRound ?? 1) - 1;
  return foldWaves(planning)
    .filter((wave) => !repeats.includes(wave.id) && isWaveWaiting(scene, wave))
    .map((wave) => ({ ...wave, round: Math.max(1, wave.round - lateRounds) }))
    .sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

function readDeadline(scene: Scene): Pick<BattlePlan, "hours" | "stores" | "ownHours"> {
  const preparation = findPreparation(scene);
  if (!preparation) return { stores: {}, ownHours: [] };
  const hours = preparation.lull ? preparation.lull.usualHours : preparation.hours;
  const stores = computeStoresAtStart(preparation);
  return {
    ...(hours !== null && { hours }),
    stores: buildMaterials(Object.keys(stores), (material) => Math.max(0, countMaterial(stores, material))),
    ownHours: [...preparation.allowed].map(([builder, own]) => ({ builder, hours: own })),
  };
}

export function readBattlePlan(scene: Scene): BattlePlan {
  const sitrep = findCurrentSitrep(scene);
  return {
    // The combat that the GM chose is not kept, because the fight uses it up.
    ...(sitrep && { briefing: v.parse(v.omit(Briefing, ["combat"]), sitrep) }),
    waves: listPlannedWaves(scene).map((wave) => v.parse(WavePlan, wave)),
    ...readDeadline(scene),
    reminders: [...getSceneRecord(scene).reminders.values()],
  };
}

/** Returns where a token stood before its wave arrived, or before a watchtower raised it. */
export function getPreparedSpot(scene: Scene, token: TokenDocument): Spot {
  const isOwnPlace = (place: { token: string }): boolean => place.token === token.id;
  const waited = listWaves(scene)
    .flatMap(({ from }) => from ?? [])
    .find(isOwnPlace);
  const ground = readFlag(scene, "raised")?.find(isOwnPlace)?.ground;
  return (
    waited?.at ?? v.parse(Spot, { ...getTokenPlacement(token), ...(ground !== undefined && { elevation: ground }) })
  );
}

/** Returns a token's data without the fields that Foundry keeps for itself, such as the history of its moves. */
export function readTokenData(token: TokenDocument): DocumentData {
  const fields = Object.entries(token.toObject()).filter(([key]) => !key.startsWith("_"));
  return { ...Object.fromEntries(fields), _id: idOf(token) };
}

function listPreparedTokens(scene: Scene): DocumentData[] {
  const made = new Set(listWaves(scene).flatMap((wave) => listMadeTokens(scene, wave)));
  const waiting = new Set(listPlannedWaves(scene).flatMap(({ tokens }) => tokens));
  return scene.tokens
    .filter((token) => !made.has(token) && !isPlayerOwned(token))
    .filter((token) => isObjective(token) || waiting.has(idOf(token)) || !!findTokenSide(token))
    .map((token) => ({
      ...readTokenData(token),
      ...getPreparedSpot(scene, token),
      ...(waiting.has(idOf(token)) && { hidden: true }),
    }));
}

/** Returns a Region's data without a work's journal and its occupants. */
function readRegionData(region: RegionDocument): DocumentData {
  const data = region.toObject();
  const kept = Object.entries(readRawFlags(data)).filter(([name]) => !["work", "places", "leftBehind"].includes(name));
  return { ...data, _id: idOf(region), flags: { ...data.flags, ...buildRawFlagData(Object.fromEntries(kept)).flags } };
}

export function readSetUp(scene: Scene): SetUp {
  const isZone = (region: RegionDocument): boolean =>
    !findWork(scene, idOf(region)) && (isDrawnZone(region) || !!findZone(scene, region.id));
  return {
    regions: [
      ...listPreparedWorks(scene).map((work) => ({ data: readRegionData(work.region), work: readPreparedWork(work) })),
      ...scene.regions.filter(isZone).map((region) => ({ data: readRegionData(region) })),
    ],
    tokens: listPreparedTokens(scene),
    playerTokens: scene.tokens
      .filter(isPlayerOwned)
      .map((token) => ({ token: idOf(token), at: getPreparedSpot(scene, token) })),
    battlePlan: readBattlePlan(scene),
  };
}
