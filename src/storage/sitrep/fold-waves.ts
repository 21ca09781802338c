// This file folds a sitrep's entries into its waves. Waves are planned before the start, and survive a reset.
import type { Stamped } from "../journal.js";
import type { SitrepEntry } from "./entries.js";
import type { SitrepEntryOf, Wave } from "./record.js";

type Waves = Map<string, Wave>;

const WAITING = { from: null, setOutFrom: [], made: [], allies: [] } satisfies Partial<Wave>;

const hasMembers = ({ tokens, actors }: Wave): boolean => tokens.length + actors.length > 0;

function planWave(waves: Waves, entry: SitrepEntryOf<"wave">): void {
  const { wave: id, name, round, zone, tokens, actors = [], every, afterLoss } = entry;
  const earlier = waves.get(id);
  if (earlier?.from) return;
  // A token waits in one wave at a time.
  const taken = new Set(tokens);
  for (const other of waves.values()) {
    if (!other.from) other.tokens = other.tokens.filter((token) => !taken.has(token));
  }
  const kept = { setOutFrom: earlier?.setOutFrom ?? [], repeat: earlier?.repeat };
  waves.set(id, { ...WAITING, ...kept, id, name, round, zone, tokens, actors, every, afterLoss });
}

/** Ruling: a wave that comes again keeps to its schedule, and skips the rounds that passed before it was brought on. */
function recordArrival(waves: Waves, wave: Wave, { id, from, round = 0, allies = [] }: SitrepEntryOf<"arrive">): void {
  if (wave.from) return;
  Object.assign(wave, { from, allies });
  const { every, repeat } = wave;
  if (!every) return;
  const nextRound = wave.round + every * (1 + Math.max(0, Math.floor((round - wave.round) / every)));
  waves.set(id, {
    ...wave,
    ...WAITING,
    id,
    round: nextRound,
    tokens: [],
    repeat: { of: wave.id, number: (repeat?.number ?? 1) + 1 },
  });
}

/** Recalling a wave deletes its next repeat. If that repeat has already arrived, the recalled wave stops repeating. */
function recordRecall(waves: Waves, wave: Wave): void {
  const next = [...waves.values()].find(({ repeat }) => repeat?.of === wave.id);
  if (next?.from) wave.every = undefined;
  else if (next) waves.delete(next.id);
  Object.assign(wave, WAITING);
}

/** Sorts the waves by round. A wave that waits for losses follows the one that was planned before it. */
function sortWaves(planned: Wave[]): Wave[] {
  let previous: Wave | undefined;
  for (const wave of planned) {
    if (wave.afterLoss) Object.assign(wave, { follows: wave.repeat?.of ?? previous?.id, round: previous?.round ?? 1 });
    if (!wave.repeat) previous = wave;
  }
  return planned.sort((a, b) => a.round - b.round);
}

export function foldWaves(entries: Stamped<SitrepEntry>[]): Wave[] {
  const waves: Waves = new Map();
  let hasStarted = false;
  for (const entry of entries) {
    const wave = "wave" in entry ? waves.get(entry.wave) : undefined;
    if (entry.type === "wave") planWave(waves, entry);
    if (entry.type === "set-out" && wave && !wave.from)
      Object.assign(wave, { setOutFrom: entry.from, made: entry.made ?? [] });
    if (entry.type === "arrive" && wave) recordArrival(waves, wave, entry);
    if (entry.type === "recall" && wave) recordRecall(waves, wave);
    // Two tabs can each write a start or a reset, and only the first of them counts.
    if ((entry.type === "start" && !hasStarted) || (entry.type === "reset" && hasStarted)) {
      hasStarted = !hasStarted;
      for (const other of waves.values()) other.round = Math.max(1, other.round + (entry.waveShift ?? 0));
    }
  }
  return sortWaves([...waves.values()].filter(hasMembers));
}
