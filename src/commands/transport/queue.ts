import { createQueue } from "../../foundry/queue.js";

/** The active GM's one queue, of commands and upkeep. */
export const { enqueue, drained } = createQueue();
