import { Refusal, type RefusalCode } from "../../commands/refusal.js";
import { joinSentences, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { formatTokenName } from "../../state/seen/names.js";
import { hasTheTurn, listTurnsUsed } from "../../state/sitrep/turns.js";
import { askToConfirm } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { createTextForRound } from "./question-text.js";
import { requireSeenInPlay } from "./require-in-play.js";

const OVERRULABLE_REFUSALS: RefusalCode[] = ["too-far", "already-used", "defeated", "contest-open"];

export async function beginInteract(scene: Scene, token: TokenDocument, objective: TokenDocument): Promise<void> {
  const inPlay = requireSeenInPlay(scene);
  // Ruling: outside the token's own turn, the GM's second Interact in a round is allowed, with only a warning.
  const isRepeat = !hasTheTurn(inPlay, token) && listTurnsUsed(inPlay, token).length > 0;
  const args = { token: idOf(token), objective: idOf(objective) };
  try {
    await submitCommand(scene, "interact", args);
    if (isRepeat) showNotification("warn", t("Interact.again", { name: formatTokenName(token) }));
  } catch (error) {
    if (!(error instanceof Refusal) || !OVERRULABLE_REFUSALS.includes(error.code)) throw error;
    if (!game.user.isGM) showNotification("warn", joinSentences([error.message, t("Interact.askGm")]));
    else if (
      await askToConfirm(
        t("Interact.overrule"),
        createTextForRound(inPlay, () => [error.message]),
      )
    )
      await submitCommand(scene, "interact", { ...args, overrule: true });
  }
}
