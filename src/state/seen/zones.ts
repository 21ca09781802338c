// This file filters zones for a viewer. Only the GM knows where the enemy comes from, and which zone is the true one.
import { previewRoundEnd } from "../../rules/sitrep/play.js";
import { type ChosenPreset, getPreset, type ZoneRole } from "../../rules/sitrep/presets.js";
import { findRevealedTrueZone } from "../../rules/sitrep/scoring/last-round.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import type { Gain, Outcome } from "../../rules/sitrep/sitrep-state.js";
import type { ZonePresence } from "../../storage/sitrep/entries.js";
import { countsAsPc } from "../characters/identity.js";
import { isDefeated } from "../characters/in-fight.js";
import { computeLiveHeadcounts, computeZonePresence } from "../sitrep/headcounts.js";
import { isCutShort } from "../sitrep/marks.js";
import type { SeenInPlay, Zone } from "../sitrep/sitrep.js";
import { findCurrentSitrep } from "../sitrep/sitreps.js";
import { canBeHeld, listMarkableWorks, listObjectiveZones } from "../sitrep/work-objectives.js";
import { isInZone, listZones } from "../sitrep/zones.js";
import type { SeenWork } from "../works/work.js";
import { findWork } from "../works/works.js";
import { getCurrentViewer } from "./viewer.js";
import { toRunWithSecrets } from "./with-secrets.js";

export const isPublicRole = (role: ZoneRole): boolean => role !== "enemy" && role !== "ingress";

/** The zone of a hidden work is hidden with it. */
export const listSeenZones = (scene: Scene): Zone[] =>
  listZones(scene).filter(
    ({ id, role }) => getCurrentViewer().isGM || (isPublicRole(role) && !findWork(scene, id)?.hidden),
  );

/** Returns the id of the true zone. The GM always knows it, and the players know it once they have found it. */
export const findKnownTrueZone = ({ run, state }: SeenInPlay, viewer = getCurrentViewer()): string | undefined =>
  viewer.isGM ? toRunWithSecrets(run).setup.trueZone : findRevealedTrueZone(toRunWithSecrets(run).setup, state);

/** Returns the zone that the GM has chosen as the true one before the start. Returns null unless the user is a GM. */
export const findChosenTrueZone = (scene: Scene): string | null =>
  getCurrentViewer().isGM ? (findCurrentSitrep(scene)?.trueZone ?? null) : null;

export interface ZoneForecast extends Gain {
  /** The verdict is the outcome if this round were the last. It is null where it would reveal the true zone. */
  verdict: Outcome | null;
}

export interface ZoneStatus {
  headcounts: Headcounts;
  forecast: ZoneForecast;
}

/**
 * Returns the zones' headcounts and a forecast for this round. If the round already has a record, the forecast uses the
 * record, wherever the tokens stand.
 */
export function computeZoneStatus(inPlay: SeenInPlay): ZoneStatus {
  const { sitrep, run, state, round } = inPlay;
  const headcounts = state.outcome && !isCutShort(inPlay) ? state.zones : computeLiveHeadcounts(sitrep.scene, run);
  const forecast = previewRoundEnd(run.setup, state, run.records.get(round)?.zones ?? headcounts);
  const isSecret = getPreset(sitrep).hasTrueZone && !findKnownTrueZone(inPlay);
  return { headcounts, forecast: isSecret ? { ...forecast, verdict: null } : forecast };
}

/** Lists the zones that a token stands in and could survey. */
export function listSurveyableZones({ sitrep: { scene }, run, state }: SeenInPlay, token: TokenDocument): Zone[] {
  if (!getPreset(run.setup).hasTrueZone || !countsAsPc(scene, token) || isDefeated(token)) return [];
  const unsurveyed = listZones(scene).filter(
    ({ id }) => toRunWithSecrets(run).names.has(id) && !state.surveyed.includes(id),
  );
  return unsurveyed.filter((zone) => isInZone(scene, zone, token));
}

/**
 * Lists who counted in each zone as a round ended, or who counts at present if the round has no record. The list is
 * empty unless the user is a GM.
 */
export function listPresentInZones(
  { sitrep: { scene }, run }: SeenInPlay,
  round: number | null,
): (Omit<ZonePresence, "who"> & { name: string })[] {
  const present = run.records.get(round ?? 0)?.present ?? computeZonePresence(scene, run);
  return getCurrentViewer().isGM ? present.map(({ who, ...rest }) => ({ ...rest, name: who.name })) : [];
}

/** Only the GM sets up a sitrep. */
export const listSeenObjectiveZones = (scene: Scene, chosen: ChosenPreset): Zone[] =>
  getCurrentViewer().isGM ? listObjectiveZones(scene, chosen) : [];

export const listSeenMarkableWorks = (scene: Scene, chosen: ChosenPreset): SeenWork[] =>
  getCurrentViewer().isGM ? listMarkableWorks(scene, chosen) : [];

/** Returns whether an objective is a work that has no room for anyone, so that it can only be destroyed. */
export function mustBeDestroyed({ sitrep, run }: SeenInPlay, objective: string): boolean {
  const work = run.works.has(objective) && findWork(sitrep.scene, objective);
  return !!work && !canBeHeld(work);
}
