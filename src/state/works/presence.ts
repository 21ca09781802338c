// Whether a token stands in a work. Foundry v13, v14 and Lancer each test a large token against a Region differently,
// so each of its spaces is tested here.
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

/** For each of the token's spaces, the Region of the work that it lies in. */
function storeysUnder(work: Work, token: TokenDocument, at: Placement): (RegionDocument | undefined)[] {
  const storeys = work.regions.filter((region) => isOnLevel(region, at.level ?? levelOf(token)));
  return spacesOf(work.scene, token, at).map(({ x, y }) =>
    storeys.findLast((region) => region.testPoint({ x, y, elevation: at.elevation })),
  );
}

export const storeyOf = (work: Work, token: TokenDocument): RegionDocument | undefined =>
  storeysUnder(work, token, placementOf(token)).find(Boolean);

/** Works neither shelter nor hinder any other. */
export const isGrounded = (token: TokenDocument): boolean =>
  !isObjective(token) && !isFlying(token) && !isDefeated(token);

function presenceAtWall(work: Work, token: TokenDocument, at: Placement): Presence | undefined {
  const isOnGround = isOnGroundOf(work, { elevation: at.elevation, level: at.level ?? levelOf(token) });
  const section = isOnGround && isGrounded(token) && sectionAt(work, token, at);
  return section ? { spaces: 1, hidden: token.hidden, entered: 0, section: section.number } : undefined;
}

/** Undefined if the token, where it is `at`, is not in the work at all, nor next to it if it is a wall. */
export function presenceIn(work: Work, token: TokenDocument, at: Placement): Presence | undefined {
  const { grid } = work.scene;
  if (!work.built || !overlaps(work.extent, reachAt(work.scene, at))) return undefined;
  if (isWall(work.built)) return presenceAtWall(work, token, at);
  if (!hasSlots(blueprintOf(work.built))) return undefined;
  const storeys = storeysUnder(work, token, at);
  if (!storeys.some(Boolean)) return undefined;
  // A Region that the GM drew may reach the sky, but a hole in the ground does not.
  const above = !isBuilding(work.built) && at.elevation - floorOf(work.region) > grid.distance / 2;
  if (above || !isGrounded(token)) return undefined;
  return {
    spaces: storeys.every(Boolean) ? storeys.length : Infinity,
    hidden: token.hidden,
    entered: enteredOf(work, token),
  };
}
