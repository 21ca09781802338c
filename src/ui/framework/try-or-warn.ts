import { asRefusal } from "../../commands/refusal.js";
import { notify } from "../../foundry/interface/notifications.js";

/** Does what the user asked for, or tells them why not. */
export async function tryOrWarn(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify("warn", asRefusal(error).message);
  }
}
