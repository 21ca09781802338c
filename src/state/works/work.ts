import type { Box, Point, Ring, Segment } from "../../geometry/plane.js";
import type { Addon } from "../../rules/works/addons.js";
import { hasAddon } from "../../rules/works/plan.js";
import type { Position } from "../../rules/works/protection.js";
import type { Journal, Problem } from "../../storage/journal.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import type { Hazard, WorkRecord } from "../../storage/works/record.js";

/** A work on its scene. The object is replaced whenever anything in it changes, so it can key a cache. */
export interface Work extends WorkRecord {
  /** Its Region's id. */
  id: string;
  scene: Scene;
  region: RegionDocument;
  journal: Journal<WorkEntry>;
  /** Its own Region, then a house's other storeys. */
  regions: RegionDocument[];
  outline: Ring[];
  /** Around its own Region, and around all of them. */
  bounds: Box;
  extent: Box;
}

/**
 * A work as the interface is given it. The fields that are left out name hidden tokens or place undiscovered traps, and
 * can be asked about only through state/seen.
 */
export type SeenWork = Omit<
  Work,
  "journal" | "requests" | "hazards" | "hits" | "unrepaired" | "breaches" | "positions"
>;

/** What is stored on a Region. `work` is null for one that holds none. */
export type Reading = { journal: Journal<WorkEntry>; work: Work | null } | Problem;

/** How a token stands in a work. */
export interface Presence {
  /** How many it fills. Infinite if some of them lie outside, so that no room is enough. */
  spaces: number;
  hidden: boolean;
  /** The token's own note of when it came in, which it makes while no GM is there to. */
  entered: number;
  /** The number of the wall's space that it stands at. */
  section?: number;
}

export interface Occupant extends Presence {
  token: string;
  /** Null while it queues for one. */
  slot: number | null;
  /** How far the journal had got when it arrived. */
  since: number;
  position: Position;
}

/** One space of a wall. Its `number` is its slot, which wears by itself. */
export interface Section extends Point {
  work: Work;
  number: number;
  /** Names each straight stretch that it is part of. */
  stretches: string[];
  /** What a line of fire would cross. */
  edges: Segment[];

  fallen: boolean;
}

export type PlacedHazard = Hazard & Point & { elevation: number; region: RegionDocument };

export const hasBuilt = (work: Pick<Work, "built">, addon: Addon): boolean =>
  !!work.built && hasAddon(work.built, addon);
