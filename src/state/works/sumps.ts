import { SUMP_METRES } from "../../rules/index.js";
import type { Point } from "../../geometry/plane.js";
import { ADJACENT, bodyAt, bodyOf, spacesBetween } from "../../foundry/grid.js";
import { stands } from "./house.js";
import { occupantsOf } from "./occupancy.js";
import { metresPerSpace } from "../scene-journal.js";
import { tokensById } from "../../foundry/tokens.js";
import { idOf } from "../../foundry/flags.js";
import type { Work } from "./works.js";

/** The occupants who can knock a grenade at `point` into a sump. Undefined if the scene's scale is not known. */
export function occupantsNear(work: Work, point: Point, inLancerSpaces: boolean): string[] | undefined {
  if (!stands(work, "grenade-sumps")) return [];
  const { scene } = work;
  const metres = metresPerSpace(scene);
  const reach = inLancerSpaces ? ADJACENT : metres && SUMP_METRES / metres + 1e-6;
  if (!reach) return undefined;
  const placed = occupantsOf(work).flatMap(({ token, place }) => (place === null ? [] : [token]));
  return tokensById(scene, placed)
    .filter((token) => spacesBetween(scene, bodyAt(scene, point), bodyOf(scene, token)) <= reach)
    .map(idOf);
}
