import type { SitrepState } from "../../rules/sitrep/state.js";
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
  state: SitrepState;
}
