import type { Hazard } from "../../storage/works/fold.js";
import { quote, type Plan } from "../../rules/index.js";
import { idOf } from "../../foundry/flags.js";
import {
  around,
  boundsOf,
  distance,
  distanceToSegment,
  gapTo,
  nearest,
  overlaps,
  type Point,
} from "../../geometry/plane.js";
import { bodyOf, snap } from "../../foundry/grid.js";
import { isFlying, isObjective, sideOf, type Placement } from "../../foundry/tokens.js";
import { isOnLevel, levelOf, type Spot } from "../../foundry/versions.js";
import { floorOf, outlineOf, worksOf, type Work } from "./works.js";

export type PlacedHazard = Hazard & Point & { elevation: number; region: RegionDocument };

/** How far outside its works a hazard may lie, in spaces. */
const REACH = 2;

/** How many traps, or spools of wire, a plan pays for. */
export function allowance(plan: Plan | null, kind: Hazard["kind"]): number {
  return plan ? quote(plan).materials[kind === "trap" ? "grenades" : "wire"] : 0;
}

export const inReach = (scene: Scene, region: RegionDocument, at: Point): boolean =>
  gapTo(at, outlineOf(region)) <= REACH * scene.grid.size;

/** The storey that a spot means. Storeys lie side by side on some maps, and one over another on others. */
export function storeyAt(work: Work, spot: Spot, preferred?: string): RegionDocument {
  const near = work.regions.filter((region) => inReach(work.scene, region, spot));
  const viewed = near.filter((region) => isOnLevel(region, spot.level));
  const miss = (region: RegionDocument): number =>
    gapTo(spot, outlineOf(region)) + Math.abs(floorOf(region) - spot.elevation);
  return near.find(({ id }) => id === preferred) ?? nearest(viewed, miss) ?? near[0] ?? work.region;
}

/** Inside the bounds a hazard keeps its share of them; outside, its distance, so that wire stays at a trench's mouth. */
export function anchorOf({ grid }: Scene, region: RegionDocument, at: Point): { u: number; v: number } {
  const { x, y, width, height } = boundsOf(outlineOf(region).flat());
  const along = (offset: number, length: number): number => {
    const inside = Math.min(length, Math.max(0, offset));
    return inside / (length || 1) + (offset - inside) / grid.size;
  };
  return { u: along(at.x - x, width), v: along(at.y - y, height) };
}

function anchoredAt(scene: Scene, region: RegionDocument, { u, v }: Hazard): Point {
  const { x, y, width, height } = boundsOf(outlineOf(region).flat());
  const along = (part: number, length: number): number => {
    const inside = Math.min(1, Math.max(0, part));
    return inside * length + (part - inside) * scene.grid.size;
  };
  return snap(scene, { x: x + along(u, width), y: y + along(v, height) });
}

/** The hazards of one kind that `plan` pays for, where they now are. With `work.built`, those that are live. */
export function hazardsOf(work: Work, kind: Hazard["kind"], plan: Plan | null): PlacedHazard[] {
  const placed = [...work.hazards.values()].flatMap((hazard) => {
    const region = hazard.kind === kind && work.regions.find((one) => idOf(one) === (hazard.storey ?? work.id));
    return region ? [{ ...hazard, ...anchoredAt(work.scene, region, hazard), region, elevation: floorOf(region) }] : [];
  });
  return placed.slice(0, placed.length && allowance(plan, kind));
}

/** How many the plan pays for that are not on the map yet. */
export const unplaced = (work: Work, kind: Hazard["kind"]): number =>
  allowance(work.plan, kind) - hazardsOf(work, kind, work.plan).length;

const armed = new WeakMap<Work, PlacedHazard[]>();

/** A trap is tested for once: it is not armed while that test is awaited, nor after it. */
export function armedTraps(work: Work): PlacedHazard[] {
  const awaited = ({ id }: Hazard): boolean =>
    [...work.requests.values()].some(
      (request) =>
        request.kind === "trap" &&
        request.hazard === id &&
        request.waiting.some((token) => work.scene.tokens.has(token)),
    );
  const traps =
    armed.get(work) ?? hazardsOf(work, "trap", work.built).filter((trap) => trap.state === "set" && !awaited(trap));
  armed.set(work, traps);
  return traps;
}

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

function sweep(scene: Scene, token: TokenDocument, from: Waypoint, to: Waypoint): (trap: PlacedHazard) => boolean {
  const { grid } = scene;
  const level = (at: Placement, { region, elevation }: PlacedHazard): boolean =>
    isOnLevel(region, levelOf(token)) && Math.abs(at.elevation - elevation) <= grid.distance / 2;
  if (grid.isGridless) {
    const [start, end] = [bodyOf(scene, token, from), bodyOf(scene, token, to)];
    const line = [...start.points, ...end.points] as [Point, Point];
    return (trap) => level(to, trap) && distanceToSegment(trap, line) <= (end.width * grid.size) / 2;
  }
  const steps = from === to ? [to] : token.getCompleteMovementPath([from, to]).slice(1);
  const trodden = steps.map((step) => ({ step, points: bodyOf(scene, token, step).points }));
  return (trap) =>
    trodden.some(({ step, points }) => level(step, trap) && points.some((point) => distance(point, trap) < 2));
}
