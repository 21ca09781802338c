// Opens the windows that come by themselves: the scoreboard, and the rolls that are wanted of this user.
import type { CombatQuestions } from "../../sync/watchers/combats.js";
import { system } from "../../systems/system.js";
import { onChange } from "../../state/changes.js";
import { idOf } from "../../foundry/flags.js";
import { openRequests, type OpenRequest } from "../../state/requests.js";
import { standingOn } from "../../state/sitrep/sitreps.js";
import { owns } from "../../foundry/tokens.js";
import { knows } from "../../state/works/works.js";
import { withWindows } from "../framework/try-or-warn.js";
import { viewedScene } from "../framework/viewport.js";

/** With only the tokens that this user can roll for. A trap's test is the GM's secret. */
export function myRequests(scene: Scene): OpenRequest[] {
  if (game.user.isGM) return openRequests(scene);
  return openRequests(scene)
    .filter((request) => request.kind !== "trap" && (request.kind !== "call" || knows(game.user, request.work)))
    .map((request) => ({ ...request, tokens: request.tokens.filter(({ actor }) => owns(game.user, actor)) }))
    .filter(({ tokens }) => tokens.length > 0);
}

/** The GM is left in peace over what a player will answer, and over a trap's test that rolls itself. */
function needsMe({ kind, tokens }: OpenRequest): boolean {
  if (!game.user.isGM || kind === "contest") return true;
  if (kind === "trap") return tokens.some((token) => system.skill(token.actor, "awareness", token).total === undefined);
  return tokens.some(({ actor }) => !game.users.some((user) => user.active && !user.isGM && owns(user, actor)));
}

const prompted = new Set<string>();
let shownRun = "";

function promptForRolls(scene: Scene): void {
  const keys = myRequests(scene)
    .filter(needsMe)
    .flatMap(({ id, tokens }) => tokens.map((token) => id + idOf(token)));
  if (keys.every((key) => prompted.has(key))) return;
  for (const key of keys) prompted.add(key);
  withWindows(({ openRolls }) => openRolls());
}

/** Once a sitrep and a visit, so that it stays shut for a user who shuts it, and not once the fight is over. */
function showScoreboard(): void {
  const scene = viewedScene();
  const standing = scene && standingOn(scene);
  const run = standing ? idOf(scene) + standing.run.id : "";
  const history = standing?.state.outcome && !standing.combat;
  if (scene && standing && !history && run !== shownRun) withWindows(({ openSitrep }) => openSitrep(scene));
  shownRun = run;
}

export const combatQuestions: CombatQuestions = {
  ended(scene) {
    withWindows(({ combatEnded }) => combatEnded(scene));
  },
  begun(scene, combat) {
    withWindows(({ combatBegun }) => combatBegun(scene, combat));
  },
};

export function prompt(): void {
  Hooks.on("canvasReady", showScoreboard);
  onChange(({ kind, scene }) => {
    if (kind !== "works" && kind !== "sitrep") return;
    promptForRolls(scene);
    if (scene === viewedScene()) showScoreboard();
  });
}
