import type { Range } from "../dice/model.js";
import { LIMITS } from "../limits.js";
import { type ChosenPreset, getPreset, getPresetNumbers } from "./presets.js";
import type { Outcome } from "./sitrep-state.js";

export const DURATIONS = ["short", "medium", "long"] as const;
export type Duration = (typeof DURATIONS)[number];

/** A total victory takes this many points for each PC. */
export const POINTS_A_PC: Record<Duration, number> = { short: 1, medium: 2, long: 3 };

export interface Setup extends ChosenPreset {
  duration: Duration;
  pcs: number;
  /** The list holds the ids of the markers, or of the zones that score. */
  objectives: string[];
  firstRound: number;
  trueZone?: string;
  /** These are the hit points of an objective that can be damaged. */
  hp?: number;
}

/** Returns the score that wins a total victory, for this number of PCs and this duration. */
export const computeDurationThreshold = ({ pcs, duration }: Pick<Setup, "pcs" | "duration">): number =>
  pcs * POINTS_A_PC[duration];

/** The choices are the part of a setup that is known before it has a map or a combat. */
export type SitrepChoices = ChosenPreset & Pick<Setup, "pcs" | "duration">;

/** Returns the score that ends the sitrep at once, given its number of objectives, or 0 if no score does. */
export function computeWinningScore(choices: SitrepChoices, objectiveCount: number): number {
  const { measure, yields } = getPreset(choices);
  if (measure !== "threshold") return 0;
  const { threshold: fixedThreshold, points = 1 } = getPresetNumbers(choices);
  return fixedThreshold ?? (yields === "once" ? objectiveCount * points : computeDurationThreshold(choices));
}

export const isScoredByDuration = (chosen: ChosenPreset): boolean =>
  getPreset(chosen).measure === "threshold" &&
  getPreset(chosen).yields !== "once" &&
  !getPresetNumbers(chosen).threshold;

/** Returns the round at whose end time is up, or null if there is no time limit. */
export function findLastRound(setup: ChosenPreset & Pick<Setup, "firstRound">): number | null {
  const { rounds } = getPresetNumbers(setup);
  return rounds ? setup.firstRound + rounds - 1 : null;
}

/** Returns the smallest and the largest number of objectives that the preset is meant for. */
export function getUsualObjectiveRange(choices: SitrepChoices): Range {
  const { pieces } = getPresetNumbers(choices);
  const { usual, least } = getPreset(choices).objectives;
  if (least !== undefined) return { min: least, max: LIMITS.objectives };
  if (pieces) return { min: pieces, max: pieces };
  if (usual.length > 0) return { min: Math.min(...usual), max: Math.max(...usual) };
  const threshold = computeDurationThreshold(choices);
  return { min: Math.min(LIMITS.objectives, threshold), max: Math.min(LIMITS.objectives, threshold + choices.pcs) };
}

/** Returns the usual hit points of an objective of this Size, or undefined if the objective cannot be damaged. */
export function findUsualHp(chosen: ChosenPreset, size: number): number | undefined {
  const { hp } = getPresetNumbers(chosen);
  return hp && Math.min(LIMITS.figure, Math.ceil(hp * size));
}

/** Returns the outcome if the PCs retreat with this score. */
export const judgeRetreatByScore = (setup: Setup, score: number): Outcome =>
  getPreset(setup).measure === "threshold" && score >= setup.pcs ? "partial-victory" : "defeat";
