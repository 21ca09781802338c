// These checks take the same measurements on each kind of grid, using scenes that are not in view.
import { send } from "../../commands/transport/send.js";
import {
  areAdjacent,
  getBodyAtPoint,
  getTokenBody,
  getTokenCentre,
  listAdjacentSpaces,
  listGridDirections,
  measureSpacesBetween,
  snapToSpace,
} from "../../foundry/grid.js";
import { isSamePoint, measureDistance, offsetPoint, type Point } from "../../geometry/plane.js";
import { findCover } from "../../state/works/cover.js";
import { expect } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import { addObjective, getCellCentre, GRID_SIZE } from "../pieces.js";

interface ExpectedGrid {
  kind: "isSquare" | "isHexagonal" | "isGridless";
  directions: number[];
  /** This is the number of spaces that a token of Size 3 fills. */
  large: number;
}

const EIGHT_DIRECTIONS = [0, 45, 90, 135, 180, 225, 270, 315];

async function testGrid(fixture: Fixture, type: number, { kind, directions, large }: ExpectedGrid): Promise<Scene> {
  const scene = await fixture.createScene({ grid: { type, size: GRID_SIZE, distance: 2, units: "m" } });
  const centre = snapToSpace(scene, getCellCentre(6, 5));
  const [direction = 0] = directions;
  const stepAway = (spaces: number): Point => snapToSpace(scene, offsetPoint(centre, direction, spaces * GRID_SIZE));
  expect(
    {
      [kind]: scene.grid[kind],
      snap: measureDistance(centre, getCellCentre(6, 5)) < 0.6 * GRID_SIZE,
      directions: listGridDirections(scene),
      spaces: [1, 3].map((spaces) =>
        measureSpacesBetween(scene, getBodyAtPoint(scene, centre), getBodyAtPoint(scene, stepAway(spaces))).toFixed(2),
      ),
    },
    { [kind]: true, snap: true, directions, spaces: ["1.00", "3.00"] },
  );

  // Objectives are used here because placing one asks an unsaved token where its corner should go.
  const big = await addObjective(scene, centre, 3);
  const near = await addObjective(scene, stepAway(2));
  const far = await addObjective(scene, stepAway(3));
  const isAt = (token: TokenDocument, point: Point): boolean => isSamePoint(getTokenCentre(scene, token), point);
  expect(
    {
      width: big.width,
      // Duplicates are removed, because on v14 a tall token may list each space once for every step of its height.
      occupied: [near, big].map(
        (token) => new Set(getTokenBody(scene, token).points.map(({ x, y }) => [x, y].join())).size,
      ),
      centred: [isAt(near, stepAway(2)), isAt(big, centre)],
      adjacent: [near, far].map((token) => areAdjacent(scene, big, token)),
    },
    { width: 3, occupied: [1, large], centred: [true, true], adjacent: [true, false] },
  );

  const trench = { name: scene.name, plan: { blueprint: "trench" }, direction, finished: true } as const;
  await send(scene, "placeWork", { ...trench, spot: { ...stepAway(3), elevation: 0 } });
  const soldiers = [near, far].map(({ _source: { x, y } }) => ({ name: scene.name, x, y }));
  await scene.createEmbeddedDocuments("Token", soldiers);
  const covered = scene.tokens.filter((token) => !!findCover(token)).map(({ _source }) => [_source.x, _source.y]);
  expect({ covered }, { covered: [[far._source.x, far._source.y]] });
  return scene;
}

export const gridChecks: Checks = {
  async squares(fixture) {
    const scene = await testGrid(fixture, CONST.GRID_TYPES.SQUARE, {
      kind: "isSquare",
      directions: EIGHT_DIRECTIONS,
      large: 9,
    });
    const { i, j } = scene.grid.getOffset(getCellCentre(6, 2));
    const beside = listAdjacentSpaces(scene, getCellCentre(6, 2)).filter(
      (point) => measureDistance(point, getCellCentre(6, 2)) === GRID_SIZE,
    );
    expect({ getOffset: { i, j }, beside: beside.length }, { getOffset: { i: 2, j: 6 }, beside: 4 });
  },

  hexRows: (fixture) =>
    testGrid(fixture, CONST.GRID_TYPES.HEXODDR, {
      kind: "isHexagonal",
      directions: [0, 60, 120, 180, 240, 300],
      large: 7,
    }),

  hexColumns: (fixture) =>
    testGrid(fixture, CONST.GRID_TYPES.HEXODDQ, {
      kind: "isHexagonal",
      directions: [30, 90, 150, 210, 270, 330],
      large: 7,
    }),

  gridless: (fixture) =>
    testGrid(fixture, CONST.GRID_TYPES.GRIDLESS, { kind: "isGridless", directions: EIGHT_DIRECTIONS, large: 1 }),
};
