// This file tells whether the squad has fallen.
import { isObjective } from "../../foundry/tokens.js";
import { countsAsPc, getTokenCharacter } from "../characters/identity.js";
import { isDown } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { hasLaterEvents } from "./in-play.js";
import type { SeenInPlay } from "./sitrep.js";

/** Returns true if a PC on the map has fallen, and every other PC has fallen too or has been extracted. */
export function hasSquadFallen(
  { sitrep: { scene }, state }: SeenInPlay,
  hasFallen: (token: TokenDocument) => boolean,
): boolean {
  const isOut = (token: TokenDocument): boolean =>
    hasFallen(token) || state.extracted.includes(getTokenCharacter(token).key);
  const isSquad = (token: TokenDocument): boolean => !isObjective(token) && countsAsPc(scene, token);
  const fallen = scene.tokens.filter((token) => findTokenSide(token) === "pc" && hasFallen(token));
  return fallen.some(isSquad) && !scene.tokens.some((token) => isSquad(token) && !isOut(token));
}

/** Returns true while the GM has yet to say whether the fall of the last PC is a defeat. */
export const isFallUndecided = ({ run, state, round }: SeenInPlay): boolean =>
  run.fall?.state === "asked" && run.fall.round <= round && !state.outcome;

/** Returns the state that the record of the fall should change to, or undefined if the record is right as it is. */
export function findFallChange(inPlay: SeenInPlay): "asked" | "over" | undefined {
  const { run, state, victoryHeldIn } = inPlay;
  // Healing the PCs after the fight must not release a victory that the GM has not agreed to.
  if (state.outcome || state.secured || victoryHeldIn !== null || hasLaterEvents(inPlay)) return undefined;
  const isRecorded = !!run.fall && run.fall.state !== "over";
  if (hasSquadFallen(inPlay, isDown) === isRecorded) return undefined;
  return isRecorded ? "over" : "asked";
}
