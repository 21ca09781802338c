// What macros and other modules may call, at `game.modules.get("dig-in").api`. All that it returns is a copy.
import { send } from "./commands/road.js";
import { progressOf } from "./records/progress.js";
import { openJob } from "./records/work.js";
import * as rules from "./rules/index.js";
import { counting } from "./systems/characters.js";
import { registerSystem } from "./systems/system.js";
import { withWindows } from "./ui/attempt.js";
import { needScene } from "./ui/view.js";
import { conditionOf, coverOf } from "./world/cover.js";
import { occupantsOf } from "./world/occupancy.js";
import { openRequests } from "./world/requests.js";
import { standingOn } from "./world/sitreps.js";
import { worksOf, type Work } from "./world/works.js";

/** Null for a token with no place in any works, or against an attacker inside the same ones. */
function protectionOf(token: TokenDocument, attacker?: TokenDocument): object | null {
  const found = coverOf(token, attacker);
  if (!found) return null;
  const { cover, concealment, awareness, canShoot, position, wear, work } = found;
  return { cover, concealment, awareness, canShoot, position, wear, work: work.id };
}

function describe(work: Work): object {
  const { id, name, side, hidden, plan, built } = work;
  const job = openJob(work);
  const progress = job && progressOf(job, counting());
  return structuredClone({
    id,
    name,
    side,
    hidden,
    plan,
    built,
    condition: conditionOf(work),
    progress: progress
      ? {
          pool: progress.pool,
          dos: progress.cost.dos,
          canFinish: progress.canFinish,
          tests: progress.tests.map(({ id, who, skill, check, dos }) => ({
            id,
            token: who.token,
            name: who.name,
            skill,
            check,
            dos,
          })),
        }
      : null,
    occupants: occupantsOf(work).map(({ token, place, position }) => ({ token, place, position })),
    wear: Array.from(work.wear, (wear: number | undefined) => wear ?? 0),
    hazards: [...work.hazards.values()].map(({ id, kind, state }) => ({ id, kind, state })),
  });
}

/** Null until one has started. */
function sitrepOf(scene: Scene): object | null {
  const standing = standingOn(scene);
  if (!standing) return null;
  const { sitrep, run, round, combat } = standing;
  const { score, threshold, rate, held, removed, outcome, rounds } = standing.state;
  const state = { score, threshold, rate, held, removed, outcome, rounds };
  return structuredClone({
    setup: run.setup,
    stakes: sitrep.stakes,
    events: run.events,
    round,
    combat: combat?.id ?? null,
    ...state,
  });
}

const OPENERS = { builder: "openBuilder", works: "openWorks", sitrep: "openSitrep" } as const;

export const api = {
  rules,
  protectionOf,
  worksOf: (scene: Scene): object[] => worksOf(scene).map(describe),
  sitrepOf,
  requestsOf: (scene: Scene): object[] =>
    openRequests(scene).map(({ id, kind, tokens }) => ({ id, kind, tokens: tokens.map((token) => token.id) })),
  send,
  registerSystem,
  open(name: keyof typeof OPENERS): void {
    withWindows((windows) => windows[OPENERS[name]](needScene()));
  },
};
