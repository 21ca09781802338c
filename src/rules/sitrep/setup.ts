import type { Mode } from "./presets.js";

export const DURATIONS = ["short", "medium", "long"] as const;
export type Duration = (typeof DURATIONS)[number];

export const POINTS_A_PC: Record<Duration, number> = { short: 1, medium: 2, long: 3 };

export interface Setup {
  mode: Mode;
  duration: Duration;
  pcs: number;
  objectives: string[];
  firstRound: number;
}

/** The score that is a total victory. */
export const threshold = ({ pcs, duration }: Pick<Setup, "pcs" | "duration">): number => pcs * POINTS_A_PC[duration];
