import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import type { UpkeepTask } from "../upkeep-task.js";

/**
 * This task copies the effects of blasts, volleys and searches from the scene's journal into the journals of the works.
 */
export const copiedEntriesTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries", "sceneJournals"],
  perWork: true,
  run: copyEntriesToWorks,
};
