export interface Queue {
  /** Runs a task when those before it have ended, so that each sees what they did. */
  enqueue: <T>(task: () => Promise<T>) => Promise<T>;
  /** Resolves once the queue is empty, of what its tasks add too. */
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

/** For a task in a queue that must not hold up the next for ever. What it waited for may still end later. */
export const waitAtMost = (ms: number, awaited: Promise<unknown>): Promise<unknown> =>
  Promise.race([awaited, new Promise((resolve) => setTimeout(resolve, ms))]);
