/** A pausable computation yields its progress, from 0 to 1, often enough that its caller can pause or drop it. */
export type Pausable<Result> = Generator<number, Result, void>;

/** Runs a computation as one of `count` equal parts of a larger one, and reports the progress of the larger. */
export function* runAsPart<Result>(part: Pausable<Result>, index: number, count: number): Pausable<Result> {
  for (;;) {
    const step = part.next();
    if (step.done) return step.value;
    yield (index + step.value) / count;
  }
}

/** Runs a computation for each item in turn, and returns their results. */
export function* runForEach<Item, Result>(
  items: Item[],
  compute: (item: Item) => Pausable<Result>,
): Pausable<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) results.push(yield* runAsPart(compute(item), index, items.length));
  return results;
}

/** Maps the items, and pauses after each. */
export function* mapWithPauses<Item, Result>(items: Item[], compute: (item: Item) => Result): Pausable<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(compute(item));
    yield results.length / items.length;
  }
  return results;
}
