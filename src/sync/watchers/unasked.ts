import { Refusal } from "../../commands/refusal.js";

/** Nobody asked for a reaction, so nobody is told of its refusal: the other tab or the other GM got there first. */
export function react(reaction: Promise<unknown>): void {
  reaction.catch((error: unknown) => {
    if (!(error instanceof Refusal)) console.error(error);
  });
}
