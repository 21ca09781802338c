// Virtual time, so that a test never waits and plays the same every time.
import { setImmediate as microtasksDone } from "node:timers/promises";

const MOST_STEPS = 500_000;

export function createClock() {
  /** Latest first, so that the next is popped. */
  let due = [];

  async function runWhile(isWanted) {
    await microtasksDone();
    for (let steps = 0; due.length > 0 && isWanted(due.at(-1).time); steps++) {
      if (steps > MOST_STEPS) throw new Error("The table never comes to rest.");
      const { time, run } = due.pop();
      clock.now = time;
      run();
      await microtasksDone();
    }
  }

  const clock = {
    now: 0,
    /** Events of one instant happen in the order in which they were set. */
    at(time, run) {
      const event = { time, run };
      due.splice(due.findLastIndex((other) => other.time > time) + 1, 0, event);
      return event;
    },
    after: (ms, run) => clock.at(clock.now + ms, run),
    cancel(event) {
      due = due.filter((other) => other !== event);
    },
    /** Runs until nothing is left to happen, or nothing within `horizon` milliseconds. */
    settle: (horizon = Infinity) => runWhile((time) => time - clock.now <= horizon),
    /** Lets just so much time pass. */
    async advance(ms) {
      const end = clock.now + ms;
      await runWhile((time) => time <= end);
      clock.now = end;
    },
  };
  return clock;
}
