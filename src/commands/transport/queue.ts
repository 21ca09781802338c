import { createQueue } from "../../foundry/queue.js";

/** The active GM's client runs commands and upkeep through this single queue, one at a time. */
export const { enqueue, drained } = createQueue();
