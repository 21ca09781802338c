// This file relates the height of a watchtower's platform to the ground that the tower stands on.
import { readFlag } from "../../foundry/flags.js";
import { isSameFloor } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { getBlueprint } from "../../rules/works/plan.js";
import type { RaisedToken } from "../../storage/flag-values.js";
import type { SeenWork } from "../works/work.js";

/** Returns the elevation to which a work raises its occupants, or undefined if it raises nobody. */
export function findPlatformElevation({ scene, plan, region }: SeenWork): number | undefined {
  const { raises } = getBlueprint(plan);
  return raises ? roundOffError(getFloorElevation(region) + raises * scene.grid.distance) : undefined;
}

/** Returns the work's floor in place of the height of its platform, so that a raised token is still in the work. */
export function toElevationOnGround(work: SeenWork, elevation: number): number {
  const platform = findPlatformElevation(work);
  return platform !== undefined && isSameFloor(work.scene, elevation, platform)
    ? getFloorElevation(work.region)
    : elevation;
}

export const listRaisedTokens = (scene: Scene): RaisedToken[] => readFlag(scene, "raised") ?? [];

export const findRaisedToken = (scene: Scene, token: string): RaisedToken | undefined =>
  listRaisedTokens(scene).find((raised) => raised.token === token);

/** A token leaves a tower at the height of its platform. This puts such a path on the ground, where the traps are. */
export function lowerPathOfRaisedToken<Step extends { elevation: number }>(
  scene: Scene,
  token: string,
  path: Step[],
): Step[] {
  const raised = findRaisedToken(scene, token);
  return raised
    ? path.map((step) => (step.elevation === raised.platform ? { ...step, elevation: raised.ground } : step))
    : path;
}
