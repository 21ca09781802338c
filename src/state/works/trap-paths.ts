// Which traps a moving token comes upon.
import { bodyOf, isSameFloor } from "../../foundry/grid.js";
import { isFlying, isObjective, sideOf, type Placement } from "../../foundry/tokens.js";
import { isOnLevel, levelOf } from "../../foundry/versions.js";
import {
  around,
  between,
  boundsOf,
  distance,
  distanceToSegment,
  overlaps,
  shareAlong,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import type { Stop } from "../../storage/works/entries.js";
import { system } from "../../systems/system.js";
import { isDefeated } from "../defeat.js";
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

export interface Meeting {
  work: Work;
  trap: PlacedHazard;
  /** Where the token was as it came upon the trap. */
  stop: Stop;
}

/** The traps that a token came upon along one move, in the order in which it did. */
export function trapsMet(scene: Scene, token: TokenDocument, path: Waypoint[]): Meeting[] {
  const near = isNear(scene, path);
  const traps = worksOf(scene)
    .filter((work) => armedTraps(work).some(near) && work.side !== sideOf(token))
    .flatMap((work) => armedTraps(work).map((trap) => ({ work, trap })));
  if (traps.length === 0 || isFlying(token) || isObjective(token) || isDefeated(token)) return [];
  const met = path.slice(1).flatMap((waypoint, at) => {
    const to = system.crossesGround(waypoint.action) ? { ...waypoint, action: "walk" } : waypoint;
    const from = CONFIG.Token.movement.actions[to.action]?.teleport ? to : path[at];
    if (!from || to.action === "fly") return [];
    const firstTouch = sweep(scene, token, from, to);
    const onLeg = traps.flatMap(({ work, trap }) => {
      const stop = firstTouch(trap);
      if (!stop) return [];
      const { x, y, elevation, level = to.level } = stop;
      return { work, trap, stop: { x: Math.round(x), y: Math.round(y), elevation, ...(level && { level }) } };
    });
    return onLeg.sort((a, b) => distance(from, a.stop) - distance(from, b.stop));
  });
  return met.filter(({ trap }, at) => met.findIndex((other) => other.trap === trap) === at);
}

/** Gives the way to find where one leg of a move touches a trap, if it does. */
function sweep(
  scene: Scene,
  token: TokenDocument,
  from: Waypoint,
  to: Waypoint,
): (trap: PlacedHazard) => Stop | undefined {
  const { grid } = scene;
  const level = (at: Placement, { region, elevation }: PlacedHazard): boolean =>
    isOnLevel(region, at.level ?? to.level ?? levelOf(token)) && isSameFloor(scene, at.elevation, elevation);
  if (grid.isGridless) {
    const start = bodyOf(scene, token, from);
    const end = bodyOf(scene, token, to);
    const line = [...start.points, ...end.points] as Segment;
    return (trap) => {
      const touches = level(to, trap) && distanceToSegment(trap, line) <= (end.width * grid.size) / 2;
      return touches ? { ...between(from, to, shareAlong(trap, line)), elevation: to.elevation } : undefined;
    };
  }
  const steps = from === to ? [to] : token.getCompleteMovementPath([from, to]).slice(1);
  const trodden = steps.map((step) => ({ step, points: bodyOf(scene, token, step).points }));
  return (trap) =>
    trodden.find(({ step, points }) => level(step, trap) && points.some((point) => distance(point, trap) < 2))?.step;
}
