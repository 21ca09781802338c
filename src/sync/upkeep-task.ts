// This file defines an upkeep task. The active GM's client runs a task whenever the task's result may be out of date.

/**
 * A trigger is a kind of change that makes upkeep tasks run:
 * - `anything`: anything on the scene may have changed, as after a load, a new setting or a change to a Region.
 * - `workEntries`: entries were added to one work's journal.
 * - `sceneJournals`: a journal on the scene itself, or the combat's round, has changed.
 * - `occupants`: tokens have entered or left works.
 * - `tokenDetails`: something about a token other than its position has changed.
 */
export type UpkeepTrigger = "anything" | "workEntries" | "sceneJournals" | "occupants" | "tokenDetails";

export interface UpkeepTask {
  runsAfter: UpkeepTrigger[];
  /**
   * When this is true and a change concerns only some works, the task runs once for each, and is passed that work's id.
   */
  perWork?: boolean;
  /** When another GM tab's upkeep writes a document of one of these types, this tab runs the task to check it. */
  writes?: ("Tile" | "Wall" | "RegionBehavior" | "ChatMessage" | "Scene")[];
  /**
   * Running the task a second time must change nothing, so that it also repairs what an interrupted GM left half done.
   */
  run(scene: Scene, workId?: string): Promise<void>;
  /**
   * Returns true if the task has nothing left to do on the scene. A task that has this function is skipped
   * at the first look at a scene that is as it was last checked (see last-check.ts).
   */
  isDone?(scene: Scene): boolean;
  /** Registers any further hooks that the task needs. `schedule` queues the task for a scene. */
  watch?(schedule: (scene: Scene) => void): void;
}
