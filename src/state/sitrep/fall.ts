// This file tells whether the squad has fallen.
import { isObjective } from "../../foundry/tokens.js";
import { countsAsPc, getTokenCharacter } from "../characters/identity.js";
import { isDown } from "../characters/in-fight.js";
import { isPc } from "../characters/sides.js";
import { hasLaterEvents } from "./in-play.js";
import type { SeenInPlay } from "./sitrep.js";

const isSquadToken = (scene: Scene, token: TokenDocument): boolean => !isObjective(token) && countsAsPc(scene, token);

/** A standing PC is still on the map and able to act. A PC whom the GM has hidden is not on the field. */
const isStandingPc = ({ sitrep: { scene }, state }: SeenInPlay, token: TokenDocument): boolean =>
  !token.hidden &&
  isSquadToken(scene, token) &&
  !isDown(token) &&
  !state.extracted.some((key) => key === getTokenCharacter(token).key);

/**
 * Returns true if a PC is down, and no other is standing. The usual case comes first, because it ends the search early.
 */
export function hasSquadFallen(inPlay: SeenInPlay): boolean {
  const { scene } = inPlay.sitrep;
  if (scene.tokens.some((token) => isStandingPc(inPlay, token))) return false;
  return scene.tokens.some((token) => isDown(token) && isSquadToken(scene, token));
}

/** Returns true while the GM has yet to say whether the fall of the last PC is a defeat. */
export const isFallUndecided = ({ run, state, round }: SeenInPlay): boolean =>
  run.fall?.state === "asked" && run.fall.round <= round && !state.outcome;

/** Returns the state that the record of the fall should change to, or undefined if the record is right as it is. */
export function findFallChange(inPlay: SeenInPlay): "asked" | "over" | undefined {
  const { sitrep, run, state, victoryWaitsIn } = inPlay;
  // Healing the PCs after the fight must not release a victory that the GM has not agreed to.
  if (state.outcome || state.secured || victoryWaitsIn !== null || hasLaterEvents(inPlay)) return undefined;
  // Only a true PC ends the fall, because deleting the fallen PCs' tokens makes their allies count as PCs.
  if (run.fall && run.fall.state !== "over")
    return sitrep.scene.tokens.some((token) => isStandingPc(inPlay, token) && isPc(token)) ? "over" : undefined;
  return hasSquadFallen(inPlay) ? "asked" : undefined;
}
