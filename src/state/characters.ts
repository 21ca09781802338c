import { readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { isComrade, isObjective, isStandIn, sideOf, whoIs } from "../foundry/tokens.js";
import type { Who } from "../storage/requests.js";
import { system } from "../systems/system.js";

/** Someone who can make a test: a token, or an actor who has none on the scene. */
export interface Character {
  /** The same for every token of a linked actor, and different for each unlinked one. */
  key: string;
  actor: Actor | null;
  token: TokenDocument | null;
  who: Who;
}

export function characterOfToken(token: TokenDocument): Character {
  const { actor } = token;
  const key = actor && token.actorLink ? system.characterKey(actor) : idOf(token);
  return { key, actor, token, who: whoIs(token) };
}

/** With no token of its own, an actor acts through that of the same character: a pilot through their mech. */
export function characterOfActor(scene: Scene, actor: Actor): Character {
  const key = system.characterKey(actor);
  const linked = scene.tokens.filter(({ actorLink }) => actorLink);
  const token =
    actor.token ??
    linked.find(({ actorId }) => actorId === actor.id) ??
    linked.find((other) => other.actor?.isOwner && characterOfToken(other).key === key);
  return token
    ? characterOfToken(token)
    : { key, actor, token: null, who: { token: null, name: actor.name, hidden: false } };
}

/** One for each character among the tokens, leaving out those that make no tests. */
export function charactersOf(tokens: TokenDocument[]): Character[] {
  const all = tokens.filter((token) => !isObjective(token) && !isComrade(token)).map(characterOfToken);
  return all.filter(({ key }, at) => all.findIndex((other) => other.key === key) === at);
}

/** The sample scene's squad has no sheets, and says so itself. */
export function isPc(token: TokenDocument): boolean {
  const { actor } = token;
  return actor && !isStandIn(actor) ? system.isPc(actor) : readFlag(token, "pc") === true;
}

export const pcsOn = (scene: Scene): Character[] =>
  charactersOf(scene.tokens.filter((token) => sideOf(token) === "pc" && isPc(token)));

/** Ruling: where no token is known as a PC's, any on their side is taken for one. */
export const countsAsPc = (scene: Scene, token: TokenDocument): boolean =>
  sideOf(token) === "pc" && (isPc(token) || pcsOn(scene).length === 0) && !isComrade(token);
