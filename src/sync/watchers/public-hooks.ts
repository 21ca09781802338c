// The hooks that Dig In offers to macros and modules. Each fires on every client, after the change is stored.
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import { onChange } from "../../state/changes.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { worksOf } from "../../state/works/works.js";

interface Seen {
  finished: Set<string>;
  run?: { id: string; held: string[]; rate: number; rounds: number; outcome: Outcome | null };
}

const seen = new WeakMap<Scene, Seen>();

function look(scene: Scene, before: Seen | undefined): void {
  const now: Seen = { finished: new Set() };
  seen.set(scene, now);
  for (const { id, opened, name, jobs } of worksOf(scene)) {
    jobs.forEach(({ status, plan, from }, number) => {
      if (status !== "finished") return;
      const key = `${id}:${opened}:${number}`;
      now.finished.add(key);
      if (!before || before.finished.has(key)) return;
      Hooks.callAll("dig-in.workFinished", scene, { id, name, plan: structuredClone(plan), upgrade: !!from });
    });
  }

  const inPlay = inPlayOn(scene);
  if (!inPlay) return;
  const { held, rate, rounds, outcome, score } = inPlay.state;
  const { id, setup } = inPlay.run;
  now.run = { id, held, rate, rounds: rounds.length, outcome };
  const was = before?.run;
  if (was?.id !== id) return;
  for (const objective of setup.objectives) {
    const changed =
      held.includes(objective) !== was.held.includes(objective) ||
      (mechanicOf(setup).shows === "rate" && rate !== was.rate);
    if (changed) Hooks.callAll("dig-in.controlChanged", scene, { objective, held: held.includes(objective), rate });
  }
  for (const { round, points, score } of rounds.slice(was.rounds)) {
    Hooks.callAll("dig-in.roundScored", scene, { round, points, score });
  }
  if (outcome && outcome !== was.outcome) Hooks.callAll("dig-in.sitrepEnded", scene, { outcome, score });
}

export function callPublicHooks(): void {
  for (const scene of game.scenes) look(scene, undefined);
  Hooks.on("createScene", (scene) => {
    look(scene, undefined);
  });
  onChange(({ kind, scene }) => {
    if (kind === "works" || kind === "sitrep") look(scene, seen.get(scene));
  });
}
