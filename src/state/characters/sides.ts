// This folder alone decides who a character is (identity.ts), whose side it is on (this file), and whether it is in the
// fight (in-fight.ts).
import { readFlag } from "../../foundry/flags.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { hasSecretDisposition, isObjective, isStandIn, isTurncoat } from "../../foundry/tokens.js";
import type { Side } from "../../rules/sitrep/sides.js";
import type { Alias } from "../../storage/requests.js";
import { system } from "../../systems/system.js";
import { isBystander } from "./in-fight.js";

/** Returns whether the token is a PC. A blank token has no sheet, so it says so in a flag. */
export function isPc(token: TokenDocument): boolean {
  const { actor } = token;
  return actor && !isStandIn(actor) ? system.isPc(actor) : readFlag(token, "pc") === true;
}

/**
 * A player's own PC acts for the PCs whatever its disposition. Any other token must be friendly or hostile. Foundry
 * makes every new token hostile, so that disposition does not turn a player's token against the PCs.
 */
function findSideByDisposition(token: TokenDocument): Side | null {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  // The stored value is read for the stand-in, because pf2e replaces a token's disposition with that of its actor.
  const { disposition } = isStandIn(token.actor) ? token._source : token;
  const takesSide = disposition === FRIENDLY || disposition === HOSTILE;
  if (isPlayerOwned(token) && (takesSide || (isPc(token) && !isObjective(token)))) return "pc";
  if (!takesSide) return null;
  return disposition === FRIENDLY ? "pc" : "npc";
}

/**
 * Returns null for a token that takes no side. Ruling: a game system that has sides of its own decides, for a player's
 * character too, except that a Secret token's side is not given away. The GM's `turncoat` mark turns a player's token
 * against the PCs.
 */
export function findTokenSide(token: TokenDocument): Side | null {
  const inSystem = hasSecretDisposition(token) ? undefined : system.sideOf(token.actor);
  const side = inSystem === undefined ? findSideByDisposition(token) : inSystem;
  return side && isTurncoat(token) && isPlayerOwned(token) ? "npc" : side;
}

export function getTokenAlias(token: TokenDocument): Alias {
  const side = !token.hidden && findTokenSide(token);
  return side ? ({ pc: "ally", npc: "enemy" } as const)[side] : "someone";
}

/** Returns whether the token is one of the enemy's fighters, whether or not it still stands. */
export const isEnemyFighter = (token: TokenDocument): boolean =>
  findTokenSide(token) === "npc" && !isObjective(token) && !isBystander(token);
