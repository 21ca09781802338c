// This file folds a sitrep's entries into its waves. Waves are planned before the start, and survive a reset.
import type { Stamped } from "../journal.js";
import { SitrepEntry } from "./entries.js";
import type { Wave } from "./record.js";

export function foldWaves(entries: Stamped<SitrepEntry>[]): Wave[] {
  const waves = new Map<string, Wave>();
  for (const entry of entries) {
    const wave = "wave" in entry ? waves.get(entry.wave) : undefined;
    if (entry.type === "arrive" && wave) wave.from ??= entry.from;
    if (entry.type === "recall" && wave) wave.from = null;
    if (entry.type !== "wave" || wave?.from) continue;
    const { round, zone, tokens } = entry;
    // A token waits in one wave at a time.
    for (const other of waves.values()) {
      if (!other.from) other.tokens = other.tokens.filter((token) => !tokens.includes(token));
    }
    waves.set(entry.wave, { id: entry.wave, round, zone, tokens, from: null });
  }
  return [...waves.values()].filter(({ tokens }) => tokens.length > 0).sort((a, b) => a.round - b.round);
}
