import { Refusal } from "../commands/refusal.js";

/**
 * Handles the result of a command that no user asked for. A refusal is not shown, because it means that another tab or
 * GM got there first. Any other error is logged.
 */
export function ignoreRefusal(sent: Promise<unknown>): void {
  sent.catch((error: unknown) => {
    if (!(error instanceof Refusal)) console.error(error);
  });
}
