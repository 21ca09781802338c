import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { isNamePublic, listTokensById } from "../../foundry/tokens.js";
import { type Character, listPcs } from "../characters/identity.js";
import { limitToSceneViewers } from "./scenes.js";
import { getCurrentViewer } from "./viewer.js";

export const seesToken = (token: TokenDocument, viewer = getCurrentViewer()): boolean => viewer.isGM || !token.hidden;

/** A player also knows of their own token while the GM hides it. */
export const knowsToken = (token: TokenDocument, viewer = getCurrentViewer()): boolean =>
  seesToken(token, viewer) || viewer.owns(token);

export const listSeenTokens = (scene: Scene): TokenDocument[] => scene.tokens.filter((token) => seesToken(token));

export const listSeenTokensById = (scene: Scene, ids: Iterable<string>, viewer = getCurrentViewer()): TokenDocument[] =>
  listTokensById(scene, ids).filter((token) => seesToken(token, viewer));

export const findSeenToken = (scene: Scene, id: string): TokenDocument | undefined =>
  listSeenTokensById(scene, [id])[0];

/** A player knows of their own token, even while the GM hides it. */
export const findOwnToken = (scene: Scene, id: string): TokenDocument | undefined =>
  listTokensById(scene, [id]).find((token) => getCurrentViewer().owns(token));

export const listSeenPcs = (scene: Scene): Character[] =>
  listPcs(scene).filter(({ token }) => !!token && seesToken(token));

/**
 * Returns who may see a token's roll that would otherwise go to `audience`, and whether a public card may name the
 * token.
 */
export function getRollVisibility(
  token: TokenDocument | null,
  audience: Audience,
): { audience: Audience; isPublic: boolean } {
  const forToken = token?.hidden && audience === "everyone" ? listGmsAndOwners([token]) : audience;
  const narrowed = token?.parent ? limitToSceneViewers(token.parent, forToken) : forToken;
  return { audience: narrowed, isPublic: narrowed === "everyone" && (!token || isNamePublic(token)) };
}
