// This file fires the hooks that Dig In offers to macros and modules. Each hook fires on every client, after the change
// is stored.
import { mechanicOf } from "../rules/sitrep/mechanics.js";
import type { Outcome } from "../rules/sitrep/sitrep-state.js";
import { isOfJournals, onChange } from "../state/changes.js";
import { inPlayOn } from "../state/sitrep/in-play.js";
import { worksIn } from "../state/works/works.js";

interface RunSnapshot {
  id: string;
  held: string[];
  rate: number;
  rounds: number;
  outcome: Outcome | null;
}

/** This map holds the jobs that were finished when this client last checked, keyed by scene and then by work id. */
const seenJobs = new WeakMap<Scene, Map<string, string[]>>();
const seenRuns = new WeakMap<Scene, RunSnapshot>();

/**
 * Fires a hook for each job finished since the last check. The first check of a scene fires nothing. If `only` is
 * given, just the work with that id is checked.
 */
function lookAtWorks(scene: Scene, only?: string): void {
  const before = seenJobs.get(scene);
  const current = only && before ? before : new Map<string, string[]>();
  seenJobs.set(scene, current);
  for (const { id, opened, name, jobs } of worksIn(scene, only)) {
    const known = before?.get(id) ?? [];
    const finished: string[] = [];
    current.set(id, finished);
    jobs.forEach(({ status, plan, from }, index) => {
      if (status !== "finished") return;
      const key = `${opened}:${index}`;
      finished.push(key);
      if (!before || known.includes(key)) return;
      Hooks.callAll("dig-in.workFinished", scene, { id, name, plan: structuredClone(plan), upgrade: !!from });
    });
  }
}

function lookAtSitrep(scene: Scene): void {
  const previous = seenRuns.get(scene);
  seenRuns.delete(scene);
  const inPlay = inPlayOn(scene);
  if (!inPlay) return;
  const { held, rate, rounds, outcome, score } = inPlay.state;
  const { id, setup } = inPlay.run;
  seenRuns.set(scene, { id, held, rate, rounds: rounds.length, outcome });
  if (previous?.id !== id) return;
  for (const objective of setup.objectives) {
    const changed =
      held.includes(objective) !== previous.held.includes(objective) ||
      (mechanicOf(setup).shows === "rate" && rate !== previous.rate);
    if (changed) Hooks.callAll("dig-in.controlChanged", scene, { objective, held: held.includes(objective), rate });
  }
  for (const { round, points, score } of rounds.slice(previous.rounds)) {
    Hooks.callAll("dig-in.roundScored", scene, { round, points, score });
  }
  if (outcome && outcome !== previous.outcome) Hooks.callAll("dig-in.sitrepEnded", scene, { outcome, score });
}

function look(scene: Scene): void {
  lookAtWorks(scene);
  lookAtSitrep(scene);
}

export function callPublicHooks(): void {
  for (const scene of game.scenes) look(scene);
  Hooks.on("createScene", look);
  onChange((change) => {
    if (change.kind === "works") lookAtWorks(change.scene, change.only);
    if (isOfJournals(change.kind)) lookAtSitrep(change.scene);
  });
}
