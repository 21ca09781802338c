import type { Box, Point, Ring, Segment } from "../../geometry/plane.js";
import type { Addon } from "../../rules/works/addons.js";
import { hasAddon } from "../../rules/works/plan.js";
import type { Position } from "../../rules/works/protection.js";
import type { Journal, ReadProblem } from "../../storage/journal.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import type { Hazard, WorkRecord } from "../../storage/works/record.js";

/**
 * A `Work` is a work's record together with its place on the scene. The object is replaced whenever anything in it
 * changes, so it can be the key of a cache.
 */
export interface Work extends WorkRecord {
  /** A work has the same id as its Region. */
  id: string;
  scene: Scene;
  region: RegionDocument;
  journal: Journal<WorkEntry>;
  /** The list holds the work's own Region, followed by a house's other storeys. */
  regions: RegionDocument[];
  outline: Ring[];
  /** `bounds` surrounds the work's own Region, and `extent` surrounds all of its Regions. */
  bounds: Box;
  extent: Box;
}

/**
 * The interface receives works as this type. The omitted fields name hidden tokens or locate undiscovered traps, and
 * can be queried only through state/seen.
 */
export type SeenWork = Omit<
  Work,
  "journal" | "requests" | "hazards" | "hits" | "struckHits" | "unrepaired" | "breaches" | "positions" | "actions"
>;

/** This is the result of reading a Region's stored data. `work` is null if the Region holds no work. */
export type RegionReading = { journal: Journal<WorkEntry>; work: Work | null } | ReadProblem;

/** A presence describes how a token stands in a work. */
export interface Presence {
  /**
   * The token fills this many spaces. The value is Infinity if some lie outside the work, so that no capacity is
   * enough.
   */
  spaces: number;
  hidden: boolean;
  /** The token records its order of arrival in its own flag while no GM is present to store it. This is that number. */
  entered: number;
  /** At a wall, this is the number of the section that the token stands at. */
  section?: number;
}

export interface Occupant extends Presence {
  token: string;
  /** The slot is null while the token waits for one. */
  slot: number | null;
  /** The work's journal had reached this sequence number when the token arrived. */
  since: number;
  position: Position;
}

/**
 * A section is in the way only while it is `standing`. A gate's sections can be `open`, and a wall's section is
 * `replaced` while a gate is set into its space.
 */
export type SectionState = "standing" | "fallen" | "open" | "replaced";

/** A section is one space of a work. In a wall its `number` is also its slot, so each section has its own wear. */
export interface Section extends Point {
  work: Work;
  number: number;
  /** These keys identify the straight stretches that the section is part of. */
  stretches: string[];
  /** A line of fire meets the section if it crosses one of these segments. */
  edges: Segment[];

  state: SectionState;
}

export type PlacedHazard = Hazard & Point & { elevation: number; region: RegionDocument };

export const hasBuilt = (work: Pick<Work, "built">, addon: Addon): boolean =>
  !!work.built && hasAddon(work.built, addon);
