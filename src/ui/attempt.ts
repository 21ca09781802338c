import { asRefusal } from "../commands/refusal.js";
import { notify } from "../world/text.js";

/** Does what the user asked for, or tells them why not. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify("warn", asRefusal(error).message);
  }
}

export type Windows = typeof import("./windows/index.js");

/** The windows load when the first of them is wanted. */
export function withWindows(action: (windows: Windows) => unknown): void {
  void attempt(async () => action(await import("./windows/index.js")));
}
