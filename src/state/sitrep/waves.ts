// A wave is a group of enemies that waits hidden. This file finds the waves that are due.
import { listTokensById } from "../../foundry/tokens.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { SitrepInPlay } from "./sitrep.js";
import { findCurrentSitrep } from "./sitreps.js";

export const listWaves = (scene: Scene): Wave[] => findCurrentSitrep(scene)?.waves ?? [];

/** Lists the waves whose round has come and that have yet to arrive. */
export const listDueWaves = ({ sitrep, round, state }: SitrepInPlay): Wave[] =>
  sitrep.waves.filter(
    (wave) =>
      !state.outcome && !wave.from && wave.round <= round && listTokensById(sitrep.scene, wave.tokens).length > 0,
  );
