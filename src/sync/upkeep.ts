// The active GM's client keeps the map, the chat and what is stored in line with the journals.
import { showNotice } from "../commands/transport/notices.js";
import { enqueue } from "../commands/transport/queue.js";
import { hasAnyFlag, hasFlag, readRawFlags } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { findSceneSignedByOtherTab } from "../foundry/tab.js";
import { type Change, isSceneInUse, onChange } from "../state/changes.js";
import { forgetLastCheck, isUnchangedSinceLastCheck, recordCheckWhenQuiet } from "./last-check.js";
import type { UpkeepTask, UpkeepTrigger } from "./upkeep-task.js";

/**
 * This limits how often, after one change, this tab checks what another tab wrote. Without a limit, two tabs that
 * disagree would never stop.
 */
const MAX_RECHECKS = 6;

/** This map holds the queued task runs for each scene. An undefined work id means a run over the whole scene. */
const queuedRuns = new Map<Scene, { task: UpkeepTask; workId: string | undefined }[]>();
let paused = false;

/** Pauses all upkeep while `action` runs, so that what a clean-up removes is not put back. */
export async function runWithoutUpkeep(action: () => Promise<void>): Promise<void> {
  paused = true;
  try {
    await enqueue(action);
  } finally {
    paused = false;
  }
}

/**
 * This set holds the scenes on which this tab saw a clean-up begin. A `leaving` flag from before this page load was
 * left by an interrupted clean-up, and does not stop upkeep.
 */
const scenesBeingCleaned = new WeakSet<Scene>();

const shouldMaintainScene = (scene: Scene): boolean =>
  game.scenes.has(idOf(scene)) && !(scenesBeingCleaned.has(scene) && hasFlag(scene, "leaving"));

/** Returns true if Dig In has anything on the scene, even if only what a deleted work left behind. */
function hasTraces(scene: Scene): boolean {
  if (isSceneInUse(scene)) return true;
  const behaviors = scene.regions.contents.flatMap((region) => region.behaviors.contents);
  const documents = [scene, ...scene.tokens, ...scene.regions, ...scene.tiles, ...scene.walls, ...behaviors];
  return documents.some(hasAnyFlag);
}

/** Returns undefined for a change that calls for no upkeep. */
function classifyChange(change: Change): { trigger: UpkeepTrigger; workIds?: string[] } | undefined {
  switch (change.kind) {
    case "occupants":
      return { trigger: "occupants", workIds: change.works.map(idOf) };
    case "works":
      if (change.only) return { trigger: "workEntries", workIds: [change.only] };
      return hasTraces(change.scene) ? { trigger: "anything" } : undefined;
    case "sitrep":
      return { trigger: "sceneJournals" };
    case "token":
      return isSceneInUse(change.scene) ? { trigger: "tokenDetails" } : undefined;
    case "headcounts":
      return undefined;
  }
}

const isQueued = (scene: Scene, task: UpkeepTask, workId?: string): boolean =>
  !!queuedRuns.get(scene)?.some((run) => run.task === task && run.workId === workId);

/** A scene on which a task has failed is checked in full at the next load. */
const scenesWithFailures = new WeakSet<Scene>();

/** A task that fails is run again after each of these delays. */
const RETRY_DELAYS_MS = [250, 2000, 10_000];

/** Queues a failed task again, or tells the GM once it has failed too often. */
function retryTask(scene: Scene, task: UpkeepTask, workId: string | undefined, failures: number, error: unknown): void {
  const delay = RETRY_DELAYS_MS[failures];
  if (delay !== undefined) {
    setTimeout(scheduleTask, delay, scene, task, workId, failures + 1);
    return;
  }
  console.error(error);
  showNotice("Problem.upkeep");
}

function scheduleTask(scene: Scene, task: UpkeepTask, workId?: string, failures = 0): void {
  if (isQueued(scene, task, workId)) return;
  const run = { task, workId };
  queuedRuns.set(scene, [...(queuedRuns.get(scene) ?? []), run]);
  void enqueue(async () => {
    const remaining = queuedRuns.get(scene)?.filter((other) => other !== run) ?? [];
    if (remaining.length > 0) queuedRuns.set(scene, remaining);
    else queuedRuns.delete(scene);
    const mayRun = (): boolean => !paused && game.user.isActiveGM && shouldMaintainScene(scene);
    try {
      if (mayRun()) await task.run(scene, workId);
    } catch (error) {
      scenesWithFailures.add(scene);
      if (mayRun()) retryTask(scene, task, workId, failures, error);
    }
  });
}

/** A task can be skipped on an unchanged scene only if it can tell when it has nothing left to do. */
const isSkippable = (task: UpkeepTask): boolean => "isDone" in task;

const isUpkeepDone = (scene: Scene, tasks: UpkeepTask[]): boolean =>
  game.user.isActiveGM &&
  shouldMaintainScene(scene) &&
  !queuedRuns.has(scene) &&
  !scenesWithFailures.has(scene) &&
  tasks.every((task) => task.isDone?.(scene) ?? true);

export function startUpkeep(tasks: UpkeepTask[]): void {
  let rechecksLeft = MAX_RECHECKS;

  /**
   * Queues a task after another tab's upkeep has written. A tab that is a moment behind can write something that is no
   * longer wanted, and close before it notices.
   */
  function recheckAfterOtherTab(task: UpkeepTask, options: unknown): void {
    const scene = game.user.isActiveGM && findSceneSignedByOtherTab(options);
    if (!scene || isQueued(scene, task) || rechecksLeft === 0) return;
    rechecksLeft -= 1;
    scheduleTask(scene, task);
  }

  onChange((change) => {
    if (!game.user.isActiveGM || paused) return;
    rechecksLeft = MAX_RECHECKS;
    const cause = classifyChange(change);
    if (!cause) return;
    const skipsSlowTasks = change.kind === "works" && !!change.isFirstLook && isUnchangedSinceLastCheck(change.scene);
    const due = tasks.filter(
      (task) => task.runsAfter.includes(cause.trigger) && !(skipsSlowTasks && isSkippable(task)),
    );
    if (due.some(isSkippable)) recordCheckWhenQuiet(change.scene, () => isUpkeepDone(change.scene, tasks));
    for (const task of due) {
      const workIds = (task.perWork && cause.workIds) || [undefined];
      for (const workId of workIds) scheduleTask(change.scene, task, workId);
    }
  });
  Hooks.on("deleteScene", forgetLastCheck);
  Hooks.on("updateScene", (scene, changed: object) => {
    if (readRawFlags(changed).leaving) scenesBeingCleaned.add(scene);
  });
  for (const task of tasks) {
    task.watch?.((scene) => {
      scheduleTask(scene, task);
    });
    for (const type of task.writes ?? []) {
      for (const verb of ["create", "update", "delete"] as const) {
        Hooks.on(`${verb}${type}`, (...args: unknown[]) => {
          recheckAfterOtherTab(task, args.at(-2));
        });
      }
    }
  }
}
