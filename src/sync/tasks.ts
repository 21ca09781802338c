// This file is the table of upkeep tasks. The task that posts cards is in src/cards, and runs after these.
import { copiedEntriesTask } from "./fighting/copied-entries.js";
import { interruptedDamageTask } from "./fighting/interrupted-damage.js";
import { revealHitsTask } from "./fighting/reveal-hits.js";
import { trapBlastsTask } from "./fighting/trap-blasts.js";
import { chargesTask } from "./siege/charges.js";
import { towersTask } from "./siege/towers.js";
import { wallEditsTask } from "./siege/watch-walls.js";
import { extractionsTask } from "./sitrep/extractions.js";
import { lastRoundTask } from "./sitrep/last-round.js";
import { lentSightTask } from "./sitrep/lent-sight.js";
import { presetCopyTask } from "./sitrep/preset-copy.js";
import { standInsTask } from "./sitrep/stand-ins.js";
import type { UpkeepTask } from "./upkeep-task.js";
import { tilesTask } from "./works/tiles.js";
import { arrivalsTask, worksTask } from "./works/works.js";

/** When one change triggers several tasks, they run in this order. */
export const SYNC_TASKS: UpkeepTask[] = [
  lastRoundTask,
  presetCopyTask,
  interruptedDamageTask,
  trapBlastsTask,
  chargesTask,
  copiedEntriesTask,
  revealHitsTask,
  worksTask,
  tilesTask,
  wallEditsTask,
  arrivalsTask,
  towersTask,
  standInsTask,
  extractionsTask,
  lentSightTask,
];
