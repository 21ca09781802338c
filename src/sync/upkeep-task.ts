// The shape of one job of upkeep. The active GM's client runs it whenever its result may be out of date.

/**
 * - `anything`: anything on the scene may have changed, as after a load, a new setting or a change to a Region.
 * - `workEntries`: entries were added to one work's journal.
 * - `sceneJournals`: a journal on the scene itself, or the combat's round, has changed.
 * - `occupants`: tokens have entered or left works.
 * - `tokenDetails`: something about a token other than its position has changed.
 */
export type UpkeepTrigger = "anything" | "workEntries" | "sceneJournals" | "occupants" | "tokenDetails";

export interface UpkeepTask {
  runsAfter: UpkeepTrigger[];
  /** After a change that concerns only some works, the task runs once for each, and is given that work's id. */
  perWork?: boolean;
  /** When another GM tab's upkeep writes a document of one of these types, this tab runs the task to check it. */
  writes?: ("Tile" | "Wall" | "RegionBehavior" | "ChatMessage" | "Scene")[];
  /** Running it again must change nothing, so that it also mends what an interrupted GM left half done. */
  run(scene: Scene, workId?: string): Promise<void>;
  /** Registers any further hooks that the task needs. `schedule` queues the task for a scene. */
  watch?(schedule: (scene: Scene) => void): void;
}
