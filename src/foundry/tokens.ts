import type { Point } from "../geometry/plane.js";
import type { Side } from "../rules/sitrep/sides.js";
import type { Alias, Who } from "../storage/requests.js";
import { hasFlag, readFlag } from "./flags.js";
import { idOf } from "./ids.js";
import { findTokenLevel, Spot } from "./versions.js";

export type Placement = Pick<TokenDocument, "x" | "y" | "elevation" | "width" | "height"> & {
  shape: CONST.TOKEN_SHAPES;
  /** Levels exist on v14 only. */
  level?: string;
};

/**
 * Returns where the token is once its move has ended. During an animation, the token's own fields hold positions along
 * the way.
 */
export function getTokenPlacement(token: TokenDocument): Placement {
  const { x, y, elevation, width, height, shape } = token._source;
  return { x, y, elevation, width, height, shape, level: findTokenLevel(token) } as Placement;
}

/**
 * Returns null unless the token is friendly or hostile. Foundry makes every new token hostile, so that disposition does
 * not turn a player's character against the PCs. Only the GM's `turncoat` flag does.
 */
export function findTokenSide(token: TokenDocument): Side | null {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (token.disposition !== FRIENDLY && token.disposition !== HOSTILE) return null;
  if (isPlayerOwned(token)) return isTurncoat(token) ? "npc" : "pc";
  return token.disposition === FRIENDLY ? "pc" : "npc";
}

export const isPlayerOwned = ({ actor }: TokenDocument): boolean => !!actor?.hasPlayerOwner;

export const isTurncoat = (token: TokenDocument): boolean => readFlag(token, "turncoat") === true;

export const hasSecretDisposition = ({ disposition }: TokenDocument): boolean =>
  disposition === CONST.TOKEN_DISPOSITIONS.SECRET;

/**
 * Returns true if every player may know the token's name. Tokens display no name by default, so that default does not
 * make an objective's name a secret.
 */
export function isNamePublic(token: TokenDocument): boolean {
  if (token.hidden || hasSecretDisposition(token)) return false;
  const { NONE, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const publicModes: number[] = isObjective(token) ? [NONE, HOVER, ALWAYS] : [HOVER, ALWAYS];
  return publicModes.includes(token.displayName) || isPlayerOwned(token);
}

export function getTokenAlias(token: TokenDocument): Alias {
  const side = !token.hidden && findTokenSide(token);
  return side ? ({ pc: "ally", npc: "enemy" } as const)[side] : "someone";
}

export const isObjective = (token: TokenDocument): boolean => readFlag(token, "objective") === true;

/**
 * The stand-in is the blank actor that Dig In gives to tokens that have no other. An unlinked token's own copy of the
 * actor has the same flags.
 */
export const isStandIn = (actor: Actor | null): boolean => !!actor && hasFlag(actor, "standIn");

export const isComrade = (token: TokenDocument): boolean => readFlag(token, "comrade") === true;

export const isFlying = (token: TokenDocument): boolean =>
  ["fly", "flying"].some((status) => token.hasStatusEffect(status));

/** Foundry lets anyone change a token that has no actor, but in Dig In only a GM acts for such a token. */
export const ownsActor = (user: User, actor: Actor | null): boolean =>
  user.isGM || (actor?.testUserPermission(user, "OWNER") ?? false);

/** Records the token's identity as it is at this moment, to be stored in a journal entry. */
export const toWho = (token: TokenDocument): Who => ({
  token: idOf(token),
  name: token.name,
  hidden: token.hidden,
  ...(!isNamePublic(token) && { alias: getTokenAlias(token) }),
});

export const isOnScene = (token: TokenDocument): boolean => !!token.parent?.tokens.has(idOf(token));

export const listTokensById = (scene: Scene, ids: Iterable<string>): TokenDocument[] =>
  [...ids].flatMap((id) => scene.tokens.get(id) ?? []);

/**
 * The status is ignored on an objective that uses the stand-in. The stand-in has no hit points, so a game system may
 * mark it as defeated at the first stray blast.
 */
export const hasDefeatedStatus = (token: TokenDocument): boolean =>
  token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED) && !(isStandIn(token.actor) && isObjective(token));

/** Moves a token without crossing the ground in between, where a wall, or in dnd5e a creature, would stop it. */
export function displaceToken(token: TokenDocument, to: Point & Partial<Spot>): Promise<unknown> {
  const options: object = { constrainOptions: { ignoreTokens: true } };
  return token.move({ ...to, x: Math.round(to.x), y: Math.round(to.y), action: "displace" }, options);
}

/** Returns true if Dig In has hidden the token because the token has left the map. */
export const isExtracted = (token: TokenDocument): boolean => hasFlag(token, "extracted");

/** Returns the weight in a zone that the GM has set for this token, or undefined if the GM has set none. */
export const readOwnWeight = (token: TokenDocument): number | undefined => readFlag(token, "weight") ?? undefined;

/** Returns null for the stand-in. Its sheet is blank, so its token is treated as one with no actor. */
export const findActorWithSheet = (actor: Actor | null): Actor | null => (isStandIn(actor) ? null : actor);
