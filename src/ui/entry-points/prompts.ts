// This file opens the windows that appear automatically: the scoreboard, and the rolls that this user is asked for.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { notify } from "../../foundry/interface/notifications.js";
import { owns } from "../../foundry/tokens.js";
import { isOfJournals, onChange } from "../../state/changes.js";
import { type MyRequest, myRequests } from "../../state/seen/requests.js";
import { seenInPlay, seenOpenContests } from "../../state/seen/sitrep.js";
import type { CombatQuestions } from "../../sync/sitrep/watch-combats.js";
import { system } from "../../systems/system.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { viewedScene } from "../framework/viewport.js";
import { headingOf } from "../rolls/request-text.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { combatBegun, combatEnded } from "../sitrep/combats.js";
import { openSitrep } from "../sitrep/open.js";

/**
 * Returns true if this user should be prompted for a request. The GM is not prompted for a roll that a connected player
 * will make, or for a trap's test that is rolled automatically.
 */
function needsMe({ kind, tokens }: MyRequest): boolean {
  if (!game.user.isGM || kind === "contest") return true;
  if (kind === "trap") return tokens.some((token) => system.skill(token.actor, "awareness", token).total === undefined);
  return tokens.some(({ actor }) => !game.users.some((user) => user.active && !user.isGM && owns(user, actor)));
}

/** Holds a key for each pair of request and token that the user has already been prompted for. */
const prompted = new Set<string>();
let shownRun = "";

function promptForRolls(scene: Scene): void {
  const keys = myRequests(scene)
    .filter(needsMe)
    .flatMap(({ id, tokens }) => tokens.map((token) => id + idOf(token)));
  if (keys.every((key) => prompted.has(key))) return;
  for (const key of keys) prompted.add(key);
  void tryOrWarn(() => new RollsWindow().show());
}

/** Maps each scene to the contests, still open at its last change, in which this user had a roll to make. */
const contested = new WeakMap<Scene, { id: string; heading: string }[]>();

/**
 * Notifies the user when one of their contests lapses unfinished. The contest's card shows this too, but may be far up
 * the chat log.
 */
function tellOfLapses(scene: Scene): void {
  const myContests = myRequests(scene).filter(({ kind }) => kind === "contest");
  const inPlay = seenInPlay(scene);
  for (const { id, heading } of contested.get(scene) ?? []) {
    const contest = inPlay?.run.contests.get(id);
    const lapsed = !contest || (contest.waiting.length > 0 && !(inPlay && seenOpenContests(inPlay).includes(contest)));
    if (lapsed) notify("info", t("Request.lapsed", { contest: heading }));
  }
  const openIds = inPlay ? seenOpenContests(inPlay).map(idOf) : [];
  const earlier = (contested.get(scene) ?? []).filter(
    ({ id }) => openIds.includes(id) && myContests.every((request) => request.id !== id),
  );
  contested.set(scene, [...earlier, ...myContests.map((request) => ({ id: request.id, heading: headingOf(request) }))]);
}

/**
 * Opens the scoreboard once for each visit to a running sitrep, so that it stays closed if the user closes it. The
 * scoreboard of a finished fight is not opened.
 */
function showScoreboard(): void {
  const scene = viewedScene();
  const inPlay = scene && seenInPlay(scene);
  const run = inPlay ? idOf(scene) + inPlay.run.id : "";
  const isFinished = inPlay?.state.outcome && !inPlay.combat;
  if (scene && inPlay && !isFinished && run !== shownRun) void tryOrWarn(() => openSitrep(scene));
  shownRun = run;
}

export const combatQuestions: CombatQuestions = {
  ended(scene) {
    void tryOrWarn(() => combatEnded(scene));
  },
  begun(scene, combat) {
    void tryOrWarn(() => combatBegun(scene, combat));
  },
};

export function openPrompts(): void {
  Hooks.on("canvasReady", showScoreboard);
  onChange(({ kind, scene }) => {
    if (!isOfJournals(kind)) return;
    promptForRolls(scene);
    tellOfLapses(scene);
    if (scene === viewedScene()) showScoreboard();
  });
}
