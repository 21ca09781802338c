import type { Side } from "../rules/sitrep/events.js";
import type { Who } from "../storage/requests.js";
import { flagsOf } from "./flags.js";
import { idOf } from "./ids.js";

export type Placement = Pick<TokenDocument, "x" | "y" | "elevation" | "width" | "height"> & {
  shape: CONST.TOKEN_SHAPES;
};

/** Where the token is once it has arrived: while it is animated, its own fields are on the way there. */
export function placementOf(token: TokenDocument): Placement {
  const { x, y, elevation, width, height, shape } = token._source;
  return { x, y, elevation, width, height, shape } as Placement;
}

export function sideOf({ disposition }: TokenDocument): Side | null {
  if (disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY) return "pc";
  return disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE ? "npc" : null;
}

export const isObjective = (token: TokenDocument): boolean => flagsOf(token).objective === true;

export const isComrade = (token: TokenDocument): boolean => flagsOf(token).comrade === true;

export const isFlying = (token: TokenDocument): boolean =>
  ["fly", "flying"].some((status) => token.hasStatusEffect(status));

/** Foundry lets anyone change a token that has no actor; here only the GM acts for it. */
export const owns = (user: User, actor: Actor | null): boolean =>
  user.isGM || (actor?.testUserPermission(user, "OWNER") ?? false);

export const whoIs = (token: TokenDocument): Who => ({ token: idOf(token), name: token.name, hidden: token.hidden });

export const tokensById = (scene: Scene, ids: Iterable<string>): TokenDocument[] =>
  [...ids].flatMap((id) => scene.tokens.get(id) ?? []);

export const hasDefeatedStatus = (token: TokenDocument): boolean =>
  token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
