// This file decides whether a token stands in a work. Foundry v13, v14 and Lancer each test a large token against a
// Region differently, so each of the token's spaces is tested here.
import { readFlag } from "../../foundry/flags.js";
import { computeTokenBox, listTokenSpaces } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { getTokenPlacement, isFlying, type Placement } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel } from "../../foundry/versions.js";
import { overlaps } from "../../geometry/plane.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { getBlueprint, isBuilding, isWall } from "../../rules/works/plan.js";
import { isInFight } from "../characters/in-fight.js";
import { findCoveringSection, isInRubble } from "../fighting/sections.js";
import { computeReachBox } from "../nearby.js";
import { toElevationOnGround } from "../siege/towers.js";
import { isOnGroundOf } from "./spaces.js";
import type { Presence, Work } from "./work.js";

export const readEnteredOrder = (work: Work, token: TokenDocument): number =>
  readFlag(token, "entered")?.[work.id] ?? 0;

/** Lists, for each of the token's spaces, the Region of the work that the space lies in. */
function listStoreysUnder(work: Work, token: TokenDocument, placement: Placement): (RegionDocument | undefined)[] {
  const storeys = work.regions.filter((region) => isOnLevel(region, placement.level ?? findTokenLevel(token)));
  const elevation = toElevationOnGround(work, placement.elevation);
  return listTokenSpaces(work.scene, token, placement).map(({ x, y }) =>
    isInRubble(work, { x, y }) ? undefined : storeys.findLast((region) => region.testPoint({ x, y, elevation })),
  );
}

export const findTokenStorey = (work: Work, token: TokenDocument): RegionDocument | undefined =>
  listStoreysUnder(work, token, getTokenPlacement(token)).find(Boolean);

/** Works shelter and hinder only the tokens that are in the fight and do not fly. */
export const isGrounded = (token: TokenDocument): boolean => !isFlying(token) && isInFight(token);

function findPresenceAtWall(work: Work, token: TokenDocument, placement: Placement): Presence | undefined {
  const isOnGround = isOnGroundOf(work, {
    elevation: placement.elevation,
    level: placement.level ?? findTokenLevel(token),
  });
  const section = isOnGround && isGrounded(token) && findCoveringSection(work, token, placement);
  return section ? { spaces: 1, hidden: token.hidden, entered: 0, section: section.number } : undefined;
}

/**
 * Returns how a token with this placement stands in the work. Returns undefined if no part of the token is in the work
 * or, for a wall, next to it.
 */
export function findPresence(work: Work, token: TokenDocument, placement: Placement): Presence | undefined {
  const { grid } = work.scene;
  if (!work.built || !overlaps(work.extent, computeReachBox(work.scene, placement))) return undefined;
  if (isWall(work.built)) return findPresenceAtWall(work, token, placement);
  const isOverWork = overlaps(work.extent, computeTokenBox(work.scene, placement));
  if (!isOverWork || !hasSlots(getBlueprint(work.built))) return undefined;
  const storeys = listStoreysUnder(work, token, placement);
  if (!storeys.some(Boolean)) return undefined;
  // A Region that the GM drew may reach the sky, but a hole in the ground does not.
  const height = toElevationOnGround(work, placement.elevation) - getFloorElevation(work.region);
  const isAbove = !isBuilding(work.built) && height > grid.distance / 2;
  if (isAbove || !isGrounded(token)) return undefined;
  return {
    spaces: storeys.every(Boolean) ? storeys.length : Infinity,
    hidden: token.hidden,
    entered: readEnteredOrder(work, token),
  };
}
