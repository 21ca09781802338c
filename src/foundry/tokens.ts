import type { Who } from "../storage/requests.js";
import type { Side } from "../rules/index.js";
import { flagsOf, idOf } from "./flags.js";
import { t } from "./i18n.js";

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

let isDestroyed: (actor: Actor) => boolean = () => false;

/** Lets the game system say who is out of the fight without being marked defeated. */
export function judgeDestroyedBy(judge: (actor: Actor) => boolean): void {
  isDestroyed = judge;
}

/** The tokens that a combat marks as defeated. They are kept, so that a move does not search every combatant. */
let marked: Set<string> | undefined;

export function forgetCombatants(): void {
  marked = undefined;
}

export function isDefeated(token: TokenDocument): boolean {
  if (token.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED)) return true;
  if (token.actor && isDestroyed(token.actor)) return true;
  marked ??= new Set(
    game.combats.contents
      .flatMap(({ combatants }) => combatants.filter(({ defeated }) => defeated))
      .map(({ sceneId, tokenId }) => [sceneId, tokenId].join()),
  );
  return marked.has([token.parent?.id, token.id].join());
}

/** Foundry lets anyone change a token that has no actor; here only the GM acts for it. */
export const owns = (user: User, actor: Actor | null): boolean =>
  user.isGM || (actor?.testUserPermission(user, "OWNER") ?? false);

export const whoIs = (token: TokenDocument): Who => ({ token: idOf(token), name: token.name, hidden: token.hidden });

export const isHidden = (scene: Scene, who: Who): boolean => scene.tokens.get(who.token ?? "")?.hidden ?? who.hidden;

/** A name that may be shown: to everyone, unless `toGm`. */
export function nameOf(scene: Scene, who: Who, toGm = false): string {
  return isHidden(scene, who) && !toGm ? t("Common.someone") : who.name;
}

export const tokensById = (scene: Scene, ids: Iterable<string>): TokenDocument[] =>
  [...ids].flatMap((id) => scene.tokens.get(id) ?? []);
