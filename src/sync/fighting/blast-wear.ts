import { applyBlastWear } from "../../state/fighting/blasts.js";
import type { UpkeepTask } from "../upkeep-task.js";

/**
 * This task copies each blast's hits from the scene's journal into the journals of the works that the blast wore down.
 */
export const blastWearTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries", "sceneJournals"],
  perWork: true,
  run: applyBlastWear,
};
