// Which traps a moving token comes upon.
import { bodyOf } from "../../foundry/grid.js";
import { isFlying, isObjective, sideOf, type Placement } from "../../foundry/tokens.js";
import { isOnLevel, levelOf } from "../../foundry/versions.js";
import { around, boundsOf, distance, distanceToSegment, overlaps, type Point } from "../../geometry/plane.js";
import { armedTraps } from "./hazards.js";
import type { PlacedHazard, Work } from "./work.js";
import { worksOf } from "./works.js";

export type Waypoint = Placement & { action: string };

/** Whether a point is near enough to a move to be worth tracing it. Generous, as a line of hexes zigzags. */
function isNear({ grid }: Scene, path: Waypoint[]): (point: Point) => boolean {
  const margin = (2 + Math.max(...path.flatMap(({ width, height }) => [width, height]))) * grid.size;
  const bounds = boundsOf(path);
  return (point) => overlaps(bounds, around(point, margin));
}

/** The traps that a token came upon, anywhere along one move. */
export function trapsMet(scene: Scene, token: TokenDocument, path: Waypoint[]): { work: Work; trap: PlacedHazard }[] {
  const side = sideOf(token);
  const near = isNear(scene, path);
  const traps = worksOf(scene)
    .filter((work) => work.side !== side && armedTraps(work).some(near))
    .flatMap((work) => armedTraps(work).map((trap) => ({ work, trap })));
  if (traps.length === 0 || isFlying(token) || isObjective(token)) return [];
  const legs = path.slice(1).flatMap((to, at) => {
    const from = CONFIG.Token.movement.actions[to.action]?.teleport ? to : path[at];
    return from && to.action !== "fly" ? [sweep(scene, token, from, to)] : [];
  });
  return traps.filter(({ trap }) => legs.some((touches) => touches(trap)));
}

/** Gives the test of whether one leg of a move touches a trap. */
function sweep(scene: Scene, token: TokenDocument, from: Waypoint, to: Waypoint): (trap: PlacedHazard) => boolean {
  const { grid } = scene;
  const level = (at: Placement, { region, elevation }: PlacedHazard): boolean =>
    isOnLevel(region, levelOf(token)) && Math.abs(at.elevation - elevation) <= grid.distance / 2;
  if (grid.isGridless) {
    const start = bodyOf(scene, token, from);
    const end = bodyOf(scene, token, to);
    const line = [...start.points, ...end.points] as [Point, Point];
    return (trap) => level(to, trap) && distanceToSegment(trap, line) <= (end.width * grid.size) / 2;
  }
  const steps = from === to ? [to] : token.getCompleteMovementPath([from, to]).slice(1);
  const trodden = steps.map((step) => ({ step, points: bodyOf(scene, token, step).points }));
  return (trap) =>
    trodden.some(({ step, points }) => level(step, trap) && points.some((point) => distance(point, trap) < 2));
}
