// Virtual time and seeded chance, so that a run is quick and the same for a seed.
import { setImmediate as microtasksDone } from "node:timers/promises";

export function createClock() {
  /** Latest first, so that the next is popped. */
  let due = [];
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
    /** Runs until nothing is left to happen. */
    async settle() {
      await microtasksDone();
      for (let steps = 0; due.length > 0; steps++) {
        if (steps > 500_000) throw new Error("The table never comes to rest.");
        const { time, run } = due.pop();
        clock.now = time;
        run();
        await microtasksDone();
      }
    },
  };
  return clock;
}

export function createChance(seed) {
  let state = Math.imul(seed, 0x9e3779b9) || 1;
  function random() {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  }
  const between = (min, max) => min + Math.floor(random() * (max - min + 1));
  return { random, between, odds: (share) => random() < share, pick: (list) => list[between(0, list.length - 1)] };
}
