// This file opens the windows that appear automatically: the scoreboard, the board of a ready-made defence, and the
// rolls that this user is asked for.
import { reportViewing } from "../../commands/transport/notices.js";
import { idOf } from "../../foundry/ids.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { listOwnRequests, type OwnRequest } from "../../state/seen/requests.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import type { CombatQuestions } from "../../sync/sitrep/watch-combats.js";
import { system } from "../../systems/system.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { findViewedScene } from "../framework/viewport.js";
import { showReadyMadeBoard } from "../ready-made/open-board.js";
import { reportLapsedContests } from "../rolls/lapsed-contests.js";
import { RollsPrompt } from "../rolls/rolls-prompt.js";
import { findConnectedPlayer } from "../rolls/wanted-rolls.js";
import { handleCombatBegun, handleCombatEnded } from "../sitrep/combat-questions.js";
import { promptAboutFall } from "../sitrep/fall.js";
import { openSitrep } from "../sitrep/open.js";

/**
 * Returns true if this user should be prompted for a request. The GM is not prompted for a roll that a connected player
 * will make, or for a trap's test that is rolled automatically.
 */
function shouldPromptUser({ kind, tokens }: OwnRequest): boolean {
  if (!game.user.isGM || kind === "contest") return true;
  if (kind === "trap") return tokens.some((token) => system.skill(token.actor, "awareness", token).total === undefined);
  return tokens.some((token) => !findConnectedPlayer(token));
}

/** Holds a key for each pair of request and token that the user has already been prompted for. */
const promptedKeys = new Set<string>();
let shownRunKey = "";

function promptForRolls(scene: Scene): void {
  const keys = listOwnRequests(scene)
    .filter(shouldPromptUser)
    .flatMap(({ id, tokens }) => tokens.map((token) => id + idOf(token)));
  if (keys.every((key) => promptedKeys.has(key))) return;
  for (const key of keys) promptedKeys.add(key);
  void tryOrWarn(() => new RollsPrompt({ isUnprompted: true }).show());
}

/**
 * Opens the scoreboard once for each visit to a running sitrep, so that it stays closed if the user closes it. The
 * scoreboard of a finished fight is not opened.
 */
function showScoreboard(): void {
  const scene = findViewedScene();
  const inPlay = scene && findSeenInPlay(scene);
  const run = inPlay ? idOf(scene) + inPlay.run.id : "";
  const isFinished = inPlay?.state.outcome && !inPlay.combat;
  if (scene && inPlay && !isFinished && run !== shownRunKey) void tryOrWarn(() => openSitrep(scene));
  shownRunKey = run;
}

export const combatQuestions: CombatQuestions = {
  ended(scene) {
    void tryOrWarn(() => handleCombatEnded(scene));
  },
  begun(scene, combat) {
    void tryOrWarn(() => handleCombatBegun(scene, combat));
  },
};

export function watchForPrompts(): void {
  Hooks.on("canvasReady", () => {
    const scene = findViewedScene();
    if (scene) {
      reportViewing(scene);
      promptForRolls(scene);
    }
    showScoreboard();
    showReadyMadeBoard();
  });
  onChange(({ kind, scene }) => {
    if (!isJournalChange(kind)) return;
    promptForRolls(scene);
    reportLapsedContests(scene);
    if (scene === findViewedScene()) {
      showScoreboard();
      showReadyMadeBoard();
    }
    promptAboutFall(scene);
  });
}
