import { areAdjacent } from "../../foundry/grid.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { getOpposingSide } from "../../rules/sitrep/sides.js";
import { system } from "../../systems/system.js";
import { getBodyKey } from "../characters/identity.js";
import { isOnField } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { isHandling } from "./carrying.js";
import type { SeenInPlay } from "./sitrep.js";

/** Returns a key that identifies the current turn within its round, or null if it is nobody's turn. */
export function findCurrentTurnKey({ combat }: SeenInPlay): string | null {
  const combatant = combat?.started && combat.combatant;
  return combatant ? `${combatant.id ?? ""}:${system.activation(combatant)}` : null;
}

export const hasTheTurn = ({ combat, sitrep }: SeenInPlay, token: TokenDocument): boolean =>
  !!combat?.started && combat.combatant?.tokenId === token.id && combat.combatant.sceneId === sitrep.scene.id;

/** Returns the id of the entry that cancels a contest because its token can no longer Interact. */
export const getContestCancelId = (contest: string): string => computeStableId("cancel", contest);

/**
 * Lists the turns of this round in which the token Interacted. Ruling: a contest counts once a die is rolled, unless
 * the GM cancels it.
 */
export function listTurnsUsed({ sitrep, run, round }: SeenInPlay, token: TokenDocument): (string | null | undefined)[] {
  const ownTokenIds = sitrep.scene.tokens
    .filter((other) => other.actorId === token.actorId && getBodyKey(other) === getBodyKey(token))
    .map(idOf);
  const rolled = [...run.contests.values()].filter(
    ({ id, answers, cancelledBy }) => answers.length > 0 && [null, getContestCancelId(id)].includes(cancelledBy),
  );
  return [...run.events.filter(({ type }) => type === "interact"), ...rolled]
    .filter((attempt) => attempt.round === round && ownTokenIds.includes(attempt.who?.token ?? ""))
    .map(({ turn }) => turn);
}

/**
 * Lists every token that is near enough to contest, whether or not the rules let it, because the GM may select any of
 * them.
 */
export function listBystanders(
  { sitrep }: SeenInPlay,
  token: TokenDocument,
  objective: TokenDocument,
): TokenDocument[] {
  const { scene } = sitrep;
  const centre = getPreset(sitrep).contestedAround === "objective" ? objective : token;
  return scene.tokens.filter((other) => other !== token && !isObjective(other) && areAdjacent(scene, centre, other));
}

export function listOpponents(inPlay: SeenInPlay, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const side = getOpposingSide(findTokenSide(token) ?? "npc");
  const near = listBystanders(inPlay, token, objective).filter(
    (other) => findTokenSide(other) === side && isOnField(other),
  );
  // In a haul, only a token that handles the load can contest. Standing next to the load is not enough.
  return isHaul(inPlay.sitrep) ? near.filter((other) => isHandling(inPlay, other)) : near;
}
