import { Refusal, type RefusalCode, refuse } from "../../commands/refusal.js";
import { inTurn, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { notify } from "../../foundry/interface/notifications.js";
import { nameOf } from "../../state/seen/names.js";
import { seenInPlay } from "../../state/seen/sitrep.js";
import { hasTheTurn, turnsUsed } from "../../state/sitrep/turns.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { whileUnmoved } from "./previews.js";

const OVERRULABLE: RefusalCode[] = ["too-far", "already-used", "defeated", "contest-open"];

export async function beginInteract(scene: Scene, token: TokenDocument, objective: TokenDocument): Promise<void> {
  const inPlay = seenInPlay(scene) ?? refuse("no-sitrep");
  // Ruling: outside the token's own turn, the GM's second Interact in a round is allowed, with only a warning.
  const isRepeat = !hasTheTurn(inPlay, token) && turnsUsed(inPlay, token).length > 0;
  const args = { token: idOf(token), objective: idOf(objective) };
  try {
    await order(scene, "interact", args);
    if (isRepeat) notify("warn", t("Interact.again", { name: nameOf(token) }));
  } catch (error) {
    if (!(error instanceof Refusal) || !OVERRULABLE.includes(error.code)) throw error;
    if (!game.user.isGM) notify("warn", inTurn([error.message, t("Interact.askGm")]));
    else if (
      await confirm(
        t("Interact.overrule"),
        whileUnmoved(inPlay, () => [error.message]),
      )
    )
      await order(scene, "interact", { ...args, overrule: true });
  }
}
