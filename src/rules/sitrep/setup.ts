import type { Range } from "../dice/model.js";
import { LIMITS } from "../limits.js";
import { numbersOf, presetOf, type ChosenPreset } from "./presets.js";
import type { Outcome } from "./sitrep-state.js";

export const DURATIONS = ["short", "medium", "long"] as const;
export type Duration = (typeof DURATIONS)[number];

export const POINTS_A_PC: Record<Duration, number> = { short: 1, medium: 2, long: 3 };

export interface Setup extends ChosenPreset {
  duration: Duration;
  pcs: number;
  /** The markers, or the zones that score. */
  objectives: string[];
  firstRound: number;
  trueZone?: string;
  /** Of an objective that can be damaged. */
  hp?: number;
}

/** The score that is a total victory. */
export const threshold = ({ pcs, duration }: Pick<Setup, "pcs" | "duration">): number => pcs * POINTS_A_PC[duration];

/** A setup before it has a map or a combat. */
export type Choices = ChosenPreset & Pick<Setup, "pcs" | "duration">;

/** The score that ends it at once, with so many objectives. 0 if none does. */
export function thresholdOf(choices: Choices, objectives: number): number {
  const { measure, yields } = presetOf(choices);
  if (measure !== "threshold") return 0;
  const { threshold: own, points = 1 } = numbersOf(choices);
  return own ?? (yields === "once" ? objectives * points : threshold(choices));
}

export const isScoredByDuration = (chosen: ChosenPreset): boolean =>
  presetOf(chosen).measure === "threshold" && presetOf(chosen).yields !== "once" && !numbersOf(chosen).threshold;

/** The round at whose end time is up. Null without a limit. */
export function lastRoundOf(setup: ChosenPreset & Pick<Setup, "firstRound">): number | null {
  const { rounds } = numbersOf(setup);
  return rounds ? setup.firstRound + rounds - 1 : null;
}

/** The least and the most objectives that it is meant for. */
export function usualCount(choices: Choices): Range {
  const { pieces } = numbersOf(choices);
  const { usual } = presetOf(choices).objectives;
  if (pieces) return { min: pieces, max: pieces };
  if (usual.length > 0) return { min: Math.min(...usual), max: Math.max(...usual) };
  const least = threshold(choices);
  return { min: Math.min(LIMITS.objectives, least), max: Math.min(LIMITS.objectives, least + choices.pcs) };
}

/** Of an objective of this Size. Undefined if it cannot be damaged. */
export function usualHp(chosen: ChosenPreset, size: number): number | undefined {
  const { hp } = numbersOf(chosen);
  return hp && Math.min(LIMITS.figure, Math.ceil(hp * size));
}

/** What it comes to if the PCs leave with this score. */
export const onRetreat = (setup: Setup, score: number): Outcome =>
  presetOf(setup).measure === "threshold" && score >= setup.pcs ? "partial-victory" : "defeat";
