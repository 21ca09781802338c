import { asRefusal } from "../../commands/refusal.js";
import { notify } from "../../foundry/i18n.js";

/** Does what the user asked for, or tells them why not. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify("warn", asRefusal(error).message);
  }
}

export type Windows = typeof import("../entry-points/card-buttons.js");

/** The windows load when the first of them is wanted. */
export function withWindows(action: (windows: Windows) => unknown): void {
  void attempt(async () => action(await import("../entry-points/card-buttons.js")));
}
