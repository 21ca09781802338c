// This file fires the hooks that Dig In offers to macros and modules. A hook fires after the change is stored, on
// the client of each user who may know of that change.
import { getMechanic } from "../rules/sitrep/mechanics.js";
import type { Outcome } from "../rules/sitrep/sitrep-state.js";
import { isJournalChange, onChange } from "../state/changes.js";
import { seesScene } from "../state/seen/scenes.js";
import { listSeenObjectives } from "../state/seen/sitrep.js";
import { knowsWork } from "../state/seen/works.js";
import { findInPlay } from "../state/sitrep/in-play.js";
import { listWorksOrOne } from "../state/works/works.js";

interface RunSnapshot {
  id: string;
  held: string[];
  rate: number;
  rounds: number;
  outcome: Outcome | null;
}

/** This map holds the jobs that were finished when this client last checked, keyed by scene and then by work id. */
const lastFinishedJobs = new WeakMap<Scene, Map<string, string[]>>();
const lastRunSnapshots = new WeakMap<Scene, RunSnapshot>();

/**
 * Fires a hook for each job finished since the last check. The first check of a scene fires nothing. If `only` is
 * given, just the work with that id is checked.
 */
function fireWorkHooks(scene: Scene, only?: string): void {
  const before = lastFinishedJobs.get(scene);
  const current = only && before ? before : new Map<string, string[]>();
  lastFinishedJobs.set(scene, current);
  for (const work of listWorksOrOne(scene, only)) {
    const { id, opened, name, jobs } = work;
    const known = before?.get(id) ?? [];
    const finished: string[] = [];
    current.set(id, finished);
    jobs.forEach(({ status, plan, from }, index) => {
      if (status !== "finished") return;
      const key = `${opened}:${index}`;
      finished.push(key);
      if (!before || known.includes(key) || !knowsWork(work) || !seesScene(scene)) return;
      Hooks.callAll("dig-in.workFinished", scene, { id, name, plan: structuredClone(plan), upgrade: !!from });
    });
  }
}

function fireSitrepHooks(scene: Scene): void {
  const previous = lastRunSnapshots.get(scene);
  lastRunSnapshots.delete(scene);
  const inPlay = findInPlay(scene);
  if (!inPlay) return;
  const { held, rate, rounds, outcome, score } = inPlay.state;
  const { id, setup } = inPlay.run;
  lastRunSnapshots.set(scene, { id, held, rate, rounds: rounds.length, outcome });
  if (previous?.id !== id || !seesScene(scene)) return;
  for (const objective of listSeenObjectives(inPlay)) {
    const changed =
      held.includes(objective) !== previous.held.includes(objective) ||
      (getMechanic(setup).shows === "rate" && rate !== previous.rate);
    if (changed) Hooks.callAll("dig-in.controlChanged", scene, { objective, held: held.includes(objective), rate });
  }
  for (const { round, points, score } of rounds.slice(previous.rounds)) {
    Hooks.callAll("dig-in.roundScored", scene, { round, points, score });
  }
  if (outcome && outcome !== previous.outcome) Hooks.callAll("dig-in.sitrepEnded", scene, { outcome, score });
}

export function watchForPublicHooks(): void {
  onChange((change) => {
    if (change.kind === "works") fireWorkHooks(change.scene, change.only);
    if (isJournalChange(change.kind)) fireSitrepHooks(change.scene);
  });
}
