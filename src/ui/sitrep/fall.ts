// This file asks the GM whether the fall of the last PC is a defeat.
import { t } from "../../foundry/i18n.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { FALL_OF_SQUAD } from "../../state/sitrep/automatic-events.js";
import { isFallUndecided } from "../../state/sitrep/fall.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { askQuestion } from "../framework/ask.js";
import type { Actions } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { createTextForRun } from "./question-text.js";
import { requireSeenInPlay } from "./require-in-play.js";

export const buildFallActions = (scene: Scene): Actions<"defeat" | "playOn"> => ({
  defeat: () => submitCommand(scene, "recordEvent", { event: FALL_OF_SQUAD }),
  playOn: () => submitCommand(scene, "playOn", { run: requireSeenInPlay(scene).run.id }),
});

/** Describes the question for the scoreboard. Returns false unless the GM has yet to answer it. */
export function describeFall(inPlay: SeenInPlay): string | false {
  return isFallUndecided(inPlay) && t(game.user.isGM ? "Fall.question" : "Fall.waiting");
}

async function askAboutFall(inPlay: SeenInPlay): Promise<void> {
  const answer = await askQuestion({
    title: t("Fall.title"),
    text: createTextForRun(inPlay, (current) => (isFallUndecided(current) ? [t("Fall.question")] : null)),
    answers: { defeat: t("Fall.defeat"), playOn: t("Fall.playOn") },
    cancel: t("Fall.later"),
    isUnprompted: true,
  });
  if (answer) await buildFallActions(inPlay.sitrep.scene)[answer]("");
}

/** This set holds the ids of the falls that this user has been asked about since the page loaded. */
const askedIds = new Set<string>();

/** Asks the active GM once for each fall. The scoreboard keeps the question until it is answered. */
export function promptAboutFall(scene: Scene): void {
  const inPlay = game.user.isActiveGM && findSeenInPlay(scene);
  const id = inPlay && isFallUndecided(inPlay) && inPlay.run.fall?.id;
  if (!id || askedIds.has(id)) return;
  askedIds.add(id);
  void tryOrWarn(() => askAboutFall(inPlay));
}
