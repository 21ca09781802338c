// This file decides where on a scene each position of a defence goes.
import { getGridKind, getSceneCentre, snapToSpace } from "../../foundry/grid.js";
import { createGridMapping, type Orientation } from "../../geometry/grid-mapping.js";
import {
  type Box,
  computeBounds,
  getBoxCentre,
  growBox,
  isSamePoint,
  mergeBoxes,
  type Point,
} from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { getPlanSize } from "../../rules/works/plan.js";
import type { Defence, DefenceWork } from "../../storage/defences/defence.js";
import { computeMapBlock } from "../sitrep/blocks.js";
import { measureOverhang } from "../works/footprint.js";

export interface DefencePlacement extends Orientation {
  /** The middle of the defence goes here. By default the defence lies where it did on its own map. */
  spot?: Point;
}

export interface Projection {
  /** The middle of the defence lies here, once it has been slid onto the map. */
  middle: Point;
  /** This is true if the defence is too large for the map, so that its outer pieces are pushed in. */
  isSqueezed: boolean;
  /** Returns the function that converts the positions of one piece, which covers the positions `extent`. */
  forPiece(extent: Point[]): (position: Point) => Point;
}

/** Lists the corners of the square of this many spaces around a position. */
export const listCornersAround = ({ x, y }: Point, size: number): Point[] =>
  [-size / 2, size / 2].flatMap((across) => [-size / 2, size / 2].map((down) => ({ x: x + across, y: y + down })));

/** Lists positions whose bounds are those of a work. */
export function listWorkExtent({ shape, plan }: DefenceWork): Point[] {
  if (shape.kind === "outline") return shape.rings.flat();
  if (shape.kind === "line") return shape.spaces.flatMap((space) => listCornersAround(space, 1));
  return listCornersAround(shape.centre, getPlanSize(plan).width);
}

/** A wave's placed tokens are left out, because they often wait in the scene's margin. */
const listDefenceExtent = ({ works, objectives, zones }: Defence): Point[] => [
  ...works.flatMap(listWorkExtent),
  ...objectives.flatMap(({ at, size }) => listCornersAround(at, size)),
  ...zones.flatMap(({ rings }) => rings.flat()),
];

/** `Math.min` cannot take all the corners of a large defence at once, so their bounds are found in two rounds. */
function computeManyBounds(points: Point[]): Box {
  const BATCH = 10_000;
  const batches = listOneTo(Math.ceil(points.length / BATCH)).map((batch) =>
    points.slice((batch - 1) * BATCH, batch * BATCH),
  );
  return mergeBoxes(batches.map(computeBounds));
}

const addPoints = (a: Point, b: Point, factor = 1): Point => ({ x: a.x + b.x * factor, y: a.y + b.y * factor });

export function createProjection(scene: Scene, defence: Defence, placement: DefencePlacement): Projection {
  const { size } = scene.grid;
  const map = computeMapBlock(scene);
  const createConverter = (orientation: Orientation): ((origin: Point, position: Point) => Point) => {
    const mapPosition = createGridMapping(defence.map.grid, getGridKind(scene), orientation);
    return (origin, position) => addPoints(origin, mapPosition(position), size);
  };
  const convert = createConverter(placement);
  const measureAt = (origin: Point, positions: Point[]): Box =>
    computeManyBounds(positions.map((position) => convert(origin, position)));

  /** Moves an origin by whole spaces until these positions are on the map, along each axis on which they can be. */
  function slideOntoMap(origin: Point, positions: Point[]): Point {
    // `measureOverhang` allows half a space, which the box takes up so that no zone has spaces off the map.
    const { x, y } = measureOverhang(scene, growBox(measureAt(origin, positions), size / 2));
    const toShift = (overhang: number): number => overhang + Math.sign(overhang) * 0.55 * size;
    return snapToSpace(scene, { x: origin.x - toShift(x), y: origin.y - toShift(y) });
  }

  const extent = listDefenceExtent(defence);
  const middle = getBoxCentre(computeManyBounds(extent));
  const { width, height } = measureAt(map.start, extent);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const isTooLarge = { x: width > sceneWidth + size, y: height > sceneHeight + size };
  const asBefore = createConverter({ turn: 0, mirror: false })(map.start, middle);
  const centre = getSceneCentre(scene);
  const spot = placement.spot ?? { x: isTooLarge.x ? centre.x : asBefore.x, y: isTooLarge.y ? centre.y : asBefore.y };
  const toOrigin = (point: Point): Point => snapToSpace(scene, addPoints(point, convert({ x: 0, y: 0 }, middle), -1));

  // On a map like its own, whatever the GM put in the margin is meant to be there.
  const isOnOwnMap =
    JSON.stringify(defence.map) ===
      JSON.stringify({ grid: getGridKind(scene), columns: map.columns, rows: map.rows }) &&
    placement.turn === 0 &&
    !placement.mirror &&
    isSamePoint(toOrigin(placement.spot ?? asBefore), map.start);
  const origin = isOnOwnMap ? map.start : slideOntoMap(toOrigin(spot), extent);
  return {
    middle: convert(origin, middle),
    isSqueezed: !isOnOwnMap && (isTooLarge.x || isTooLarge.y),
    forPiece(positions) {
      const own = isOnOwnMap ? origin : slideOntoMap(origin, positions);
      return (position) => convert(own, position);
    },
  };
}
