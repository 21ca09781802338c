import { idOf } from "./ids.js";
import { ownsActor } from "./ownership.js";
import { readChatMode } from "./versions.js";

/** An audience is who is shown a card or a roll: everyone, or the users with these ids. */
export type Audience = "everyone" | string[];

/** Lists the ids of the GMs, and of the users who own one of the tokens. */
export const listGmsAndOwners = (tokens: TokenDocument[] = []): string[] =>
  game.users.filter((user) => user.isGM || tokens.some(({ actor }) => ownsActor(user, actor))).map(idOf);

/**
 * Lists the players who may see a die that this user rolls now, or returns undefined if Foundry's roll mode is public.
 * Ruling: the GMs see every die, even in the mode Self, because they can correct every test.
 */
export function findPlayersAllowedByRollMode(): string[] | undefined {
  const mode = readChatMode();
  if (mode.startsWith("blind")) return [];
  if (!mode.startsWith("gm") && !mode.startsWith("self")) return undefined;
  return game.user.isGM ? [] : [idOf(game.user)];
}

/** Leaves out of an audience the players whom this user's roll mode does not allow to see a die. */
export function limitByRollMode(audience: Audience): Audience {
  const players = findPlayersAllowedByRollMode();
  if (!players) return audience;
  return [...listGmsAndOwners(), ...players].filter((id) => audience === "everyone" || audience.includes(id));
}

export const isInAudience = (audience: Audience): boolean =>
  audience === "everyone" || audience.includes(idOf(game.user));
