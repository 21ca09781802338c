// This file remembers the tokens that were deleted since this client loaded, because cards and commands still refer to
// them.
import { idOf } from "../foundry/ids.js";

const deletedTokens = new WeakMap<Scene, Map<string, TokenDocument>>();

export function rememberDeletedToken(token: TokenDocument): void {
  const scene = token.parent;
  if (!scene) return;
  deletedTokens.set(scene, (deletedTokens.get(scene) ?? new Map<string, TokenDocument>()).set(idOf(token), token));
}

/** Returns a token as it is, or as this client last saw it before it was deleted. */
export const findLastKnownToken = (scene: Scene, id: string): TokenDocument | undefined =>
  scene.tokens.get(id) ?? deletedTokens.get(scene)?.get(id);
