import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { getFloorElevation } from "../../../src/foundry/regions.js";
import { isOnGroundOf } from "../../../src/state/works/spaces.js";

const scene = { grid: { distance: 2 } };
const makeRegion = (bottom, top) => ({ parent: scene, elevation: { bottom, top } });

beforeEach(() => void vi.stubGlobal("game", { release: { generation: 13 } }));
afterEach(() => vi.unstubAllGlobals());

test.each([
  [null, null, 0],
  [null, 0, 0],
  [null, -4, -6],
  [-8, -4, -8],
  [-8, 4, 0],
  [6, null, 6],
])("a Region from %s to %s has its floor at %i, within its height", (bottom, top, floor) => {
  expect(getFloorElevation(makeRegion(bottom, top))).toBe(floor);
});

test.each([
  [null, null, [-1, 0, 0.5, 1]],
  [0, 1, [0, 0.5]],
  [0, 0, [0]],
  [null, -4, [-6]],
])("a work from %s to %s has on its ground only the elevations %j", (bottom, top, expected) => {
  const work = { scene, region: makeRegion(bottom, top) };
  expect([-6, -1, 0, 0.5, 1, 2].filter((elevation) => isOnGroundOf(work, { elevation }))).toEqual(expected);
});
