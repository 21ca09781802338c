// This file filters zones for a viewer. Only the GM knows where the enemy comes from, and which zone is the true one.
import { ifEndedNow } from "../../rules/sitrep/play.js";
import { presetOf, type ZoneRole } from "../../rules/sitrep/presets.js";
import { foundZone } from "../../rules/sitrep/scoring/last-round.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import type { Gain, Outcome } from "../../rules/sitrep/sitrep-state.js";
import { InZone } from "../../storage/sitrep/entries.js";
import { countsAsPc } from "../characters.js";
import { isDefeated } from "../defeat.js";
import { liveHeadcounts, whoStandsWhere } from "../sitrep/headcounts.js";
import { isCutShort } from "../sitrep/marks.js";
import type { SeenInPlay, Zone } from "../sitrep/sitrep.js";
import { currentSitrep } from "../sitrep/sitreps.js";
import { isInZone, zonesOf } from "../sitrep/zones.js";
import { me } from "./viewer.js";
import { runWithSecrets } from "./with-secrets.js";

export const isPublicRole = (role: ZoneRole): boolean => role !== "enemy" && role !== "ingress";

export const seenZones = (scene: Scene): Zone[] => zonesOf(scene).filter(({ role }) => me().isGM || isPublicRole(role));

/** Returns the id of the true zone. The GM always knows it, and the players know it once they have found it. */
export const knownTrueZone = ({ run, state }: SeenInPlay, viewer = me()): string | undefined =>
  viewer.isGM ? runWithSecrets(run).setup.trueZone : foundZone(runWithSecrets(run).setup, state);

/** Returns the zone that the GM has chosen as the true one before the start. Returns null unless the user is a GM. */
export const chosenTrueZone = (scene: Scene): string | null =>
  me().isGM ? (currentSitrep(scene)?.trueZone ?? null) : null;

export interface ZoneForecast extends Gain {
  /** The verdict is the outcome if this round were the last. It is null where it would reveal the true zone. */
  verdict: Outcome | null;
}

export interface ZonesNow {
  headcounts: Headcounts;
  forecast: ZoneForecast;
}

/**
 * Returns the zones' headcounts and a forecast for this round. If the round already has a record, the forecast uses the
 * record, wherever the tokens stand.
 */
export function zonesNow(inPlay: SeenInPlay): ZonesNow {
  const { sitrep, run, state, round } = inPlay;
  const headcounts = state.outcome && !isCutShort(inPlay) ? state.zones : liveHeadcounts(sitrep.scene, run);
  const forecast = ifEndedNow(run.setup, state, run.records.get(round)?.zones ?? headcounts);
  const isSecret = presetOf(sitrep).hasTrueZone && !knownTrueZone(inPlay);
  return { headcounts, forecast: isSecret ? { ...forecast, verdict: null } : forecast };
}

/** Lists the zones that a token stands in and could survey. */
export function surveyable({ sitrep: { scene }, run, state }: SeenInPlay, token: TokenDocument): Zone[] {
  if (!presetOf(run.setup).hasTrueZone || !countsAsPc(scene, token) || isDefeated(token)) return [];
  const unsurveyed = zonesOf(scene).filter(
    ({ id }) => runWithSecrets(run).names.has(id) && !state.surveyed.includes(id),
  );
  return unsurveyed.filter((zone) => isInZone(scene, zone, token));
}

/**
 * Lists who counted in each zone as a round ended, or who counts at present if the round has no record. The list is
 * empty unless the user is a GM.
 */
export function presentIn(
  { sitrep: { scene }, run }: SeenInPlay,
  round: number | null,
): (Omit<InZone, "who"> & { name: string })[] {
  const present = run.records.get(round ?? 0)?.present ?? whoStandsWhere(scene, run);
  return me().isGM ? present.map(({ who, ...rest }) => ({ ...rest, name: who.name })) : [];
}
