import type { Box, Ring } from "../../geometry/plane.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import type { Journal } from "../../storage/journal.js";
import type { SitrepEntry } from "../../storage/sitrep/entries.js";
import type { Run, SitrepRecord } from "../../storage/sitrep/record.js";

export interface Sitrep extends SitrepRecord {
  id: string;
  scene: Scene;
  journal: Journal<SitrepEntry>;
}

/** A sitrep that has started, as it stands in the round now in play. */
export interface SitrepInPlay {
  sitrep: Sitrep;
  run: Run;
  combat: Combat | undefined;
  round: number;
  /** The round that has ended without a record of who stood where. The score waits in it. */
  unrecorded: number | null;
  state: SitrepState;
}

/** A Region that plays a part in the scene's sitrep. */
export interface Zone {
  id: string;
  region: RegionDocument;
  role: ZoneRole;
  outline: Ring[];
  bounds: Box;
}
