import { storeRound } from "../../state/sitrep/in-play.js";
import type { UpkeepTask } from "../upkeep-task.js";

/** This task stores the round in play, so that the sitrep stays in that round if its combat vanishes. */
export const lastRoundTask: UpkeepTask = { runsAfter: ["anything", "sceneJournals"], run: storeRound };
