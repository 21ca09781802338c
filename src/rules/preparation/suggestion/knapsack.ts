// This file solves a multiple-choice knapsack problem in several dimensions, by dynamic programming.
import { multiply, sum } from "../../arithmetic.js";
import { mapWithPauses, type Pausable } from "./pausable.js";

interface KnapsackItem {
  /** The item takes this many whole units of each dimension. */
  sizes: number[];
  value: number;
}

/**
 * Picks one item from each list, so that their values add up to the most and their sizes fit the capacities. Each list
 * must have an item that takes no room.
 */
export function* packKnapsack<Picked extends KnapsackItem>(
  lists: Picked[][],
  capacities: number[],
): Pausable<Picked[]> {
  // The room that is left in every dimension is encoded as one number, which has a digit for each dimension.
  const strides = capacities.map((_, dimension) => multiply(capacities.slice(0, dimension).map((most) => most + 1)));
  const roomCount = multiply(capacities.map((most) => most + 1));
  const encode = (sizes: number[]): number => sum(sizes.map((size, dimension) => size * (strides[dimension] ?? 0)));

  let bestValues = new Float64Array(roomCount);
  const picksByList = yield* mapWithPauses(lists, (items) => {
    const earlierValues = bestValues;
    const picks = new Array<Picked | undefined>(roomCount);
    bestValues = new Float64Array(roomCount).fill(-Infinity);
    for (const item of items) {
      const taken = encode(item.sizes);
      const tryInEveryRoom = (dimension: number, room: number): void => {
        if (dimension < 0) {
          const value = item.value + (earlierValues[room - taken] ?? 0);
          if (value <= (bestValues[room] ?? 0)) return;
          bestValues[room] = value;
          picks[room] = item;
          return;
        }
        for (let units = item.sizes[dimension] ?? 0; units <= (capacities[dimension] ?? 0); units++)
          tryInEveryRoom(dimension - 1, room + units * (strides[dimension] ?? 0));
      };
      tryInEveryRoom(capacities.length - 1, 0);
    }
    return picks;
  });

  let room = roomCount - 1;
  return picksByList
    .toReversed()
    .flatMap((picks) => {
      const picked = picks[room];
      room -= encode(picked?.sizes ?? []);
      return picked ?? [];
    })
    .reverse();
}
