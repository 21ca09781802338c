// This folder is the one filter for secrets. The interface reads works, tokens and objectives only through it, and an
// ESLint rule enforces that.
import type { Audience } from "../../foundry/audience.js";
import { ownsActor } from "../../foundry/ownership.js";

/** A viewer is the user, or the kind of user, that something is shown to. */
export interface Viewer {
  /** The id is null if the viewer stands for any of several users. */
  id: string | null;
  isGM: boolean;
  owns(token: TokenDocument): boolean;
}

export const toViewer = (user: User): Viewer => ({
  id: user.id,
  isGM: user.isGM,
  owns: ({ actor }) => ownsActor(user, actor),
});

export const getCurrentViewer = (): Viewer => toViewer(game.user);

/** This viewer is used for text that every player may come to read, no matter whose client builds it. */
export const ANY_PLAYER: Viewer = { id: null, isGM: false, owns: () => false };

export const ANY_GM: Viewer = { id: null, isGM: true, owns: () => true };

/** Returns a viewer for the least trusted member of an audience. */
export function getAudienceViewer(audience: Audience): Viewer {
  return audience !== "everyone" && audience.every((id) => game.users.get(id)?.isGM) ? ANY_GM : ANY_PLAYER;
}
