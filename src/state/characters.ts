import { readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { findTokenSide, isComrade, isObjective, isStandIn, toWho } from "../foundry/tokens.js";
import type { Who } from "../storage/requests.js";
import { system } from "../systems/system.js";

/** A character is someone who can make a test: a token, or an actor that has no token on the scene. */
export interface Character {
  /** The key is the same for every token of a linked actor, and different for each unlinked token. */
  key: string;
  actor: Actor | null;
  token: TokenDocument | null;
  who: Who;
}

export function getTokenCharacter(token: TokenDocument): Character {
  const { actor } = token;
  const key = actor && token.actorLink ? system.characterKey(actor) : idOf(token);
  return { key, actor, token, who: toWho(token) };
}

/**
 * Returns an actor's character. An actor with no token of its own acts through another token of the same character, as
 * a pilot does through their mech.
 */
export function getActorCharacter(scene: Scene, actor: Actor): Character {
  const key = system.characterKey(actor);
  const linked = scene.tokens.filter(({ actorLink }) => actorLink);
  const token =
    actor.token ??
    linked.find(({ actorId }) => actorId === actor.id) ??
    linked.find((other) => other.actor?.isOwner && getTokenCharacter(other).key === key);
  return token
    ? getTokenCharacter(token)
    : { key, actor, token: null, who: { token: null, name: actor.name, hidden: false } };
}

/** Lists each character among the tokens once. Objectives and Comrades are left out, because they make no tests. */
export function listCharacters(tokens: TokenDocument[]): Character[] {
  const characters = tokens.filter((token) => !isObjective(token) && !isComrade(token)).map(getTokenCharacter);
  return characters.filter(({ key }, index) => characters.findIndex((other) => other.key === key) === index);
}

/** Returns whether the token is a PC. The sample scene's squad has no sheets, so its tokens say so in a flag. */
export function isPc(token: TokenDocument): boolean {
  const { actor } = token;
  return actor && !isStandIn(actor) ? system.isPc(actor) : readFlag(token, "pc") === true;
}

export const listPcs = (scene: Scene): Character[] =>
  listCharacters(scene.tokens.filter((token) => findTokenSide(token) === "pc" && isPc(token)));

/** Ruling: if no token on the scene is known to be a PC, any token on the PCs' side but a Comrade counts as one. */
export const countsAsPc = (scene: Scene, token: TokenDocument): boolean =>
  findTokenSide(token) === "pc" && (isPc(token) || listPcs(scene).length === 0) && !isComrade(token);
