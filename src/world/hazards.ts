import type { Hazard } from "../records/work.js";
import { quote, type Plan } from "../rules/index.js";
import { distance, distanceToSegment, type Point } from "./geometry.js";
import { bodyOf, snap } from "./grid.js";
import { isFlying, isObjective, sideOf, type Placement } from "./tokens.js";
import { floorOf, worksOf, type Work } from "./works.js";

export type PlacedHazard = Hazard & Point & { elevation: number };

/** How many traps, or spools of wire, a plan pays for. */
export function allowance(plan: Plan | null, kind: Hazard["kind"]): number {
  return plan ? quote(plan).materials[kind === "trap" ? "grenades" : "wire"] : 0;
}

/** The hazards of one kind that `plan` pays for, where they now are. With `work.built`, those that are live. */
export function hazardsOf(work: Work, kind: Hazard["kind"], plan: Plan | null): PlacedHazard[] {
  const { x, y, width, height } = work.bounds;
  const placed = [...work.hazards.values()].filter((hazard) => hazard.kind === kind);
  return placed.slice(0, placed.length && allowance(plan, kind)).map((hazard) => ({
    ...hazard,
    ...snap(work.scene, { x: x + hazard.u * width, y: y + hazard.v * height }),
    elevation: floorOf(work.regions.find(({ id }) => id === hazard.storey) ?? work.region),
  }));
}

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

/** The traps that a token came upon, anywhere along one move. */
export function trapsMet(scene: Scene, token: TokenDocument, path: Waypoint[]): { work: Work; trap: PlacedHazard }[] {
  const side = sideOf(token);
  const traps = worksOf(scene).flatMap((work) =>
    work.side === side ? [] : armedTraps(work).map((trap) => ({ work, trap })),
  );
  if (traps.length === 0 || isFlying(token) || isObjective(token)) return [];
  const legs = path.slice(1).flatMap((to, at) => {
    const from = CONFIG.Token.movement.actions[to.action]?.teleport ? to : path[at];
    return from && to.action !== "fly" ? [sweep(scene, token, from, to)] : [];
  });
  return traps.filter(({ trap }) => legs.some((touches) => touches(trap)));
}

function sweep(scene: Scene, token: TokenDocument, from: Waypoint, to: Waypoint): (trap: PlacedHazard) => boolean {
  const { grid } = scene;
  const level = (at: Placement, trap: PlacedHazard): boolean =>
    Math.abs(at.elevation - trap.elevation) <= grid.distance / 2;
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
