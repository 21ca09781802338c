// This file builds a preview of a blueprint as the map would draw it, finished and on a square grid.
import { courseAmong } from "../../geometry/course.js";
import { type Box, grownBy, toRing } from "../../geometry/plane.js";
import { oneTo } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { blueprintOf, isBuilding, type Plan, sizeOf } from "../../rules/works/plan.js";
import { paint } from "../../sync/works/art/pieces.js";

const SIZE = 100;

export interface PreviewView {
  box: string;
  ground: Box;
  pictures: (Box & { src: string; turn: string })[];
}

export function previewOf(plan: Plan): PreviewView {
  const { length, width } = isBuilding(plan) && !blueprintOf(plan).size ? { length: 3, width: 2 } : sizeOf(plan);
  const bounds = { x: 0, y: 0, width: Math.min(length, LIMITS.length) * SIZE, height: width * SIZE };
  const outline = [toRing([0, 0, bounds.width, 0, bounds.width, bounds.height, 0, bounds.height])];
  const joints = oneTo(width).flatMap((row) =>
    oneTo(bounds.width / SIZE).map((column) => ({ x: (column - 0.5) * SIZE, y: (row - 0.5) * SIZE, width: SIZE })),
  );
  const pieces = paint({
    grid: { size: SIZE, isSquare: true },
    plan,
    built: plan,
    condition: "finished",
    wear: [],
    outline,
    bounds,
    course: () => courseAmong(joints, outline),
    isBent: false,
    floors: () => [{ outline, ways: [] }],
  });
  const ground = grownBy(bounds, SIZE * 0.6);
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
