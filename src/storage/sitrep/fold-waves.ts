// This file folds a sitrep's entries into its waves. Waves are planned before the start, and survive a reset.
import type { Stamped } from "../journal.js";
import { SitrepEntry } from "./entries.js";
import type { SitrepEntryOf, Wave } from "./record.js";

function planWave(waves: Map<string, Wave>, { wave: id, round, zone, tokens }: SitrepEntryOf<"wave">): void {
  const earlier = waves.get(id);
  if (earlier?.from) return;
  // A token waits in one wave at a time.
  for (const other of waves.values()) {
    if (!other.from) other.tokens = other.tokens.filter((token) => !tokens.includes(token));
  }
  waves.set(id, { id, round, zone, tokens, from: null, setOutFrom: earlier?.setOutFrom ?? [] });
}

export function foldWaves(entries: Stamped<SitrepEntry>[]): Wave[] {
  const waves = new Map<string, Wave>();
  let hasStarted = false;
  for (const entry of entries) {
    const wave = "wave" in entry ? waves.get(entry.wave) : undefined;
    if (entry.type === "wave") planWave(waves, entry);
    if (entry.type === "set-out" && wave) wave.setOutFrom = entry.from;
    if (entry.type === "arrive" && wave) wave.from ??= entry.from;
    if (entry.type === "recall" && wave) Object.assign(wave, { from: null, setOutFrom: [] });
    // Two tabs can each write a start or a reset, and only the first of them counts.
    if ((entry.type === "start" && !hasStarted) || (entry.type === "reset" && hasStarted)) {
      hasStarted = !hasStarted;
      for (const other of waves.values()) other.round = Math.max(1, other.round + (entry.waveShift ?? 0));
    }
  }
  return [...waves.values()].filter(({ tokens }) => tokens.length > 0).sort((a, b) => a.round - b.round);
}
