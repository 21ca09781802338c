import { OVERRULABLE_CODES } from "../../commands/preparation/objections.js";
import { Refusal, Unanswered } from "../../commands/refusal.js";
import { canOverrule, type CommandName } from "../../commands/transport/execute.js";
import { type Args, send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { askQuestion, askToConfirm } from "./ask.js";
import { createElement } from "./element.js";

/** The waiting notice is shown only if the GM's answer takes longer than this. */
const WAIT_NOTICE_DELAY_MS = 300;

async function awaitWithNotice<Result>(pendingAnswer: Promise<Result>): Promise<Result> {
  const notice = Object.assign(createElement("p", "dig-in dig-in-waiting", t("Order.waiting")), { role: "status" });
  const timer = setTimeout(() => {
    if (!game.user.isActiveGM) document.body.append(notice);
  }, WAIT_NOTICE_DELAY_MS);
  try {
    return await pendingAnswer;
  } finally {
    clearTimeout(timer);
    notice.remove();
  }
}

/** Asks the GM whether to go ahead in spite of the deadline or the stores. For a player, the refusal is thrown. */
export async function askToOverrule(refusal: Refusal): Promise<boolean> {
  if (!game.user.isGM) throw refusal;
  return askToConfirm(t("Order.overrule"), [refusal.message]);
}

/**
 * Sends a command for the user. Asks the user what to do if no GM answers, if the refusal is one that a GM can
 * overrule, or if the combat has been rewound.
 */
export async function submitCommand<Name extends CommandName>(
  scene: Scene,
  name: Name,
  args: Args<Name>,
  id: string = foundry.utils.randomID(),
  isResend = false,
): Promise<string> {
  try {
    return await awaitWithNotice(send(scene, name, args, id));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A command that carries a roll can be resent even if no GM is connected, so that the roll is kept until one is
    // back.
    const carriesRoll = "check" in args || name === "contributeCrew";
    const mayResend = error instanceof Unanswered || (error.code === "no-gm" && (isResend || carriesRoll));
    if (mayResend && (await askToConfirm(t("Order.resend"), [error.message, t("Order.resendHint")])))
      return submitCommand(scene, name, args, id, true);
    if (OVERRULABLE_CODES.includes(error.code) && canOverrule(name)) {
      if (!(await askToOverrule(error))) throw new Refusal("not-recorded");
      return submitCommand(scene, name, { ...args, overrule: true });
    }
    if (error.code !== "later-events") throw error;
    const answers = { keep: t("Order.keep"), drop: t("Order.drop") };
    const later = await askQuestion({ title: t("Order.rewound"), text: [error.message], answers });
    if (!later) throw new Refusal("not-recorded");
    return submitCommand(scene, name, { ...args, later });
  }
}
