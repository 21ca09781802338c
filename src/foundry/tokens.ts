import type { Point } from "../geometry/plane.js";
import type { Side } from "../rules/sitrep/sides.js";
import type { Alias, Who } from "../storage/requests.js";
import { hasFlag, readFlag } from "./flags.js";
import { idOf } from "./ids.js";
import { levelOf, Spot } from "./versions.js";

export type Placement = Pick<TokenDocument, "x" | "y" | "elevation" | "width" | "height"> & {
  shape: CONST.TOKEN_SHAPES;
  /** v14 only. */
  level?: string;
};

/** Where the token is once it has arrived: while it is animated, its own fields are on the way there. */
export function placementOf(token: TokenDocument): Placement {
  const { x, y, elevation, width, height, shape } = token._source;
  return { x, y, elevation, width, height, shape, level: levelOf(token) } as Placement;
}

/** Foundry makes every new token hostile, so that does not turn a player's character against the PCs. Only the GM's word does. */
export function sideOf(token: TokenDocument): Side | null {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (token.disposition !== FRIENDLY && token.disposition !== HOSTILE) return null;
  if (isPlayers(token)) return isTurncoat(token) ? "npc" : "pc";
  return token.disposition === FRIENDLY ? "pc" : "npc";
}

export const isPlayers = ({ actor }: TokenDocument): boolean => !!actor?.hasPlayerOwner;

export const isTurncoat = (token: TokenDocument): boolean => readFlag(token, "turncoat") === true;

export const hasSecretDisposition = ({ disposition }: TokenDocument): boolean =>
  disposition === CONST.TOKEN_DISPOSITIONS.SECRET;

/** Whether every player may know its name. No token shows one until it is told to, so that keeps no objective's secret. */
export function isNamePublic(token: TokenDocument): boolean {
  if (token.hidden || hasSecretDisposition(token)) return false;
  const { NONE, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const showing: number[] = isObjective(token) ? [NONE, HOVER, ALWAYS] : [HOVER, ALWAYS];
  return showing.includes(token.displayName) || isPlayers(token);
}

export function aliasOf(token: TokenDocument): Alias {
  const side = !token.hidden && sideOf(token);
  return side ? ({ pc: "ally", npc: "enemy" } as const)[side] : "someone";
}

export const isObjective = (token: TokenDocument): boolean => readFlag(token, "objective") === true;

/** The blank actor that Dig In gives to tokens which have no other. An unlinked token's own copy has its flags. */
export const isStandIn = (actor: Actor | null): boolean => !!actor && hasFlag(actor, "standIn");

export const isComrade = (token: TokenDocument): boolean => readFlag(token, "comrade") === true;

export const isFlying = (token: TokenDocument): boolean =>
  ["fly", "flying"].some((status) => token.hasStatusEffect(status));

/** Foundry lets anyone change a token that has no actor; here only the GM acts for it. */
export const owns = (user: User, actor: Actor | null): boolean =>
  user.isGM || (actor?.testUserPermission(user, "OWNER") ?? false);

export const whoIs = (token: TokenDocument): Who => ({
  token: idOf(token),
  name: token.name,
  hidden: token.hidden,
  ...(!isNamePublic(token) && { alias: aliasOf(token) }),
});

export const isOnScene = (token: TokenDocument): boolean => !!token.parent?.tokens.has(idOf(token));

export const tokensById = (scene: Scene, ids: Iterable<string>): TokenDocument[] =>
  [...ids].flatMap((id) => scene.tokens.get(id) ?? []);

/** A stand-in has no hit points, so a game system may put a skull on an objective at the first stray blast. */
export const hasDefeatedStatus = (token: TokenDocument): boolean =>
  token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED) && !(isStandIn(token.actor) && isObjective(token));

/** Puts a token somewhere without its crossing the ground between, where a wall would stop it, or in dnd5e a creature. */
export function displace(token: TokenDocument, to: Point & Partial<Spot>): Promise<unknown> {
  const options: object = { constrainOptions: { ignoreTokens: true } };
  return token.move({ ...to, x: Math.round(to.x), y: Math.round(to.y), action: "displace" }, options);
}

/** Dig In has hidden it because it has left the map. */
export const isExtracted = (token: TokenDocument): boolean => hasFlag(token, "extracted");

/** Returns how much the GM says that a token counts for in a zone. */
export const ownWeightOf = (token: TokenDocument): number | undefined => readFlag(token, "weight") ?? undefined;

/** A stand-in's sheet is blank, so its token is treated as one with no actor. */
export const withSheet = (actor: Actor | null): Actor | null => (isStandIn(actor) ? null : actor);
