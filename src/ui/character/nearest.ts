// These functions find what is nearest to a token, as measured between centres.
import { getTokenCentre } from "../../foundry/grid.js";
import { type Box, findNearest, getBoxCentre, measureDistance } from "../../geometry/plane.js";

export const findNearestToken = (
  scene: Scene,
  from: TokenDocument,
  tokens: TokenDocument[],
): TokenDocument | undefined =>
  findNearest(tokens, (token) => measureDistance(getTokenCentre(scene, from), getTokenCentre(scene, token)));

/** Finds the nearest of some works or zones. */
export const findNearestArea = <Area extends { bounds: Box }>(
  scene: Scene,
  from: TokenDocument,
  areas: Area[],
): Area | undefined =>
  findNearest(areas, ({ bounds }) => measureDistance(getTokenCentre(scene, from), getBoxCentre(bounds)));
