// The waves are the GM's secret.
import { hasOwnSheetChanges } from "../../foundry/tokens.js";
import { listWaveTokenIds, type Wave } from "../../storage/sitrep/record.js";
import { isDown } from "../characters/in-fight.js";
import type { SeenInPlay } from "../sitrep/sitrep.js";
import {
  isWaveWaiting,
  listDueWaves,
  listMadeTokens,
  listWaves,
  measureStrength,
  type WaveStrength,
} from "../sitrep/waves.js";
import { getCurrentViewer } from "./viewer.js";
import { toInPlayWithSecrets } from "./with-secrets.js";

export const listSeenWaves = (scene: Scene): Wave[] => (getCurrentViewer().isGM ? listWaves(scene) : []);

export const listSeenDueWaves = (inPlay: SeenInPlay): Wave[] =>
  getCurrentViewer().isGM ? listDueWaves(toInPlayWithSecrets(inPlay)) : [];

export const listSeenWaitingWaves = (scene: Scene): Wave[] =>
  listSeenWaves(scene).filter((wave) => isWaveWaiting(scene, wave));

export const listSeenArrivedWaves = (scene: Scene): Wave[] => listSeenWaves(scene).filter(({ from }) => from);

/** Counts the tokens that taking these waves back would delete, although they have been hurt. */
export const countHurtTokens = (scene: Scene, waves: Wave[]): number =>
  waves.flatMap((wave) => listMadeTokens(scene, wave)).filter((token) => isDown(token) || hasOwnSheetChanges(token))
    .length;

export const measureSeenWave = (scene: Scene, wave: Wave): WaveStrength =>
  measureStrength(scene, getCurrentViewer().isGM ? listWaveTokenIds(wave) : []);
