import { Refusal } from "../../commands/refusal.js";
import { currentTurn, hasInteracted } from "../../systems/turns.js";
import { idOf } from "../../world/documents.js";
import { standingOn } from "../../world/sitreps.js";
import { notify, t } from "../../world/text.js";
import { confirm } from "../kit/ask.js";
import { order } from "../kit/order.js";

const OVERRULABLE = ["too-far", "already-used", "defeated", "contest-open"];

export async function interact(scene: Scene, token: TokenDocument, objective: TokenDocument): Promise<void> {
  const standing = standingOn(scene);
  // Ruling: with nobody's turn active, once a turn only warns.
  const repeated = standing && !currentTurn(standing) && hasInteracted(standing, token);
  const args = { token: idOf(token), objective: idOf(objective) };
  try {
    await order(scene, "interact", args);
    if (repeated) notify("warn", t("Interact.again", { name: token.name }));
  } catch (error) {
    if (!game.user.isGM || !(error instanceof Refusal) || !OVERRULABLE.includes(error.code)) throw error;
    if (await confirm(t("Interact.overrule"), error.message))
      await order(scene, "interact", { ...args, overrule: true });
  }
}
