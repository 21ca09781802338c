// This file decides whether a token stands in a work. Foundry v13, v14 and Lancer each test a large token against a
// Region differently, so each of the token's spaces is tested here.
import { readFlag } from "../../foundry/flags.js";
import { spacesOf } from "../../foundry/grid.js";
import { floorOf } from "../../foundry/regions.js";
import { isFlying, isObjective, type Placement, placementOf } from "../../foundry/tokens.js";
import { isOnLevel, levelOf } from "../../foundry/versions.js";
import { overlaps } from "../../geometry/plane.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { blueprintOf, isBuilding, isWall } from "../../rules/works/plan.js";
import { isDefeated } from "../defeat.js";
import { sectionAt } from "../fighting/sections.js";
import { reachAt } from "../nearby.js";
import { isOnGroundOf } from "./spaces.js";
import type { Presence, Work } from "./work.js";

export const enteredOf = (work: Work, token: TokenDocument): number => readFlag(token, "entered")?.[work.id] ?? 0;

/** Lists, for each of the token's spaces, the Region of the work that the space lies in. */
function storeysUnder(work: Work, token: TokenDocument, placement: Placement): (RegionDocument | undefined)[] {
  const storeys = work.regions.filter((region) => isOnLevel(region, placement.level ?? levelOf(token)));
  return spacesOf(work.scene, token, placement).map(({ x, y }) =>
    storeys.findLast((region) => region.testPoint({ x, y, elevation: placement.elevation })),
  );
}

export const storeyOf = (work: Work, token: TokenDocument): RegionDocument | undefined =>
  storeysUnder(work, token, placementOf(token)).find(Boolean);

/** Works shelter and hinder only grounded tokens, which excludes objectives, fliers and the defeated. */
export const isGrounded = (token: TokenDocument): boolean =>
  !isObjective(token) && !isFlying(token) && !isDefeated(token);

function presenceAtWall(work: Work, token: TokenDocument, placement: Placement): Presence | undefined {
  const isOnGround = isOnGroundOf(work, { elevation: placement.elevation, level: placement.level ?? levelOf(token) });
  const section = isOnGround && isGrounded(token) && sectionAt(work, token, placement);
  return section ? { spaces: 1, hidden: token.hidden, entered: 0, section: section.number } : undefined;
}

/**
 * Returns how a token with this placement stands in the work. Returns undefined if no part of the token is in the work
 * or, for a wall, next to it.
 */
export function presenceIn(work: Work, token: TokenDocument, placement: Placement): Presence | undefined {
  const { grid } = work.scene;
  if (!work.built || !overlaps(work.extent, reachAt(work.scene, placement))) return undefined;
  if (isWall(work.built)) return presenceAtWall(work, token, placement);
  if (!hasSlots(blueprintOf(work.built))) return undefined;
  const storeys = storeysUnder(work, token, placement);
  if (!storeys.some(Boolean)) return undefined;
  // A Region that the GM drew may reach the sky, but a hole in the ground does not.
  const isAbove = !isBuilding(work.built) && placement.elevation - floorOf(work.region) > grid.distance / 2;
  if (isAbove || !isGrounded(token)) return undefined;
  return {
    spaces: storeys.every(Boolean) ? storeys.length : Infinity,
    hidden: token.hidden,
    entered: enteredOf(work, token),
  };
}
