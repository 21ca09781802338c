import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { hasSecretDisposition, isComrade, isNamePublic, isObjective } from "../../foundry/tokens.js";
import type { Who } from "../../storage/requests.js";
import { isAssignedCharacter } from "../../systems/generic-pcs.js";
import { system } from "../../systems/system.js";
import { derived } from "../derived.js";
import { readStoredPreparation } from "../preparation/preparation.js";
import { listWorks } from "../works/works.js";
import { findTokenSide, getTokenAlias, isPc } from "./sides.js";

/** A character is someone who can make a test: a token, or an actor that has no token on the scene. */
export interface Character {
  /** The key is the same for all the tokens and actors that stand for one character. */
  key: string;
  actor: Actor | null;
  token: TokenDocument | null;
  who: Who;
}

/** Records the token's identity as it is at this moment, to be stored in a journal entry. */
export const toWho = (token: TokenDocument): Who => ({
  token: idOf(token),
  name: token.name,
  hidden: token.hidden,
  ...(!isNamePublic(token) && { alias: getTokenAlias(token) }),
  ...(hasSecretDisposition(token) && { secret: true }),
});

/**
 * Maps the id of each token that has built on the scene to the key of the character that it built as. The works that
 * are gone count too, if they spent a preparation's hours.
 */
const getBuilderKeysByToken = derived(
  (scene: Scene) => [listWorks(scene), readStoredPreparation(scene)],
  (scene) => {
    const kept = [...(readStoredPreparation(scene)?.record?.kept.values() ?? [])].flatMap(({ shifts }) => shifts);
    const keys = new Map(kept.map(({ token, builder }) => [token, builder]));
    for (const job of listWorks(scene).flatMap(({ jobs }) => jobs))
      for (const { who, builder } of job.tests) keys.set(who.token, builder);
    return keys;
  },
);

/** An unlinked token is a character of its own, unless its actor is the character that a player was assigned. */
function getOwnCharacterKey(token: TokenDocument): string {
  const actor = token.actorLink ? token.actor : game.actors.get(token.actorId ?? "");
  return actor && (token.actorLink || isAssignedCharacter(actor)) ? system.characterKey(actor) : idOf(token);
}

/** Ruling: a token that has built stays the same character when it is given another actor, as in a change of shape. */
export function getTokenCharacter(token: TokenDocument): Character {
  const builtAs = token.parent && getBuilderKeysByToken(token.parent).get(token.id);
  return { key: builtAs ?? getOwnCharacterKey(token), actor: token.actor, token, who: toWho(token) };
}

/**
 * Returns an actor's character. An actor with no token of its own acts through another token of the same character, as
 * a pilot does through their mech.
 */
export function getActorCharacter(scene: Scene, actor: Actor): Character {
  const key = system.characterKey(actor);
  const linked = scene.tokens.filter(({ actorLink }) => actorLink || isAssignedCharacter(actor));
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

export const listPcs = (scene: Scene): Character[] =>
  listCharacters(scene.tokens.filter((token) => findTokenSide(token) === "pc" && isPc(token)));

/** Ruling: if no token on the scene is known to be a PC, any token on the PCs' side but a Comrade counts as one. */
export const countsAsPc = (scene: Scene, token: TokenDocument): boolean =>
  findTokenSide(token) === "pc" && (isPc(token) || listPcs(scene).length === 0) && !isComrade(token);

/**
 * Returns a key that is the same for copies of one PC's token, which hold ground and act only once between them. A
 * pilot and their mech are two bodies of one character, and linked copies of an NPC each have their own.
 */
export const getBodyKey = (token: TokenDocument): string =>
  isPlayerOwned(token) && isPc(token) ? [getTokenCharacter(token).key, token.actorId].join() : idOf(token);

/** Ranks how sure it is that a character is a PC: assigned to a player, with a linked token, or neither. */
function rankAsPc({ key, token }: Character): number {
  const isAssigned = game.users.some(
    ({ isGM, character }) => !isGM && !!character && system.characterKey(character) === key,
  );
  return isAssigned ? 2 : Number(token?.actorLink);
}

/**
 * Returns whether the token is one of a squad of `pcs` PCs. Ruling: if that many others are more surely PCs, it is
 * taken for a summons, however much it looks like a PC.
 */
export function isInSquadOf(scene: Scene, token: TokenDocument, pcs: number): boolean {
  if (!countsAsPc(scene, token)) return false;
  const rank = rankAsPc(getTokenCharacter(token));
  return listPcs(scene).filter((other) => rankAsPc(other) > rank).length < pcs;
}
