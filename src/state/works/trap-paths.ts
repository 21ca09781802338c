// This file finds the traps that a moving token runs into.
import { bodyAt, bodyOf, isSameFloor, isWithin } from "../../foundry/grid.js";
import { type Placement, sideOf } from "../../foundry/tokens.js";
import { isOnLevel, levelOf } from "../../foundry/versions.js";
import {
  around,
  between,
  boundsOf,
  type Box,
  distance,
  distanceToSegment,
  grownBy,
  overlaps,
  type Segment,
  shareAlong,
} from "../../geometry/plane.js";
import { blueprintOf } from "../../rules/works/plan.js";
import type { Stop } from "../../storage/works/entries.js";
import { system } from "../../systems/system.js";
import { derived } from "../derived.js";
import { armedTraps } from "./hazards.js";
import { isGrounded } from "./presence.js";
import type { PlacedHazard, Work } from "./work.js";
import { worksOf } from "./works.js";

export type Waypoint = Placement & { action: string };

/**
 * Returns a box around a move. Anything outside the box is too far away to be worth testing against the path. The
 * margin is generous, because a line of hexes zigzags.
 */
export function boxOfPath({ grid }: Scene, path: Waypoint[]): Box {
  const margin = 2 + Math.max(...path.map(({ width, height }) => Math.max(width, height)));
  return grownBy(boundsOf(path), margin * grid.size);
}

/** Lists the legs of a move that end on the ground. A teleport's leg begins where it ends. */
export function legsOnGround(path: Waypoint[]): { from: Waypoint; to: Waypoint; index: number }[] {
  return path.slice(1).flatMap((waypoint, index) => {
    const to = system.crossesGround(waypoint.action) ? { ...waypoint, action: "walk" } : waypoint;
    const from = CONFIG.Token.movement.actions[to.action]?.teleport ? to : path[index];
    return from && to.action !== "fly" ? { from, to, index } : [];
  });
}

export function stopAt({ x, y, elevation, level }: Stop, leg: Waypoint): Stop {
  const onLevel = level ?? leg.level;
  return { x: Math.round(x), y: Math.round(y), elevation, ...(onLevel && { level: onLevel }) };
}

/** A grenade trap is treated as a mine that has no radius and spares its own side. */
const radiusOf = ({ plan }: Work): number => blueprintOf(plan).mines?.radius ?? 0;

const spares = ({ plan, side }: Work, token: TokenDocument): boolean =>
  (blueprintOf(plan).mines?.sparesOwnSide ?? true) && side === sideOf(token);

/** `reach` is the area from which the trap can be set off. */
interface ArmedTrap {
  work: Work;
  trap: PlacedHazard;
  reach: Box;
}

const armedTrapsOn = derived(
  (scene: Scene) => [worksOf(scene)],
  (scene): ArmedTrap[] =>
    worksOf(scene).flatMap((work) =>
      armedTraps(work).map((trap) => ({ work, trap, reach: around(trap, radiusOf(work) * scene.grid.size) })),
    ),
);

export interface Meeting {
  work: Work;
  trap: PlacedHazard;
  /** The stop is where the token was when it ran into the trap. */
  stop: Stop;
}

/** Lists the traps that a token ran into along one move, in the order in which it reached them. */
export function trapsMet(scene: Scene, token: TokenDocument, path: Waypoint[]): Meeting[] {
  const pathBox = boxOfPath(scene, path);
  const traps = armedTrapsOn(scene).filter(({ work, reach }) => overlaps(pathBox, reach) && !spares(work, token));
  if (traps.length === 0 || !isGrounded(token)) return [];
  const encounters = legsOnGround(path).flatMap(({ from, to }) => {
    const findContact = sweep(scene, token, from, to);
    const onLeg = traps.flatMap(({ work, trap }) => {
      const stop = findContact(trap, radiusOf(work));
      return stop ? { work, trap, stop: stopAt(stop, to) } : [];
    });
    return onLeg.sort((a, b) => distance(from, a.stop) - distance(from, b.stop));
  });
  return encounters.filter(({ trap }, index) => encounters.findIndex((other) => other.trap === trap) === index);
}

/** Returns a function that finds where one leg of a move first touches a trap, if it does. */
function sweep(
  scene: Scene,
  token: TokenDocument,
  from: Waypoint,
  to: Waypoint,
): (trap: PlacedHazard, radius: number) => Stop | undefined {
  const { grid } = scene;
  const isOnTrapFloor = (placement: Placement, { region, elevation }: PlacedHazard): boolean =>
    isOnLevel(region, placement.level ?? to.level ?? levelOf(token)) &&
    isSameFloor(scene, placement.elevation, elevation);
  if (grid.isGridless) {
    const start = bodyOf(scene, token, from);
    const end = bodyOf(scene, token, to);
    const line = [...start.points, ...end.points] as Segment;
    return (trap, radius) => {
      const reach = (end.width / 2 + radius) * grid.size;
      const gap = distanceToSegment(trap, line);
      if (!isOnTrapFloor(to, trap) || gap > reach) return undefined;
      // The token enters a mine's radius before it reaches the point that is nearest to the mine.
      const early = radius > 0 ? Math.sqrt(reach ** 2 - gap ** 2) / (distance(...line) || 1) : 0;
      return { ...between(from, to, Math.max(0, shareAlong(trap, line) - early)), elevation: to.elevation };
    };
  }
  const steps = from === to ? [to] : token.getCompleteMovementPath([from, to]).slice(1);
  const stepBodies = steps.map((step) => ({ step, body: bodyOf(scene, token, step) }));
  return (trap, radius) =>
    stepBodies.find(({ step, body }) => isOnTrapFloor(step, trap) && isWithin(scene, body, bodyAt(scene, trap), radius))
      ?.step;
}
