// An extracted token is hidden, and Foundry gives a player no vision from a hidden token. This file finds the players
// who are left with none, and the actors through which they could go on watching the fight.
import { isPlayerOwned, ownsActor } from "../../foundry/ownership.js";
import { isExtracted, isObjective } from "../../foundry/tokens.js";
import { listPcs } from "../characters/identity.js";
import { findInPlay } from "./in-play.js";

/** Returns true while the user has a token that has left the map of a fight that is still going on. */
export const isWaitingOffMap = (scene: Scene, user: User): boolean =>
  scene.tokens.some(
    (token) => token.hidden && isExtracted(token) && !isObjective(token) && ownsActor(user, token.actor),
  ) && findInPlay(scene)?.state.outcome === null;

/** Lists the world actors of the players' PCs that are still on the map. */
export const listSquadActors = (scene: Scene): Actor[] =>
  listPcs(scene).flatMap(
    ({ token }) => (token && !token.hidden && isPlayerOwned(token) && game.actors.get(token.actorId ?? "")) || [],
  );

/** Lists the players who see nothing because their token was extracted, as long as there is a squad left to watch. */
export function listPlayersWithoutSight(scene: Scene): User[] {
  if (!scene.tokenVision || !scene.tokens.some(isExtracted) || listSquadActors(scene).length === 0) return [];
  const observesAToken = (user: User): boolean =>
    scene.tokens.some(({ hidden, actor }) => !hidden && !!actor?.testUserPermission(user, "OBSERVER"));
  return game.users.filter((user) => !user.isGM && isWaitingOffMap(scene, user) && !observesAToken(user));
}

export const getOwnershipLevel = ({ ownership }: Actor, user: string): number =>
  ownership[user] ?? ownership.default ?? 0;
