// This file computes where a preset's markers and zones go on a map of a given size. All lengths are in spaces.
import { clamp, listOneTo } from "../arithmetic.js";
import { hasZones } from "./mechanics.js";
import {
  type ChosenPreset,
  getPreset,
  getPresetNumbers,
  type LayoutArea,
  ZONE_ROLES,
  type ZoneRole,
} from "./presets.js";
import { type Duration, getUsualObjectiveRange, isScoredByDuration, type SitrepChoices } from "./setup.js";

export interface MapSize {
  columns: number;
  rows: number;
}

/** A block is a rectangle of spaces. `column` and `row` locate its top left space. */
export interface Block extends MapSize {
  column: number;
  row: number;
}

export interface SitrepLayout {
  markers: Block[];
  zones: { role: ZoneRole; block: Block }[];
}

/**
 * Returns how many objectives to lay out. Ruling: where the usual range depends on the squad, the count is the middle
 * of that range. Otherwise it is one for each PC, clamped to the usual range.
 */
function countObjectivesToLayOut(choices: SitrepChoices): number {
  const { min, max } = getUsualObjectiveRange(choices);
  const { usual, least } = getPreset(choices).objectives;
  return least ?? (usual.length === 0 ? Math.ceil((min + max) / 2) : clamp(choices.pcs, min, max));
}

/** Returns whether the duration affects the preset's threshold or its layout. */
export function usesDuration(chosen: ChosenPreset): boolean {
  const { objectives, layout } = getPreset(chosen);
  const countsByDuration =
    objectives.usual.length === 0 && objectives.least === undefined && !getPresetNumbers(chosen).pieces;
  return isScoredByDuration(chosen) || countsByDuration || layout.extraction === "haul";
}

/** Returns whether the preset's objective is a zone that the PCs start in and must hold. */
export const hasZoneToHold = (chosen: ChosenPreset): boolean =>
  hasZones(chosen) && getPreset(chosen).layout.objectives === "centre";

/** These haul distances lie within Transport's bands of up to 12, 24 and 36 spaces. */
const HAUL_SPACES: Record<Duration, number> = { short: 10, medium: 20, long: 30 };
const INGRESS_DEPTH = 2;
/** A deployment zone reaches this many spaces past the objective that it surrounds. */
const DEPLOYMENT_MARGIN = 2;

/**
 * Returns the start position of one of `count` items that are spaced evenly along a length. The second half of the
 * items mirrors the first.
 */
function computeEvenOffset(index: number, count: number, length: number, size: number): number {
  const mirror = count - 1 - index;
  if (index > mirror) return length - size - computeEvenOffset(mirror, count, length, size);
  return Math.max(0, Math.floor(((index + 0.5) * length) / count - size / 2));
}

/** This class positions blocks on a map that is at least as wide as it is high, with the PCs at the left end. */
class Battlefield {
  /** The strip at either end of the map is `depth` columns deep and `breadth` rows high. */
  readonly depth: number;
  readonly breadth: number;

  constructor(
    readonly map: MapSize,
    readonly choices: SitrepChoices,
  ) {
    this.depth = clamp(Math.round(map.columns / 10), 2, 4);
    this.breadth = Math.max(Math.round(map.rows / 2), Math.ceil((3 * choices.pcs) / this.depth));
  }

  /** Shrinks and moves a block as needed, so that it lies wholly on the map. */
  #clampToMap({ column, row, ...size }: Block): Block {
    const columns = clamp(size.columns, 1, this.map.columns);
    const rows = clamp(size.rows, 1, this.map.rows);
    return {
      column: clamp(column, 0, this.map.columns - columns),
      row: clamp(row, 0, this.map.rows - rows),
      columns,
      rows,
    };
  }

  /** Returns a block that starts at this column and is centred vertically. */
  #centreVertically(column: number, size: MapSize): Block {
    return { ...size, column, row: computeEvenOffset(0, 1, this.map.rows, size.rows) };
  }

  /** Spreads square blocks in rows between the two ends of the map. */
  #spreadInRows(count: number, wantedSize: number): Block[] {
    const innerColumns = Math.max(1, this.map.columns - 2 * this.depth);
    const rows = clamp(Math.round(Math.sqrt((count * this.map.rows) / innerColumns)), count > 2 ? 2 : 1, count);
    const perRow = Math.ceil(count / rows);
    const usedRows = Math.ceil(count / perRow);
    // One space is left free between neighbouring blocks.
    const size = clamp(Math.floor(Math.min(innerColumns / perRow, this.map.rows / usedRows)) - 1, 1, wantedSize);
    return Array.from({ length: count }, (_, index) => {
      const row = Math.floor(index / perRow);
      const inRow = Math.min(perRow, count - row * perRow);
      return {
        column: this.depth + computeEvenOffset(index % perRow, inRow, innerColumns, size),
        row: computeEvenOffset(row, usedRows, this.map.rows, size),
        columns: size,
        rows: size,
      };
    });
  }

  /** Returns `count` blocks along the top edge of the map, and as many along the bottom edge. */
  #listSideBlocks(count: number, columns: number): Block[] {
    const innerColumns = this.map.columns - 2 * this.depth;
    return [0, this.map.rows].flatMap((row) =>
      listOneTo(count).map((nth) => {
        const column = this.depth + computeEvenOffset(nth - 1, count, innerColumns, columns);
        return { column, row, columns, rows: INGRESS_DEPTH };
      }),
    );
  }

  #listUnclampedBlocks(area: LayoutArea, size: MapSize, count: number): Block[] {
    const { columns, rows } = this.map;
    switch (area) {
      case "near":
        return [this.#centreVertically(Math.max(0, this.depth - size.columns), size)];
      case "far":
        return [this.#centreVertically(columns - Math.max(this.depth, size.columns), size)];
      case "haul":
        return [this.#centreVertically(this.depth - 1 + HAUL_SPACES[this.choices.duration], size)];
      case "centre":
        return [this.#centreVertically(computeEvenOffset(0, 1, columns, size.columns), size)];
      case "spread":
        return this.#spreadInRows(count, size.rows);
      case "flanks":
        return this.#listSideBlocks(2, Math.round(columns / 5));
      case "edges": {
        const ends = [0, columns].map((column) => ({ column, row: 0, columns: INGRESS_DEPTH, rows }));
        return [...ends, ...this.#listSideBlocks(1, columns - 2 * this.depth)];
      }
    }
  }

  listBlocks(area: LayoutArea, size: MapSize, count = 1): Block[] {
    return this.#listUnclampedBlocks(area, size, count).map((block) => this.#clampToMap(block));
  }
}

function layOutLengthwise(choices: SitrepChoices, map: MapSize): SitrepLayout {
  const field = new Battlefield(map, choices);
  const { objectives, layout } = getPreset(choices);
  const { size, length = size } = objectives;
  const inZones = hasZones(choices);

  // A zone at the far end is also where the enemy deploys, so it is as broad as a deployment zone.
  const isDeployedIn = inZones && layout.objectives === "far";
  const objectiveSize = {
    columns: Math.min(length, Math.ceil(map.columns / 2)),
    rows: isDeployedIn ? field.breadth : size,
  };
  const count = countObjectivesToLayOut(choices);
  const objectiveBlocks = count > 0 ? field.listBlocks(layout.objectives, objectiveSize, count) : [];

  function getZoneSize(area: LayoutArea): MapSize {
    if (area !== "centre") return { columns: field.depth, rows: field.breadth };
    const side = layout.objectives === "centre" ? size + 2 * DEPLOYMENT_MARGIN : field.depth;
    return { columns: side, rows: side };
  }

  const otherZones = ZONE_ROLES.flatMap((role) => {
    const area = role !== "control" && layout[role];
    return area ? field.listBlocks(area, getZoneSize(area)).map((block) => ({ role, block })) : [];
  });
  const control = objectiveBlocks.map((block) => ({ role: "control" as const, block }));
  return inZones
    ? { markers: [], zones: [...control, ...otherZones] }
    : { markers: objectiveBlocks, zones: otherZones };
}

/** Lays out the markers and zones so that the sides face each other along the map's longer edge. */
export function computeSitrepLayout(choices: SitrepChoices, map: MapSize): SitrepLayout {
  if (map.columns >= map.rows) return layOutLengthwise(choices, map);
  const transposeBlock = ({ column, row, columns, rows }: Block): Block => ({
    column: row,
    row: column,
    columns: rows,
    rows: columns,
  });
  const { markers, zones } = layOutLengthwise(choices, { columns: map.rows, rows: map.columns });
  return {
    markers: markers.map(transposeBlock),
    zones: zones.map(({ role, block }) => ({ role, block: transposeBlock(block) })),
  };
}
