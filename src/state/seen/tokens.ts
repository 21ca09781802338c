import { insiders, type Audience } from "../../foundry/audience.js";
import { isNamePublic, tokensById } from "../../foundry/tokens.js";
import { pcsOn, type Character } from "../characters.js";
import { me } from "./viewer.js";

export const seesToken = (token: TokenDocument, viewer = me()): boolean => viewer.isGM || !token.hidden;

export const seenTokens = (scene: Scene): TokenDocument[] => scene.tokens.filter((token) => seesToken(token));

export const seenTokensById = (scene: Scene, ids: Iterable<string>, viewer = me()): TokenDocument[] =>
  tokensById(scene, ids).filter((token) => seesToken(token, viewer));

export const seenToken = (scene: Scene, id: string): TokenDocument | undefined => seenTokensById(scene, [id])[0];

/** A player knows of their own token, even while the GM hides it. */
export const ownToken = (scene: Scene, id: string): TokenDocument | undefined =>
  tokensById(scene, [id]).find((token) => me().owns(token));

export const seenPcs = (scene: Scene): Character[] => pcsOn(scene).filter(({ token }) => !!token && seesToken(token));

/**
 * Returns who may see a token's roll that would otherwise go to `audience`, and whether a public card may name the
 * token.
 */
export function exposureOf(token: TokenDocument | null, audience: Audience): { audience: Audience; isPublic: boolean } {
  const narrowed = token?.hidden && audience === "everyone" ? insiders([token]) : audience;
  return { audience: narrowed, isPublic: narrowed === "everyone" && (!token || isNamePublic(token)) };
}
