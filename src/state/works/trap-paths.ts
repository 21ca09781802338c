// This file finds the traps that a moving token runs into.
import { getBodyAtPoint, getTokenBody, isSameFloor, isWithinRadius } from "../../foundry/grid.js";
import type { Placement } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel } from "../../foundry/versions.js";
import {
  type Box,
  buildBoxAround,
  computeBounds,
  growBox,
  interpolatePoint,
  measureDistance,
  measureDistanceToSegment,
  measureFractionAlong,
  overlaps,
  type Segment,
} from "../../geometry/plane.js";
import { getBlueprint } from "../../rules/works/plan.js";
import type { TrapStop } from "../../storage/works/entries.js";
import { system } from "../../systems/system.js";
import { findTokenSide } from "../characters/sides.js";
import { derived } from "../derived.js";
import { listArmedTraps } from "./hazards.js";
import { isGrounded } from "./presence.js";
import type { PlacedHazard, Work } from "./work.js";
import { listWorks } from "./works.js";

export type Waypoint = Placement & { action: string };

/**
 * Returns a box around a move. Anything outside the box is too far away to be worth testing against the path. The
 * margin is generous, because a line of hexes zigzags.
 */
export function computePathBox({ grid }: Scene, path: Waypoint[]): Box {
  const margin = 2 + Math.max(...path.map(({ width, height }) => Math.max(width, height)));
  return growBox(computeBounds(path), margin * grid.size);
}

/** Lists the legs of a move that end on the ground. A teleport's leg begins where it ends. */
export function listLegsOnGround(path: Waypoint[]): { from: Waypoint; to: Waypoint; index: number }[] {
  return path.slice(1).flatMap((waypoint, index) => {
    const to = system.crossesGround(waypoint.action) ? { ...waypoint, action: "walk" } : waypoint;
    const from = CONFIG.Token.movement.actions[to.action]?.teleport ? to : path[index];
    return from && to.action !== "fly" ? { from, to, index } : [];
  });
}

export function buildStop({ x, y, elevation, level }: TrapStop, leg: Waypoint): TrapStop {
  const onLevel = level ?? leg.level;
  return { x: Math.round(x), y: Math.round(y), elevation, ...(onLevel && { level: onLevel }) };
}

/** A grenade trap is treated as a mine that has no radius and spares its own side. */
export const getTriggerRadius = ({ plan }: Work): number => getBlueprint(plan).mines?.radius ?? 0;

const sparesToken = ({ plan, side }: Work, token: TokenDocument): boolean =>
  (getBlueprint(plan).mines?.sparesOwnSide ?? true) && side === findTokenSide(token);

/** `reach` is the area from which the trap can be set off. */
interface ArmedTrap {
  work: Work;
  trap: PlacedHazard;
  reach: Box;
}

const listSceneArmedTraps = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): ArmedTrap[] =>
    listWorks(scene).flatMap((work) =>
      listArmedTraps(work).map((trap) => ({
        work,
        trap,
        reach: buildBoxAround(trap, getTriggerRadius(work) * scene.grid.size),
      })),
    ),
);

export interface TrapEncounter {
  work: Work;
  trap: PlacedHazard;
  /** The stop is where the token was when it ran into the trap. */
  stop: TrapStop;
}

/** Lists the traps that a token ran into along one move, in the order in which it reached them. */
export function listTrapsOnPath(scene: Scene, token: TokenDocument, path: Waypoint[]): TrapEncounter[] {
  const pathBox = computePathBox(scene, path);
  const traps = listSceneArmedTraps(scene).filter(
    ({ work, reach }) => overlaps(pathBox, reach) && !sparesToken(work, token),
  );
  if (traps.length === 0 || !isGrounded(token)) return [];
  const encounters = listLegsOnGround(path).flatMap(({ from, to }) => {
    const findContact = createTrapContactFinder(scene, token, from, to);
    const onLeg = traps.flatMap(({ work, trap }) => {
      const stop = findContact(trap, getTriggerRadius(work));
      return stop ? { work, trap, stop: buildStop(stop, to) } : [];
    });
    return onLeg.sort((a, b) => measureDistance(from, a.stop) - measureDistance(from, b.stop));
  });
  return encounters.filter(({ trap }, index) => encounters.findIndex((other) => other.trap === trap) === index);
}

/** Returns a function that finds where one leg of a move first touches a trap, if it does. */
function createTrapContactFinder(
  scene: Scene,
  token: TokenDocument,
  from: Waypoint,
  to: Waypoint,
): (trap: PlacedHazard, radius: number) => TrapStop | undefined {
  const { grid } = scene;
  const isOnTrapFloor = (placement: Placement, { region, elevation }: PlacedHazard): boolean =>
    isOnLevel(region, placement.level ?? to.level ?? findTokenLevel(token)) &&
    isSameFloor(scene, placement.elevation, elevation);
  if (grid.isGridless) {
    const start = getTokenBody(scene, token, from);
    const end = getTokenBody(scene, token, to);
    const line = [...start.points, ...end.points] as Segment;
    return (trap, radius) => {
      const reach = (end.width / 2 + radius) * grid.size;
      const gap = measureDistanceToSegment(trap, line);
      if (!isOnTrapFloor(to, trap) || gap > reach) return undefined;
      // The token enters a mine's radius before it reaches the point that is nearest to the mine.
      const early = radius > 0 ? Math.sqrt(reach ** 2 - gap ** 2) / (measureDistance(...line) || 1) : 0;
      return {
        ...interpolatePoint(from, to, Math.max(0, measureFractionAlong(trap, line) - early)),
        elevation: to.elevation,
      };
    };
  }
  const steps = from === to ? [to] : token.getCompleteMovementPath([from, to]).slice(1);
  const stepBodies = steps.map((step) => ({ step, body: getTokenBody(scene, token, step) }));
  return (trap, radius) =>
    stepBodies.find(
      ({ step, body }) => isOnTrapFloor(step, trap) && isWithinRadius(scene, body, getBodyAtPoint(scene, trap), radius),
    )?.step;
}
