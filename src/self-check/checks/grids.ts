// These checks take the same measurements on each kind of grid, using scenes that are not in view.
import { send } from "../../commands/transport/send.js";
import {
  areAdjacent,
  bodyAt,
  bodyOf,
  directionsOf,
  middleOf,
  neighbours,
  snap,
  spacesBetween,
} from "../../foundry/grid.js";
import { distance, isSamePoint, stepFrom, type Point } from "../../geometry/plane.js";
import { coverOf } from "../../state/works/cover.js";
import type { Bench, Checks } from "../bench.js";
import { expect } from "../expect.js";
import { addObjective, middle, SIZE } from "../pieces.js";

interface Expected {
  kind: "isSquare" | "isHexagonal" | "isGridless";
  directions: number[];
  /** This is the number of spaces that a token of Size 3 fills. */
  large: number;
}

const EIGHT = [0, 45, 90, 135, 180, 225, 270, 315];

async function measure(fixture: Bench, type: number, { kind, directions, large }: Expected): Promise<Scene> {
  const scene = await fixture.scene({ grid: { type, size: SIZE, distance: 2, units: "m" } });
  const centre = snap(scene, middle(6, 5));
  const [direction = 0] = directions;
  const stepAway = (spaces: number): Point => snap(scene, stepFrom(centre, direction, spaces * SIZE));
  expect(
    {
      [kind]: scene.grid[kind],
      snap: distance(centre, middle(6, 5)) < 0.6 * SIZE,
      directions: directionsOf(scene),
      spaces: [1, 3].map((spaces) =>
        spacesBetween(scene, bodyAt(scene, centre), bodyAt(scene, stepAway(spaces))).toFixed(2),
      ),
    },
    { [kind]: true, snap: true, directions, spaces: ["1.00", "3.00"] },
  );

  // Objectives are used here because placing one asks an unsaved token where its corner should go.
  const big = await addObjective(scene, centre, 3);
  const near = await addObjective(scene, stepAway(2));
  const far = await addObjective(scene, stepAway(3));
  const isAt = (token: TokenDocument, point: Point): boolean => isSamePoint(middleOf(scene, token), point);
  expect(
    {
      width: big.width,
      // Duplicates are removed, because on v14 a tall token may list each space once for every step of its height.
      occupied: [near, big].map((token) => new Set(bodyOf(scene, token).points.map(({ x, y }) => [x, y].join())).size),
      centred: [isAt(near, stepAway(2)), isAt(big, centre)],
      adjacent: [near, far].map((token) => areAdjacent(scene, big, token)),
    },
    { width: 3, occupied: [1, large], centred: [true, true], adjacent: [true, false] },
  );

  const trench = { name: scene.name, plan: { blueprint: "trench" }, direction, finished: true } as const;
  await send(scene, "placeWork", { ...trench, spot: { ...stepAway(3), elevation: 0 } });
  const soldiers = [near, far].map(({ _source: { x, y } }) => ({ name: scene.name, x, y }));
  await scene.createEmbeddedDocuments("Token", soldiers);
  const covered = scene.tokens.filter((token) => !!coverOf(token)).map(({ _source }) => [_source.x, _source.y]);
  expect({ covered }, { covered: [[far._source.x, far._source.y]] });
  return scene;
}

export const grids: Checks = {
  async squares(fixture) {
    const scene = await measure(fixture, CONST.GRID_TYPES.SQUARE, { kind: "isSquare", directions: EIGHT, large: 9 });
    const { i, j } = scene.grid.getOffset(middle(6, 2));
    const beside = neighbours(scene, middle(6, 2)).filter((point) => distance(point, middle(6, 2)) === SIZE);
    expect({ getOffset: { i, j }, beside: beside.length }, { getOffset: { i: 2, j: 6 }, beside: 4 });
  },

  hexRows: (fixture) =>
    measure(fixture, CONST.GRID_TYPES.HEXODDR, {
      kind: "isHexagonal",
      directions: [0, 60, 120, 180, 240, 300],
      large: 7,
    }),

  hexColumns: (fixture) =>
    measure(fixture, CONST.GRID_TYPES.HEXODDQ, {
      kind: "isHexagonal",
      directions: [30, 90, 150, 210, 270, 330],
      large: 7,
    }),

  gridless: (fixture) =>
    measure(fixture, CONST.GRID_TYPES.GRIDLESS, { kind: "isGridless", directions: EIGHT, large: 1 }),
};
