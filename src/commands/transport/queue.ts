let last: Promise<unknown> = Promise.resolve();

/** Runs a task when those before it have ended, so that each sees what they wrote. */
export function enqueue<T>(task: () => Promise<T>): Promise<T> {
  const result = last.then(task);
  last = result.catch(() => undefined);
  return result;
}

/** Resolves once the queue is empty, of what its tasks add too. */
export async function drained(): Promise<void> {
  let awaited;
  while (awaited !== last) {
    awaited = last;
    await awaited;
  }
}
