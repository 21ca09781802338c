import { OVERRULABLE } from "../../commands/preparation/objections.js";
import { Refusal, Unanswered } from "../../commands/refusal.js";
import { canOverrule, type CommandName } from "../../commands/transport/execute.js";
import { type Args, send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { ask, confirm } from "./ask.js";
import { element } from "./element.js";

/** An answer that comes sooner needs no sign. */
const PATIENCE_MS = 300;

async function showingWait<Result>(sent: Promise<Result>): Promise<Result> {
  const sign = Object.assign(element("p", "dig-in dig-in-waiting", t("Order.waiting")), { role: "status" });
  const timer = setTimeout(() => {
    if (!game.user.isActiveGM) document.body.append(sign);
  }, PATIENCE_MS);
  try {
    return await sent;
  } finally {
    clearTimeout(timer);
    sign.remove();
  }
}

/** Asks the GM whether to go on in spite of the deadline or the stores. A player is refused. */
export async function overrules(refusal: Refusal): Promise<boolean> {
  if (!game.user.isGM) throw refusal;
  return confirm(t("Order.overrule"), [refusal.message]);
}

/** Sends a command for the user, and asks them what to do if no GM answers or the combat has gone back. */
export async function order<Name extends CommandName>(
  scene: Scene,
  name: Name,
  args: Args<Name>,
  id: string = foundry.utils.randomID(),
  again = false,
): Promise<string> {
  try {
    return await showingWait(send(scene, name, args, id));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Dice that have been rolled are kept until a GM is back.
    const lost = error instanceof Unanswered || (error.code === "no-gm" && (again || "check" in args));
    if (lost && (await confirm(t("Order.resend"), [error.message, t("Order.resendHint")])))
      return order(scene, name, args, id, true);
    if (OVERRULABLE.includes(error.code) && canOverrule(name)) {
      if (!(await overrules(error))) throw new Refusal("not-recorded");
      return order(scene, name, { ...args, overrule: true });
    }
    if (error.code !== "later-events") throw error;
    const answers = { keep: t("Order.keep"), drop: t("Order.drop") };
    const later = await ask({ title: t("Order.rewound"), text: [error.message], answers });
    if (!later) throw new Refusal("not-recorded");
    return order(scene, name, { ...args, later });
  }
}
