// Where a preset's markers and zones go on a map of some size. All is counted in spaces.
import { clamp, oneTo } from "../arithmetic.js";
import { hasZones } from "./mechanics.js";
import { numbersOf, presetOf, ZONE_ROLES, type Area, type ChosenPreset, type ZoneRole } from "./presets.js";
import { isScoredByDuration, usualCount, type Choices, type Duration } from "./setup.js";

export interface MapSize {
  columns: number;
  rows: number;
}

/** A rectangle of spaces, from its top left one. */
export interface Block extends MapSize {
  column: number;
  row: number;
}

export interface SitrepLayout {
  markers: Block[];
  zones: { role: ZoneRole; block: Block }[];
}

/** Ruling: the middle of the usual range, and for a few markers the most that the squad can man. */
export function piecesFor(choices: Choices): number {
  const { min, max } = usualCount(choices);
  return presetOf(choices).objectives.usual.length === 0 ? Math.ceil((min + max) / 2) : clamp(choices.pcs, min, max);
}

/** Whether the duration changes its threshold or its layout. */
export function usesDuration(chosen: ChosenPreset): boolean {
  const { objectives, layout } = presetOf(chosen);
  const countsByDuration = objectives.usual.length === 0 && !numbersOf(chosen).pieces;
  return isScoredByDuration(chosen) || countsByDuration || layout.extraction === "haul";
}

/** Within Transport's bands of up to 12, 24 and 36 spaces. */
const HAUL_SPACES: Record<Duration, number> = { short: 10, medium: 20, long: 30 };
const INGRESS_DEPTH = 2;
/** How far a deployment zone reaches past the objective that it surrounds. */
const MARGIN = 2;

/** The start of one of `count` things that are spaced evenly along a length. The second half mirrors the first. */
function spaced(index: number, count: number, length: number, size: number): number {
  const mirror = count - 1 - index;
  if (index > mirror) return length - size - spaced(mirror, count, length, size);
  return Math.max(0, Math.floor(((index + 0.5) * length) / count - size / 2));
}

/** A map that is at least as wide as it is high, with the PCs at its left. */
class Field {
  /** Of the strip at either end. */
  readonly depth: number;
  readonly breadth: number;

  constructor(
    readonly map: MapSize,
    readonly choices: Choices,
  ) {
    this.depth = clamp(Math.round(map.columns / 10), 2, 4);
    this.breadth = Math.max(Math.round(map.rows / 2), Math.ceil((3 * choices.pcs) / this.depth));
  }

  /** No larger than the map, and wholly on it. */
  #onMap({ column, row, ...size }: Block): Block {
    const columns = clamp(size.columns, 1, this.map.columns);
    const rows = clamp(size.rows, 1, this.map.rows);
    return {
      column: clamp(column, 0, this.map.columns - columns),
      row: clamp(row, 0, this.map.rows - rows),
      columns,
      rows,
    };
  }

  /** Halfway down the map. */
  #across(column: number, size: MapSize): Block {
    return { ...size, column, row: spaced(0, 1, this.map.rows, size.rows) };
  }

  /** In rows, between the two ends. */
  #spread(count: number, wanted: number): Block[] {
    const between = Math.max(1, this.map.columns - 2 * this.depth);
    const rows = clamp(Math.round(Math.sqrt((count * this.map.rows) / between)), count > 2 ? 2 : 1, count);
    const perRow = Math.ceil(count / rows);
    const usedRows = Math.ceil(count / perRow);
    // A space is left between neighbours.
    const size = clamp(Math.floor(Math.min(between / perRow, this.map.rows / usedRows)) - 1, 1, wanted);
    return Array.from({ length: count }, (_, at) => {
      const row = Math.floor(at / perRow);
      const inRow = Math.min(perRow, count - row * perRow);
      return {
        column: this.depth + spaced(at % perRow, inRow, between, size),
        row: spaced(row, usedRows, this.map.rows, size),
        columns: size,
        rows: size,
      };
    });
  }

  /** `count` along the top edge, and as many along the bottom. */
  #alongSides(count: number, columns: number): Block[] {
    const between = this.map.columns - 2 * this.depth;
    return [0, this.map.rows].flatMap((row) =>
      oneTo(count).map((nth) => {
        const column = this.depth + spaced(nth - 1, count, between, columns);
        return { column, row, columns, rows: INGRESS_DEPTH };
      }),
    );
  }

  #blocks(area: Area, size: MapSize, count: number): Block[] {
    const { columns, rows } = this.map;
    switch (area) {
      case "near":
        return [this.#across(Math.max(0, this.depth - size.columns), size)];
      case "far":
        return [this.#across(columns - Math.max(this.depth, size.columns), size)];
      case "haul":
        return [this.#across(this.depth - 1 + HAUL_SPACES[this.choices.duration], size)];
      case "centre":
        return [this.#across(spaced(0, 1, columns, size.columns), size)];
      case "spread":
        return this.#spread(count, size.rows);
      case "flanks":
        return this.#alongSides(2, Math.round(columns / 5));
      case "edges": {
        const ends = [0, columns].map((column) => ({ column, row: 0, columns: INGRESS_DEPTH, rows }));
        return [...ends, ...this.#alongSides(1, columns - 2 * this.depth)];
      }
    }
  }

  blocks(area: Area, size: MapSize, count = 1): Block[] {
    return this.#blocks(area, size, count).map((block) => this.#onMap(block));
  }
}

function layOutLengthwise(choices: Choices, map: MapSize): SitrepLayout {
  const field = new Field(map, choices);
  const { objectives, layout } = presetOf(choices);
  const { size, length = size } = objectives;
  const inZones = hasZones(choices);

  const isDeployedIn = inZones && layout.objectives === "far";
  const ofObjective = {
    columns: Math.min(length, Math.ceil(map.columns / 2)),
    rows: isDeployedIn ? field.breadth : size,
  };
  const scoring = field.blocks(layout.objectives, ofObjective, piecesFor(choices));

  function sizeAt(area: Area): MapSize {
    if (area !== "centre") return { columns: field.depth, rows: field.breadth };
    const side = layout.objectives === "centre" ? size + 2 * MARGIN : field.depth;
    return { columns: side, rows: side };
  }

  const others = ZONE_ROLES.flatMap((role) => {
    const area = role !== "control" && layout[role];
    return area ? field.blocks(area, sizeAt(area)).map((block) => ({ role, block })) : [];
  });
  const control = scoring.map((block) => ({ role: "control" as const, block }));
  return inZones ? { markers: [], zones: [...control, ...others] } : { markers: scoring, zones: others };
}

/** The sides face each other along the map's longer edge. */
export function sitrepLayout(choices: Choices, map: MapSize): SitrepLayout {
  if (map.columns >= map.rows) return layOutLengthwise(choices, map);
  const turned = ({ column, row, columns, rows }: Block): Block => ({
    column: row,
    row: column,
    columns: rows,
    rows: columns,
  });
  const { markers, zones } = layOutLengthwise(choices, { columns: map.rows, rows: map.columns });
  return { markers: markers.map(turned), zones: zones.map(({ role, block }) => ({ role, block: turned(block) })) };
}
