// This file counts, scatters and lists the hazards of a work: its traps, mines, pits and spools of wire.
import { computeStableId, idOf } from "../../foundry/ids.js";
import { getFloorElevation, getRegionBounds, getRegionOutline } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import {
  computeBounds,
  findNearest,
  isSamePoint,
  measureDistanceToShape,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import { countMines, countSpools, countTraps, getBlueprint, type Plan } from "../../rules/works/plan.js";
import type { TrapKind } from "../../storage/scene-entries.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import type { Hazard } from "../../storage/works/record.js";
import { memoized } from "../derived.js";
import { toHazardAnchor, toHazardPoint } from "./hazard-anchors.js";
import { listSpacesWithin } from "./spaces.js";
import type { PlacedHazard, SeenWork, Work } from "./work.js";

/** A hazard may lie up to this many spaces outside its work. */
export const HAZARD_REACH = 2;

/** Counts the traps and mines, or the spools of wire for entrances, that a plan pays for. */
export function countAllowedHazards(plan: Plan | null, kind: Hazard["kind"]): number {
  if (!plan) return 0;
  return kind === "wire" ? countSpools(plan) : countTraps(plan) + countMines(plan);
}

export function getTrapKind({ plan }: Pick<Work, "plan">): TrapKind {
  const { mines } = getBlueprint(plan);
  if (!mines) return "trap";
  return mines.pit ? "pit" : "mine";
}

/** Lists the mines that are still where they were scattered. A mine that is placed by hand replaces one of these. */
export const listScatteredMines = (work: Work): PlacedHazard[] =>
  listPlacedHazards(work, "trap", work.plan).filter(({ scattered, state }) => scattered && state === "set");

/**
 * Chooses positions for the mines that a new work still lacks. The choice depends on `seed`, so that two tabs choose
 * the same positions.
 */
export function scatterMines(
  scene: Scene,
  plan: Plan,
  outline: Ring[],
  placed: AnchoredHazard[],
  seed: string,
): AnchoredHazard[] {
  const traps = placed.filter(({ kind }) => kind === "trap");
  const lacking = (getBlueprint(plan).mines?.count ?? 0) - traps.length;
  if (lacking <= 0) return [];
  const bounds = computeBounds(outline.flat());
  const taken = traps.map((trap) => toHazardPoint(scene, bounds, trap));
  return listSpacesWithin(scene, outline)
    .filter((space) => taken.every((other) => !isSamePoint(other, space)))
    .map((space, index) => ({ space, sortKey: computeStableId(seed, index) }))
    .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
    .slice(0, lacking)
    .map(({ space }) => ({ kind: "trap", ...toHazardAnchor(scene, bounds, space) }));
}

export const isInHazardReach = (scene: Scene, region: RegionDocument, point: Point): boolean =>
  measureDistanceToShape(point, getRegionOutline(region)) <= HAZARD_REACH * scene.grid.size;

/** Returns the storey that a spot refers to. Storeys lie side by side on some maps, and one over another on others. */
export function getStoreyAt(work: SeenWork, spot: Spot, preferred?: string): RegionDocument {
  const near = work.regions.filter((region) => isInHazardReach(work.scene, region, spot));
  const viewed = near.filter((region) => isOnLevel(region, spot.level));
  const measureGap = (region: RegionDocument): number =>
    measureDistanceToShape(spot, getRegionOutline(region)) + Math.abs(getFloorElevation(region) - spot.elevation);
  return near.find(({ id }) => id === preferred) ?? findNearest(viewed, measureGap) ?? near[0] ?? work.region;
}

/**
 * Lists the hazards of one kind that `plan` pays for, at their current positions. Pass `work.built` as the plan to get
 * the hazards that are live.
 */
export function listPlacedHazards(work: Work, kind: Hazard["kind"], plan: Plan | null): PlacedHazard[] {
  const placed = [...work.hazards.values()].flatMap((hazard) => {
    const region = hazard.kind === kind && work.regions.find((storey) => idOf(storey) === (hazard.storey ?? work.id));
    return region
      ? [
          {
            ...hazard,
            ...toHazardPoint(work.scene, getRegionBounds(region), hazard),
            region,
            elevation: getFloorElevation(region),
          },
        ]
      : [];
  });
  return placed.slice(0, countAllowedHazards(plan, kind));
}

/** Counts the hazards of one kind that the plan pays for and that are not on the map yet. */
export const countUnplaced = (work: Work, kind: Hazard["kind"]): number =>
  countAllowedHazards(work.plan, kind) - listPlacedHazards(work, kind, work.plan).length;

/** A trap is armed until a token has come upon it and rolled its test, or has cleared it. */
export const listArmedTraps = memoized((work: Work): PlacedHazard[] =>
  listPlacedHazards(work, "trap", work.built).filter(({ state }) => state === "set" || state === "found"),
);
