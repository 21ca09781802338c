interface Queue {
  /** Runs a task after the earlier tasks have ended, so that each task sees their results. */
  enqueue: <T>(task: () => Promise<T>) => Promise<T>;
  /** Resolves once the queue is empty, which includes any tasks that are added while it waits. */
  drained: () => Promise<void>;
}

export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return {
    enqueue(task) {
      const result = last.then(task);
      last = result.catch(() => undefined);
      return result;
    },
    async drained() {
      let awaited;
      while (awaited !== last) {
        awaited = last;
        await awaited;
      }
    },
  };
}

/**
 * Waits for the promise, but for no longer than `ms`, so that a queued task cannot block the next one for ever. The
 * promise may still settle later.
 */
export const waitAtMost = (ms: number, awaited: Promise<unknown>): Promise<unknown> =>
  Promise.race([awaited, new Promise((resolve) => setTimeout(resolve, ms))]);
