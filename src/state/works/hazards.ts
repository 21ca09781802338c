import { snap } from "../../foundry/grid.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { boundsOfRegion, floorOf, outlineOf } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { boundsOf, type Box, gapTo, isSamePoint, nearest, type Point, type Ring } from "../../geometry/plane.js";
import { blueprintOf, type Plan, spoolCount, trapCount } from "../../rules/works/plan.js";
import type { Answer } from "../../storage/requests.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import { type Hazard, requestsOfKind } from "../../storage/works/record.js";
import { memoized } from "../derived.js";
import { spacesWithin } from "./spaces.js";
import type { PlacedHazard, SeenWork, Work } from "./work.js";

/** How far outside its works a hazard may lie, in spaces. */
const REACH = 2;

/** How many traps and mines, or spools of wire for entrances, a plan pays for. */
export function allowance(plan: Plan | null, kind: Hazard["kind"]): number {
  if (!plan) return 0;
  return kind === "wire" ? spoolCount(plan) : trapCount(plan) + (blueprintOf(plan).mines?.count ?? 0);
}

export const hasMines = ({ plan }: Pick<Work, "plan">): boolean => !!blueprintOf(plan).mines;

/** The mines that are still where they were scattered. One that is placed by hand takes the place of one of these. */
export const scatteredMines = (work: Work): PlacedHazard[] =>
  hazardsOf(work, "trap", work.plan).filter(({ scattered, state }) => scattered && state === "set");

/** Places for the mines that a new work still lacks. They follow from `seed`, so that two tabs choose the same. */
export function scatter(
  scene: Scene,
  plan: Plan,
  outline: Ring[],
  placed: AnchoredHazard[],
  seed: string,
): AnchoredHazard[] {
  const traps = placed.filter(({ kind }) => kind === "trap");
  const lacking = (blueprintOf(plan).mines?.count ?? 0) - traps.length;
  if (lacking <= 0) return [];
  const bounds = boundsOf(outline.flat());
  const taken = traps.map((trap) => anchoredAt(scene, bounds, trap));
  return spacesWithin(scene, outline)
    .filter((space) => taken.every((other) => !isSamePoint(other, space)))
    .map((space, at) => ({ space, lot: stableId(seed, at) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .slice(0, lacking)
    .map(({ space }) => ({ kind: "trap", ...anchorOf(scene, bounds, space) }));
}

export const inReach = (scene: Scene, region: RegionDocument, at: Point): boolean =>
  gapTo(at, outlineOf(region)) <= REACH * scene.grid.size;

/** The storey that a spot means. Storeys lie side by side on some maps, and one over another on others. */
export function storeyAt(work: SeenWork, spot: Spot, preferred?: string): RegionDocument {
  const near = work.regions.filter((region) => inReach(work.scene, region, spot));
  const viewed = near.filter((region) => isOnLevel(region, spot.level));
  const miss = (region: RegionDocument): number =>
    gapTo(spot, outlineOf(region)) + Math.abs(floorOf(region) - spot.elevation);
  return near.find(({ id }) => id === preferred) ?? nearest(viewed, miss) ?? near[0] ?? work.region;
}

/**
 * Where a hazard lies, across (`u`) and down (`v`) its Region's bounds. From 0 to 1 they are shares of the bounds, so
 * that it moves and stretches with them. Past either end they count spaces, so that wire stays at a trench's mouth.
 */
export function anchorOf({ grid }: Scene, { x, y, width, height }: Box, at: Point): { u: number; v: number } {
  const along = (offset: number, length: number): number => {
    const inside = Math.min(length, Math.max(0, offset));
    return inside / (length || 1) + (offset - inside) / grid.size;
  };
  return { u: along(at.x - x, width), v: along(at.y - y, height) };
}

export function anchoredAt(scene: Scene, { x, y, width, height }: Box, { u, v }: AnchoredHazard): Point {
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
    return region
      ? [{ ...hazard, ...anchoredAt(work.scene, boundsOfRegion(region), hazard), region, elevation: floorOf(region) }]
      : [];
  });
  return placed.slice(0, allowance(plan, kind));
}

/** How many the plan pays for that are not on the map yet. */
export const unplaced = (work: Work, kind: Hazard["kind"]): number =>
  allowance(work.plan, kind) - hazardsOf(work, kind, work.plan).length;

/** A trap is armed until a test for it is rolled. */
export const armedTraps = memoized((work: Work): PlacedHazard[] =>
  hazardsOf(work, "trap", work.built).filter(({ state }) => state === "set"),
);

/** The roll by which a trap was noticed or set off. */
export const testFor = (work: Work, trap: string): Answer | undefined =>
  requestsOfKind(work, "trap").findLast(({ hazard, answers }) => hazard === trap && answers.length > 0)?.answers[0];
