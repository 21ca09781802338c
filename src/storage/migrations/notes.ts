// Notes are what format 2 adds to an entry without changing what it means. A release of format 1 skips them and finds
// the same figures, so they do not raise an entry's format.
import type { RawEntry } from "./migration.js";

const BRIEFING = ["pcs", "combat"];

/** By type of entry. */
const NOTES: Record<string, string[]> = {
  test: ["nth", "prepared"],
  finish: ["counting", "outright", "prepared"],
  grenade: ["floor", "twin", "turn"],
  trap: ["stop"],
  hit: ["blast"],
  event: ["look"],
  clock: ["worked"],
  receipt: ["worked"],
};

const without = (fields: object, names: string[]): RawEntry =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

export function withoutNotes(entry: RawEntry): RawEntry {
  const bare = without(entry, NOTES[String(entry.type)] ?? []);
  for (const part of ["briefing", "changes"]) if (bare[part]) bare[part] = without(bare[part], BRIEFING);
  return bare;
}
