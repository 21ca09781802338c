import { listAdjacentSpaces, snapToSpace } from "../../foundry/grid.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { getFloorElevation, getRegionBounds, getRegionOutline } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import {
  type Box,
  computeBounds,
  containsPoint,
  findNearest,
  isSamePoint,
  measureDistance,
  measureDistanceToShape,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import { countMines, countSpools, countTraps, getBlueprint, type Plan } from "../../rules/works/plan.js";
import type { Answer, Who } from "../../storage/requests.js";
import type { TrapKind } from "../../storage/scene-entries.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import { type Hazard, listRequestsOfKind } from "../../storage/works/record.js";
import { memoized } from "../derived.js";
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
 * Converts a point to a hazard's anchor: its position across (`u`) and down (`v`) its Region's bounds. Values from 0 to
 * 1 are fractions of the bounds, so that the hazard moves and stretches with them. Past either end the values count
 * spaces, so that wire stays at a trench's mouth.
 */
export function toHazardAnchor({ grid }: Scene, { x, y, width, height }: Box, point: Point): { u: number; v: number } {
  const convertAxis = (offset: number, length: number): number => {
    const inside = Math.min(length, Math.max(0, offset));
    return inside / (length || 1) + (offset - inside) / grid.size;
  };
  return { u: convertAxis(point.x - x, width), v: convertAxis(point.y - y, height) };
}

export function toHazardPoint(scene: Scene, { x, y, width, height }: Box, { u, v }: AnchoredHazard): Point {
  const convertAxis = (coordinate: number, length: number): number => {
    const inside = Math.min(1, Math.max(0, coordinate));
    return inside * length + (coordinate - inside) * scene.grid.size;
  };
  return snapToSpace(scene, { x: x + convertAxis(u, width), y: y + convertAxis(v, height) });
}

/** A hazard of a work that is being moved should go to `point`, and stay inside or outside the work as it was. */
interface MovingHazard {
  kind: Hazard["kind"];
  point: Point;
  isInside: boolean;
}

/** Gives each hazard a space of its own near its point, and anchors it to a work with this outline. */
export function anchorHazards<Moving extends MovingHazard>(
  scene: Scene,
  outline: Ring[],
  hazards: Moving[],
): (Moving & AnchoredHazard)[] {
  const placed: (Point & { kind: string })[] = [];
  return hazards.map((hazard) => {
    const { kind, point, isInside } = hazard;
    // Turning a work away from a diagonal can bring two hazards into one space, so neighbouring spaces are candidates
    // too.
    const spaces = [snapToSpace(scene, point), ...(scene.grid.isGridless ? [] : listAdjacentSpaces(scene, point))];
    const free = spaces.filter((space) => placed.every((other) => other.kind !== kind || !isSamePoint(other, space)));
    // A block of hexes has a different shape on every other row, so the nearest space may be on the wrong side.
    const onSameSide = free.filter((space) => containsPoint(outline, space) === isInside);
    const chosen =
      findNearest(onSameSide.length > 0 ? onSameSide : free, (space) => measureDistance(space, point)) ?? point;
    placed.push({ ...chosen, kind });
    return { ...hazard, ...toHazardAnchor(scene, computeBounds(outline.flat()), chosen) };
  });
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

/** Returns the roll with which a trap was noticed or set off. */
export const findTrapTest = (work: Work, trap: string): Answer | undefined =>
  listRequestsOfKind(work, "trap").findLast(({ hazard, answers }) => hazard === trap && answers.length > 0)?.answers[0];

/** A spool of wire is hidden with its work, until a token runs into it. */
export const isWireHidden = ({ hidden }: Work, { state }: Hazard): boolean => hidden && state === "set";

/**
 * Returns a trap's state as it would be without the deeds of the tokens that `isSecret` picks out. A trap that has gone
 * off is no secret.
 */
export function getTrapStateWithout(work: Work, trap: Hazard, isSecret: (who: Who) => boolean): Hazard["state"] {
  const { id, kind, state, foundBy, clearedBy } = trap;
  if (kind !== "trap" || state === "set" || state === "spent") return state;
  const isKnown = (who: Who | undefined): boolean => !!who && !isSecret(who);
  if (isKnown(clearedBy)) return "cleared";
  if (isKnown(findTrapTest(work, id)?.who)) return "noticed";
  return isKnown(foundBy) ? "found" : "set";
}

/** Lists the states of a work's pits as the map shows them, which is without what hidden tokens have done. */
export const listPitStates = (work: Work): Hazard["state"][] =>
  getTrapKind(work) === "pit"
    ? listPlacedHazards(work, "trap", work.built).map((pit) => getTrapStateWithout(work, pit, ({ hidden }) => hidden))
    : [];

/** Ruling: an enemy's finished pit is as secret as a hidden work, until someone comes upon it or finds it. */
export const isSecretFromPlayers = (work: Work): boolean =>
  work.hidden ||
  (work.side !== "pc" &&
    !!work.built &&
    getTrapKind(work) === "pit" &&
    listPitStates(work).every((state) => state === "set"));
