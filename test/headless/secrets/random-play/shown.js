// Checks what a player is shown: windows, chat, the overlay, notifications and the text of refusals.
import { expect } from "vitest";
import { screenOf } from "../../../steps/secrets.js";

/** The combat tracker is not Dig In's, and it names every combatant who is not hidden, such as a wave that has arrived. */
const NAME_IN_TRACKER = /(?<=data-combatant-id="\w+"><span>)[^<]*/g;

export function expectNoSecretName(text, where) {
  expect(text.match(/Secret.{0,60}/g) ?? [], where).toEqual([]);
}

/** Checks the player's screen for secret names, and returns the screen. */
export async function checkScreen(player) {
  const screen = await screenOf(player);
  expectNoSecretName(screen.replace(NAME_IN_TRACKER, ""), "the player's screen");
  return screen;
}

/** Runs `deed`, which must leave the player's screen exactly as it was even if it is refused. */
export async function expectUnseen(player, deed) {
  const before = await screenOf(player);
  try {
    return await deed();
  } finally {
    // A screen is mostly one long line, so it is split at its tags to make a failure's diff readable.
    expect((await screenOf(player)).split("<"), "the player's screen after a secret deed").toEqual(before.split("<"));
  }
}

/** A card is redrawn for each reader, so its stored text could hold a name that the screen does not show. */
export function checkStoredChat({ table, userId }) {
  const readable = table.world.messages.filter(({ whisper }) => whisper.length === 0 || whisper.includes(userId));
  expectNoSecretName(JSON.stringify(readable), "the stored messages that the player can read");
}

/** Removes the ids and times that differ between two tables that play the same moves, and splits the screen at its tags. */
export const makeComparable = (screen) =>
  screen.replace(/data-(message|combatant)-id="\w+"|<time.*?<\/time>/g, "").split("<");
