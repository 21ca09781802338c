// This file reads what Dig In needs to know about a token.
import { isRecord } from "../rules/checked/input.js";
import { hasAnyFlag, hasFlag, readFlag } from "./flags.js";
import { computeStableId, idOf } from "./ids.js";
import { isPlayerOwned } from "./ownership.js";
import { findTokenLevel } from "./versions.js";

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

export const isObjective = (token: TokenDocument): boolean => readFlag(token, "objective") === true;

/** Returns the id for a stand-in that replaces the actor with the id `replacedId`, or for a world's first stand-in. */
export const computeStandInId = (replacedId = ""): string => computeStableId("stand-in", replacedId);

/**
 * The stand-in is the blank actor that Dig In gives to tokens that have no other. An unlinked token's own copy of the
 * actor has the same id and flags. A world's first stand-in is known by its id, whichever format its flag has.
 */
export const isStandIn = (actor: Actor | null): boolean =>
  !!actor && hasFlag(actor, "standIn") && (readFlag(actor, "standIn") === actor.id || actor.id === computeStandInId());

export const isComrade = (token: TokenDocument): boolean => readFlag(token, "comrade") === true;

export const isFlying = (token: TokenDocument): boolean =>
  ["fly", "flying", "hovering"].some((status) => token.hasStatusEffect(status));

export const isOnScene = (token: TokenDocument): boolean => !!token.parent?.tokens.has(idOf(token));

export const listTokensById = (scene: Scene, ids: Iterable<string>): TokenDocument[] =>
  [...ids].flatMap((id) => scene.tokens.get(id) ?? []);

/**
 * The status is ignored on an objective that uses the stand-in. The stand-in has no hit points, so a game system may
 * mark it as defeated at the first stray blast.
 */
export const hasDefeatedStatus = (token: TokenDocument): boolean =>
  token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED) && !(isStandIn(token.actor) && isObjective(token));

/** Tests for an actor without reading `token.actor`, which on v14 builds an unlinked token's own copy of it. */
export const hasActor = ({ actorId }: TokenDocument): boolean => game.actors.has(actorId ?? "");

/** Returns true if Dig In has hidden the token because the token has left the map. */
export const isExtracted = (token: TokenDocument): boolean => hasFlag(token, "extracted");

/** Returns the weight in a zone that the GM has set for this token, or undefined if the GM has set none. */
export const readOwnWeight = (token: TokenDocument): number | undefined => readFlag(token, "weight") ?? undefined;

/** Returns null for the stand-in. Its sheet is blank, so its token is treated as one with no actor. */
export const findActorWithSheet = (actor: Actor | null): Actor | null => (isStandIn(actor) ? null : actor);

/** Reads the stored changes to an unlinked token's actor, because on v14 reading the actor itself would build it. */
export const hasFlagsOnOwnActor = ({ actorLink, _source }: TokenDocument): boolean =>
  !actorLink && hasAnyFlag(_source.delta ?? {});

function differsFrom(changes: unknown, base: unknown): boolean {
  if (!isRecord(changes) || !isRecord(base)) return JSON.stringify(changes) !== JSON.stringify(base);
  return Object.entries(changes).some(([key, value]) => differsFrom(value, base[key]));
}

/**
 * Returns whether an unlinked token's own sheet has any figure that its actor's has not, as it does once it is hurt.
 */
export const hasOwnSheetChanges = ({ _source, actorId }: TokenDocument): boolean =>
  differsFrom(_source.delta?.system ?? {}, game.actors.get(actorId ?? "")?._source.system ?? {});
