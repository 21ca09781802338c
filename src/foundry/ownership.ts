// This file tells which documents a player can write to, because nothing that is stored on those can be trusted.
import { isRegionPlayerOwned } from "./versions.js";

export const isPlayerOwned = ({ actor }: TokenDocument): boolean => !!actor?.hasPlayerOwner;

/** Foundry lets anyone change a token that has no actor, but in Dig In only a GM acts for such a token. */
export const ownsActor = (user: User, actor: Actor | null): boolean =>
  user.isGM || (actor?.testUserPermission(user, "OWNER") ?? false);

/** Returns true if some player may update the document. Players own no scene, Tile, wall or combat. */
export function isWritableByPlayer(document: { readonly documentName: string }): boolean {
  switch (document.documentName) {
    case "Token":
      return isPlayerOwned(document as TokenDocument);
    case "Actor":
      return (document as Actor).hasPlayerOwner;
    case "Region":
      return isRegionPlayerOwned(document as RegionDocument);
    case "ChatMessage":
      return (document as ChatMessage).author?.isGM === false;
    default:
      return false;
  }
}
