// Opens the windows that come by themselves: the scoreboard, and the rolls that are wanted of this user.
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

/** The GM is left in peace over what a player will answer, and over a trap's test that rolls itself. */
function needsMe({ kind, tokens }: MyRequest): boolean {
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
  void tryOrWarn(() => new RollsWindow().show());
}

/** By scene: the contests in which this user had a roll to make when it last changed. */
const contested = new WeakMap<Scene, { id: string; heading: string }[]>();

/** Its card says so too, but may be far up the log. */
function tellOfLapses(scene: Scene): void {
  const mine = myRequests(scene).filter(({ kind }) => kind === "contest");
  const inPlay = seenInPlay(scene);
  for (const { id, heading } of contested.get(scene) ?? []) {
    const contest = inPlay?.run.contests.get(id);
    const lapsed = !contest || (contest.waiting.length > 0 && !(inPlay && seenOpenContests(inPlay).includes(contest)));
    if (lapsed) notify("info", t("Request.lapsed", { contest: heading }));
  }
  const open = inPlay ? seenOpenContests(inPlay).map(idOf) : [];
  const earlier = (contested.get(scene) ?? []).filter(
    ({ id }) => open.includes(id) && mine.every((one) => one.id !== id),
  );
  contested.set(scene, [...earlier, ...mine.map((request) => ({ id: request.id, heading: headingOf(request) }))]);
}

/** It opens once for each visit to a sitrep, so that it stays shut for a user who shuts it. A finished fight's does not. */
function showScoreboard(): void {
  const scene = viewedScene();
  const inPlay = scene && seenInPlay(scene);
  const run = inPlay ? idOf(scene) + inPlay.run.id : "";
  const history = inPlay?.state.outcome && !inPlay.combat;
  if (scene && inPlay && !history && run !== shownRun) void tryOrWarn(() => openSitrep(scene));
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
