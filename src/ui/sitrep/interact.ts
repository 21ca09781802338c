import { Refusal, type RefusalCode } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { notify } from "../../foundry/notifications.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { hasInteracted, hasTheTurn } from "../../state/sitrep/turns.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";

const OVERRULABLE: RefusalCode[] = ["too-far", "already-used", "defeated", "contest-open"];

export async function beginInteract(scene: Scene, token: TokenDocument, objective: TokenDocument): Promise<void> {
  const inPlay = inPlayOn(scene);
  // Ruling: outside the token's own turn, a second Interact in the round only warns.
  const repeated = inPlay && !hasTheTurn(inPlay, token) && hasInteracted(inPlay, token);
  const args = { token: idOf(token), objective: idOf(objective) };
  try {
    await order(scene, "interact", args);
    if (repeated) notify("warn", t("Interact.again", { name: token.name }));
  } catch (error) {
    if (!(error instanceof Refusal) || !OVERRULABLE.includes(error.code)) throw error;
    if (!game.user.isGM) notify("warn", t("Interact.askGm", { reason: error.message }));
    else if (await confirm(t("Interact.overrule"), error.message))
      await order(scene, "interact", { ...args, overrule: true });
  }
}
