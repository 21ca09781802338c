// Plays moves in a seeded random order, and checks the player's screen after each.
import { expect } from "vitest";
import { AllowedRefusal } from "./orders.js";
import { checkScreen } from "./shown.js";

const MOST_ATTEMPTS = 10;

/** Returns the text of an allowed refusal, or null if the move was carried out. Any other failure names the move. */
async function playMove(name, move, player, screens) {
  try {
    const refusal = await move().then(
      () => null,
      (error) => (error instanceof AllowedRefusal ? error.message : Promise.reject(error)),
    );
    screens.push(await checkScreen(player));
    return refusal;
  } catch (error) {
    error.message = `In the move "${name}": ${error.message}`;
    throw error;
  }
}

/**
 * Plays each of `moves` so many `times`, and returns the player's screen after every move. A move that is refused is
 * drawn again. The test fails if a move is never carried out, as it would then have checked nothing.
 */
export async function playAtRandom(moves, times, { player, chance }) {
  const names = Object.keys(moves);
  const deck = names.flatMap((name) => Array(times).fill(name));
  const refusals = Object.fromEntries(names.map((name) => [name, []]));
  const carriedOut = new Set();
  const screens = [];
  while (deck.length > 0) {
    const [name] = deck.splice(chance.between(0, deck.length - 1), 1);
    const refusal = await playMove(name, moves[name], player, screens);
    if (!refusal) carriedOut.add(name);
    else if (refusals[name].push(refusal) < MOST_ATTEMPTS) deck.push(name);
  }
  const missed = names.filter((name) => !carriedOut.has(name)).map((name) => `${name}: ${refusals[name].at(-1)}`);
  expect(missed, "the moves that were never carried out").toEqual([]);
  return screens;
}
