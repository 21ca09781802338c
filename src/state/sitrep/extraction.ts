// This file decides who can leave the map, and whether the load leaves with them.
import { areAdjacent } from "../../foundry/grid.js";
import { isObjective } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { getTokenCharacter, isInSquadOf } from "../characters/identity.js";
import { isBystander, isDefeated, isDown } from "../characters/in-fight.js";
import { findLoad, isContestedBy } from "./carrying.js";
import type { SeenInPlay } from "./sitrep.js";
import { isInZone, listZonesWithRole } from "./zones.js";

type Extraction = LoggedEvent & { type: "extract" };

/** Lists the extractions that count in the round now in play. */
export const listExtractions = ({ run, state }: SeenInPlay): Extraction[] =>
  (isHaul(run.setup) ? state.applied : [])
    .map((index) => run.events[index])
    .filter((event) => event?.type === "extract");

/** Returns why a token cannot leave the map from where it stands, or null if it can. */
export function whyNotExtract(
  inPlay: SeenInPlay,
  token: TokenDocument,
): "not-a-pc" | "defeated" | "off-field" | "extracted" | "not-in-zone" | null {
  const { scene } = inPlay.sitrep;
  if (!isInSquadOf(scene, token, inPlay.run.setup.pcs)) return "not-a-pc";
  if (isDefeated(token)) return "defeated";
  if (isBystander(token)) return "off-field";
  if (listExtractions(inPlay).some((event) => event.token === token.id)) return "extracted";
  return listZonesWithRole(scene, "extraction").some((zone) => isInZone(scene, zone, token)) ? null : "not-in-zone";
}

/**
 * Returns whether the load would leave the map with this PC. It does if it is next to the PC and no opponent contests
 * it. The load itself need not be in the zone.
 */
export function wouldSecureLoad(inPlay: SeenInPlay, token: TokenDocument): boolean {
  const load = findLoad(inPlay);
  return !!load && !load.hidden && areAdjacent(inPlay.sitrep.scene, token, load) && !isContestedBy(inPlay, "npc", load);
}

/** Returns whether no PC who could still leave the map remains, once the tokens in `leaving` have left. */
export function isNobodyLeft({ sitrep: { scene }, run, state }: SeenInPlay, ...leaving: TokenDocument[]): boolean {
  const extractedKeys = [...state.extracted, ...leaving.map((token) => getTokenCharacter(token).key)];
  return scene.tokens.contents.every(
    (other) =>
      !isInSquadOf(scene, other, run.setup.pcs) ||
      isObjective(other) ||
      isDown(other) ||
      extractedKeys.includes(getTokenCharacter(other).key),
  );
}
