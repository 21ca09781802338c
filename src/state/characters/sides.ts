// This folder alone decides who a character is (identity.ts), whose side it is on (this file), and whether it is in the
// fight (in-fight.ts).
import { readFlag } from "../../foundry/flags.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { isObjective, isStandIn, isTurncoat } from "../../foundry/tokens.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { Alias } from "../../storage/requests.js";
import { system } from "../../systems/system.js";

/** Returns whether the token is a PC. The sample scene's squad has no sheets, so its tokens say so in a flag. */
export function isPc(token: TokenDocument): boolean {
  const { actor } = token;
  return actor && !isStandIn(actor) ? system.isPc(actor) : readFlag(token, "pc") === true;
}

/**
 * Returns null for a token that takes no side. A player's own PC acts for the PCs whatever its disposition. Any other
 * token must be friendly or hostile. Foundry makes every new token hostile, so only the GM's `turncoat` mark turns a
 * player's token against the PCs.
 */
export function findTokenSide(token: TokenDocument): Side | null {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const takesSide = token.disposition === FRIENDLY || token.disposition === HOSTILE;
  if (isPlayerOwned(token) && (takesSide || (isPc(token) && !isObjective(token))))
    return isTurncoat(token) ? "npc" : "pc";
  if (!takesSide) return null;
  return token.disposition === FRIENDLY ? "pc" : "npc";
}

export function getTokenAlias(token: TokenDocument): Alias {
  const side = !token.hidden && findTokenSide(token);
  return side ? ({ pc: "ally", npc: "enemy" } as const)[side] : "someone";
}
