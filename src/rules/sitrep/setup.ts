import { fail, LIMITS, listOf, oneOf, record, whole } from "../input.js";

export const MODES = ["fortify", "holdout"] as const;
export type Mode = (typeof MODES)[number];

export const DURATIONS = ["short", "medium", "long"] as const;
export type Duration = (typeof DURATIONS)[number];

export const POINTS_A_PC: Record<Duration, number> = { short: 1, medium: 2, long: 3 };
export const HOLDOUT_SIZE = 3;

export interface Setup {
  mode: Mode;
  duration: Duration;
  pcs: number;
  objectives: string[];
  firstRound: number;
}

export function checkSetup(setup: Setup): void {
  const mode = oneOf("mode", record("setup", setup).mode, MODES);
  oneOf("duration", setup.duration, DURATIONS);
  whole("pcs", setup.pcs, 1, LIMITS.pcs);
  whole("firstRound", setup.firstRound, 1, LIMITS.round);
  const objectives = listOf<unknown>("objectives", setup.objectives, LIMITS.objectives);
  if (objectives.some((id) => typeof id !== "string")) fail("wrong-kind", { field: "objectives" });
  if (new Set(objectives).size < objectives.length) fail("repeated-objective");
  if (mode === "holdout" && objectives.length !== 1) fail("holdout-needs-one");
}

export const threshold = ({ pcs, duration }: Pick<Setup, "pcs" | "duration">): number => pcs * POINTS_A_PC[duration];

/** The round at whose end the PCs win if nothing is ever lost, and whether a score can lie between the two marks. */
export function outlook(setup: Setup): { earliestWin: number | null; partialReachable: boolean } {
  checkSetup(setup);
  const rate = setup.mode === "holdout" ? setup.pcs : setup.objectives.length;
  return {
    earliestWin: rate === 0 ? null : setup.firstRound - 1 + Math.ceil(threshold(setup) / rate),
    partialReachable: threshold(setup) > setup.pcs,
  };
}

/** What an opponent must be next to, to contest an Interact. */
export const contestedAround = (mode: Mode): "objective" | "character" =>
  mode === "fortify" ? "objective" : "character";

export const usualObjectiveCount = (mode: Mode, count: number): boolean =>
  mode === "holdout" ? count === 1 : count === 3 || count === 4;
