// A wave is a group of enemies that arrives during the fight. This file finds the waves that are due, and how each
// fares.
import { isBlankUuid, matchActor } from "../../foundry/actors.js";
import { idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { listWaveTokenIds, type Wave } from "../../storage/sitrep/record.js";
import type { ActorReference, WaveActor } from "../../storage/sitrep/wave-entries.js";
import { findSharedPool } from "../../systems/sheet-damage.js";
import { listPcs } from "../characters/identity.js";
import { isDown } from "../characters/in-fight.js";
import type { SitrepInPlay } from "./sitrep.js";
import { findCurrentSitrep } from "./sitreps.js";
import { listZonesWithRole } from "./zones.js";

export const listWaves = (scene: Scene): Wave[] => findCurrentSitrep(scene)?.waves ?? [];

/** Returns whether the wave has yet to arrive, and still has anyone to bring. */
export const isWaveWaiting = (scene: Scene, { from, tokens, actors }: Wave): boolean =>
  !from && (actors.length > 0 || tokens.some((token) => scene.tokens.has(token)));

export interface WaveStrength {
  /** This many tokens came. */
  size: number;
  standing: TokenDocument[];
}

/** Ruling: a token is lost once it is down or deleted. One that the GM hides is not. */
export const measureStrength = (scene: Scene, tokens: string[]): WaveStrength => ({
  size: tokens.length,
  standing: listTokensById(scene, tokens).filter((token) => !isDown(token)),
});

export const hasLostPercentage = ({ size, standing }: WaveStrength, percentage: number): boolean =>
  100 * (size - standing.length) >= percentage * size;

function isWaveDue({ sitrep: { scene, waves }, run, round }: SitrepInPlay, wave: Wave): boolean {
  if (!wave.afterLoss) return wave.round <= round;
  const followed = waves.find(({ id }) => id === wave.follows);
  // A wave whose tokens were all deleted before it came never arrives, so it is not waited for.
  if (followed && isWaveWaiting(scene, followed)) return false;
  const tokens = followed ? listWaveTokenIds(followed) : (run.atStart?.enemies ?? []);
  return hasLostPercentage(measureStrength(scene, tokens), wave.afterLoss);
}

/** Lists the waves whose time has come and that have yet to arrive. */
export const listDueWaves = (inPlay: SitrepInPlay): Wave[] =>
  inPlay.sitrep.waves.filter(
    (wave) => !inPlay.state.outcome && isWaveWaiting(inPlay.sitrep.scene, wave) && isWaveDue(inPlay, wave),
  );

export const toWaveActorReference = ({ actor, name, source }: WaveActor): ActorReference =>
  isBlankUuid(actor) ? { name } : { name, uuid: actor, ...(source && { source }) };

/** Returns the UUID that a wave's actor has in this world, which may not be the world that the wave was planned in. */
export const findWaveActorUuid = (entry: WaveActor): string | undefined =>
  isBlankUuid(entry.actor) ? entry.actor : matchActor(toWaveActorReference(entry));

export const listMissingActors = ({ actors }: Pick<Wave, "actors">): WaveActor[] =>
  actors.filter((entry) => !findWaveActorUuid(entry));

/** Returns the number that a count for each PC is multiplied by. */
export function countPcsForWaves(scene: Scene): number {
  const sitrep = findCurrentSitrep(scene);
  return sitrep?.run?.setup.pcs ?? sitrep?.pcs ?? Math.max(1, listPcs(scene).length);
}

/** Returns the zone for a new wave, which is the next of the ingress zones or, without any, of the enemy's. */
export function findNextWaveZone(scene: Scene): string | null {
  const ingress = listZonesWithRole(scene, "ingress");
  const zones = (ingress.length > 0 ? ingress : listZonesWithRole(scene, "enemy")).map(idOf);
  return zones[(zones.indexOf(listWaves(scene).at(-1)?.zone ?? "") + 1) % zones.length] ?? null;
}

/** Lists the tokens that were made for a wave, with the further ones that a game system adds to a troop. */
export function listMadeTokens(scene: Scene, { made }: Wave): TokenDocument[] {
  const tokens = listTokensById(
    scene,
    made.map(({ token }) => token),
  );
  const pools = new Set(tokens.flatMap((token) => findSharedPool(token) ?? []));
  return pools.size === 0
    ? tokens
    : [...new Set([...tokens, ...scene.tokens.filter((token) => pools.has(findSharedPool(token) ?? ""))])];
}
