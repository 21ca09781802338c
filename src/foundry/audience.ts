import { idOf } from "./ids.js";
import { ownsActor } from "./ownership.js";

/** An audience is who is shown a card or a roll: everyone, or the users with these ids. */
export type Audience = "everyone" | string[];

/** Lists the ids of the GMs, and of the users who own one of the tokens. */
export const listGmsAndOwners = (tokens: TokenDocument[] = []): string[] =>
  game.users.filter((user) => user.isGM || tokens.some(({ actor }) => ownsActor(user, actor))).map(idOf);
