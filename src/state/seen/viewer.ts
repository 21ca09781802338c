// This folder is the one filter for secrets. The interface learns of works, tokens and objectives only through it, and
// ESLint holds it to that.
import type { Audience } from "../../foundry/audience.js";
import { owns } from "../../foundry/tokens.js";

/** Whom something is shown to. */
export interface Viewer {
  /** Null where it stands for any of several users. */
  id: string | null;
  isGM: boolean;
  owns(token: TokenDocument): boolean;
}

export const viewerOf = (user: User): Viewer => ({
  id: user.id,
  isGM: user.isGM,
  owns: ({ actor }) => owns(user, actor),
});

export const me = (): Viewer => viewerOf(game.user);

/** For text that every player may come to read, whoever's client makes it. */
export const ANY_PLAYER: Viewer = { id: null, isGM: false, owns: () => false };

export const ANY_GM: Viewer = { id: null, isGM: true, owns: () => true };

/** The least trusted of an audience. */
export function viewerFor(audience: Audience): Viewer {
  return audience !== "everyone" && audience.every((id) => game.users.get(id)?.isGM) ? ANY_GM : ANY_PLAYER;
}
