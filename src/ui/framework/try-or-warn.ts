import { toRefusal } from "../../commands/refusal.js";
import { showNotification } from "../../foundry/interface/notifications.js";

/** Runs an action that the user asked for. If the action throws, the reason is shown to the user as a warning. */
export async function tryOrWarn(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    showNotification("warn", toRefusal(error).message);
  }
}
