// This file asks the GM what becomes of a sitrep when its combat ends, or when another begins.
import { getCombatRound } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { computeZoneStatus } from "../../state/seen/zones.js";
import { needsPresenceRecord } from "../../state/sitrep/in-play.js";
import { askQuestion } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildRecordsWith, describeResultWith, describeRetreat } from "./previews.js";
import { createTextForRound } from "./question-text.js";

/** Asks the GM what became of the last round, because deleting a combat does not end its round. */
export async function handleCombatEnded(scene: Scene): Promise<void> {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay || inPlay.state.outcome) return;
  const { round } = inPlay;
  const text = createTextForRound(inPlay, (current) => {
    const lacksRecord = needsPresenceRecord(current.run, round);
    const records = lacksRecord
      ? buildRecordsWith(current.run, round, computeZoneStatus(current).headcounts)
      : current.run.records;
    const result = describeResultWith(current, { records }, Math.min(LIMITS.round, round + 1));
    const hint = t("Ended.hint", { scene: scene.name, round });
    return current.combat ? null : [hint, t("Ended.ifScored", { result }), describeRetreat(current)];
  });
  const answer = await askQuestion({
    title: t("Ended.title"),
    text,
    answers: { score: t("Ended.score"), retreat: t("GmTools.retreat") },
    cancel: t("Ended.keep"),
  });
  if (!answer) return;
  if (answer === "score") await submitCommand(scene, "pauseSitrep", { round: round + 1 });
  else await submitCommand(scene, "recordEvent", { event: { type: "retreat" } });
}

/**
 * Offers to attach the sitrep to a combat that has begun. A paused sitrep never attaches itself, but the GM should not
 * have to remember to do it.
 */
export async function handleCombatBegun(scene: Scene, combat: Combat): Promise<void> {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay) return;
  const from = getCombatRound(combat);
  const answer = await askQuestion({
    title: t("Begun.title"),
    text: createTextForRound(inPlay, (current) =>
      current.combat ? null : [t("Begun.hint", { scene: scene.name, round: current.round })],
    ),
    answers: { attach: t("Begun.attach") },
    cancel: t("Begun.leave"),
  });
  if (!answer) return;
  await submitCommand(scene, "attachCombat", { combat: idOf(combat), from });
}
