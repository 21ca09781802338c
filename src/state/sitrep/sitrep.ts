import type { Box, Ring } from "../../geometry/plane.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import type { Setup } from "../../rules/sitrep/setup.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import type { Journal } from "../../storage/journal.js";
import type { SitrepEntry } from "../../storage/sitrep/entries.js";
import type { Run, SitrepRecord } from "../../storage/sitrep/record.js";

export interface Sitrep extends SitrepRecord {
  id: string;
  scene: Scene;
  journal: Journal<SitrepEntry>;
}

/** This is a sitrep that has started, as it stands in the round now in play. */
export interface SitrepInPlay {
  sitrep: Sitrep;
  run: Run;
  combat: Combat | undefined;
  round: number;
  /**
   * This round has ended without a record of who stood where, and the score does not advance past it until it has one.
   */
  unrecorded: number | null;
  /** The end of this round would be a victory, but the last PC has fallen and the GM has yet to say what that means. */
  victoryWaitsIn: number | null;
  state: SitrepState;
}

/** The interface receives a run as this type, which omits the true zone and the names of hidden objectives. */
export interface SeenRun extends Omit<Run, "setup" | "names" | "looks" | "atStart"> {
  setup: Omit<Setup, "trueZone">;
}

/** The interface receives a sitrep as this type. The omitted fields can be queried only through state/seen. */
export interface SeenSitrep extends Omit<Sitrep, "journal" | "waves" | "trueZone" | "run"> {
  run: SeenRun | null;
}

export interface SeenInPlay extends Omit<SitrepInPlay, "sitrep" | "run"> {
  sitrep: SeenSitrep;
  run: SeenRun;
}

/** A zone is a Region that has a role in the scene's sitrep. */
export interface Zone {
  id: string;
  region: RegionDocument;
  role: ZoneRole;
  outline: Ring[];
  bounds: Box;
}
