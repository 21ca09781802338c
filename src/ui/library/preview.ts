// This file builds a preview of a blueprint as the map would draw it, finished and on a square grid.
import { buildCourseFromJoints } from "../../geometry/course.js";
import { type Box, growBox, toRing } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { getBlueprint, getPlanSize, isBuilding, type Plan } from "../../rules/works/plan.js";
import { paintSubject } from "../../sync/works/art/pieces.js";

const GRID_SIZE_PX = 100;

export interface PreviewView {
  box: string;
  ground: Box;
  pictures: (Box & { src: string; turn: string })[];
}

export function buildPreviewView(plan: Plan): PreviewView {
  const { length, width } = isBuilding(plan) && !getBlueprint(plan).size ? { length: 3, width: 2 } : getPlanSize(plan);
  const bounds = { x: 0, y: 0, width: Math.min(length, LIMITS.length) * GRID_SIZE_PX, height: width * GRID_SIZE_PX };
  const outline = [toRing([0, 0, bounds.width, 0, bounds.width, bounds.height, 0, bounds.height])];
  const joints = listOneTo(width).flatMap((row) =>
    listOneTo(bounds.width / GRID_SIZE_PX).map((column) => ({
      x: (column - 0.5) * GRID_SIZE_PX,
      y: (row - 0.5) * GRID_SIZE_PX,
      width: GRID_SIZE_PX,
    })),
  );
  const pieces = paintSubject({
    grid: { size: GRID_SIZE_PX, isSquare: true },
    plan,
    built: plan,
    condition: "finished",
    wear: [],
    outline,
    bounds,
    course: () => buildCourseFromJoints(joints, outline),
    isBent: false,
    lookOf: () => "finished",
    isDamaged: false,
    gate: "shut",
    floors: () => [{ outline, ways: [] }],
  });
  const ground = growBox(bounds, GRID_SIZE_PX * 0.6);
  return {
    box: [ground.x, ground.y, ground.width, ground.height].join(" "),
    ground,
    pictures: pieces
      .sort((a, b) => a.sort - b.sort)
      .map(({ x, y, rotation, ...piece }) => ({
        ...piece,
        x: x - piece.width / 2,
        y: y - piece.height / 2,
        turn: `rotate(${rotation} ${x} ${y})`,
      })),
  };
}
