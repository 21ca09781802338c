import { Refusal } from "../../commands/refusal.js";
import { hasInteracted, hasTheTurn } from "../../state/sitrep/turns.js";
import { idOf } from "../../foundry/flags.js";
import { standingOn } from "../../state/sitrep/sitreps.js";
import { notify, t } from "../../foundry/i18n.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";

const OVERRULABLE = ["too-far", "already-used", "defeated", "contest-open"];

export async function interact(scene: Scene, token: TokenDocument, objective: TokenDocument): Promise<void> {
  const standing = standingOn(scene);
  // Ruling: outside the token's own turn, a second Interact in the round only warns.
  const repeated = standing && !hasTheTurn(standing, token) && hasInteracted(standing, token);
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
