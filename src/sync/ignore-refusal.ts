import { Refusal } from "../commands/refusal.js";

/** For a command that no user asked for. Its refusal is not shown: another tab or GM got there first. */
export function ignoreRefusal(sent: Promise<unknown>): void {
  sent.catch((error: unknown) => {
    if (!(error instanceof Refusal)) console.error(error);
  });
}
