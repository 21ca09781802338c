let last: Promise<unknown> = Promise.resolve();

/** Runs a job when those before it have ended, so that each sees what they wrote. */
export function enqueue<T>(job: () => Promise<T>): Promise<T> {
  const result = last.then(job);
  last = result.catch(() => undefined);
  return result;
}

/** Resolves once the queue is empty, of what its jobs add too. */
export async function drained(): Promise<void> {
  for (let seen; seen !== last;) await (seen = last);
}
