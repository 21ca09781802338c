// The `Seen` types only hide fields from the compiler: the objects behind them are complete. These casts get the fields
// back, so that this folder can filter them for a viewer. ESLint forbids these functions in the interface.
import type { Run } from "../../storage/sitrep/record.js";
import type { SeenInPlay, SeenRun, SeenSitrep, Sitrep, SitrepInPlay } from "../sitrep/sitrep.js";
import type { SeenWork, Work } from "../works/work.js";

export const toWorkWithSecrets = (work: SeenWork): Work => work as Work;

export const toSitrepWithSecrets = (sitrep: SeenSitrep): Sitrep => sitrep as Sitrep;

export const toRunWithSecrets = (run: SeenRun): Run => run as Run;

export const toInPlayWithSecrets = (inPlay: SeenInPlay): SitrepInPlay => inPlay as SitrepInPlay;
