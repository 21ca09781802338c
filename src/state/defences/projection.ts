// This file decides where on a scene each position of a defence goes.
import { getGridKind, getSceneCentre, snapToSpace } from "../../foundry/grid.js";
import { createGridMapping, type Orientation } from "../../geometry/grid-mapping.js";
import { type Box, computeBounds, getBoxCentre, isSamePoint, type Point } from "../../geometry/plane.js";
import { getPlanSize } from "../../rules/works/plan.js";
import type { Defence, DefenceWork } from "../../storage/defences/defence.js";
import { computeMapBlock } from "../sitrep/blocks.js";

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

/** Lists the positions of a work that must be on the map, which are the centres of its outer spaces. */
export function listWorkExtent({ shape, plan }: DefenceWork): Point[] {
  if (shape.kind === "outline") return shape.rings.flat();
  return shape.kind === "line" ? shape.spaces : listCornersAround(shape.centre, getPlanSize(plan).width - 1);
}

/** The core of a defence is its works and objectives, whose places matter more than those of its zones. */
const listCoreExtent = ({ works, objectives }: Defence): Point[] => [
  ...works.flatMap(listWorkExtent),
  ...objectives.flatMap(({ at, size }) => listCornersAround(at, size - 1)),
];

/** Outlines are stored in whole pixels, so one that lies along the edge of the map may be this far beyond it. */
const EDGE_TOLERANCE_PX = 2;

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
    computeBounds(positions.map((position) => convert(origin, position)));

  /** Moves an origin by whole spaces until these positions are on the map, along each axis on which they can be. */
  function slideOntoMap(origin: Point, positions: Point[]): Point {
    if (positions.length === 0) return origin;
    const box = measureAt(origin, positions);
    const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
    // The shift goes half a space further than is needed, so that snapping to a space cannot undo it.
    function measureShift(start: number, length: number, mapLength: number): number {
      if (length > mapLength) return 0;
      if (start < -EDGE_TOLERANCE_PX) return size / 2 - start - 2 * EDGE_TOLERANCE_PX;
      const beyond = start + length - mapLength;
      return beyond > EDGE_TOLERANCE_PX ? 2 * EDGE_TOLERANCE_PX - size / 2 - beyond : 0;
    }
    const shift = {
      x: measureShift(box.x - sceneX, box.width, sceneWidth),
      y: measureShift(box.y - sceneY, box.height, sceneHeight),
    };
    return snapToSpace(scene, addPoints(origin, shift));
  }

  const core = listCoreExtent(defence);
  // A wave's placed tokens are left out, because they often wait in the scene's margin.
  const extent = [...core, ...defence.zones.flatMap(({ rings }) => rings.flat())];
  const middle = getBoxCentre(computeBounds(extent));
  const { width, height } = measureAt(map.start, extent);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const isTooLarge = { x: width > sceneWidth, y: height > sceneHeight };
  const originalMiddle = createConverter({ turn: 0, mirror: false })(map.start, middle);
  const centre = getSceneCentre(scene);
  const spot = placement.spot ?? {
    x: isTooLarge.x ? centre.x : originalMiddle.x,
    y: isTooLarge.y ? centre.y : originalMiddle.y,
  };
  const toOrigin = (point: Point): Point => snapToSpace(scene, addPoints(point, convert({ x: 0, y: 0 }, middle), -1));

  // On a map like its own, whatever the GM put in the margin is meant to be there.
  const isUnmovedOnLikeMap =
    JSON.stringify(defence.map) ===
      JSON.stringify({ grid: getGridKind(scene), columns: map.columns, rows: map.rows }) &&
    placement.turn === 0 &&
    !placement.mirror &&
    isSamePoint(toOrigin(placement.spot ?? originalMiddle), map.start);
  const origin = isUnmovedOnLikeMap ? map.start : [extent, core].reduce(slideOntoMap, toOrigin(spot));
  return {
    middle: convert(origin, middle),
    isSqueezed: !isUnmovedOnLikeMap && (isTooLarge.x || isTooLarge.y),
    forPiece(positions) {
      const own = isUnmovedOnLikeMap ? origin : slideOntoMap(origin, positions);
      return (position) => convert(own, position);
    },
  };
}
