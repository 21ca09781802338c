import { fail, LIMITS, listOf, oneOf, record, text, whole } from "../input.js";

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
  const objectives = listOf("objectives", setup.objectives, LIMITS.objectives).map((id) => text("objectives", id));
  if (new Set(objectives).size < objectives.length) fail("repeated-objective");
  if (mode === "holdout" && objectives.length !== 1) fail("holdout-needs-one");
}

/** `pcs` may be 0 here, as it is while a sitrep is prepared on an empty map. */
export function threshold(setup: Pick<Setup, "pcs" | "duration">): number {
  const pcs = whole("pcs", record("setup", setup).pcs, 0, LIMITS.pcs);
  return pcs * POINTS_A_PC[oneOf("duration", setup.duration, DURATIONS)];
}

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
  oneOf("mode", mode, MODES) === "fortify" ? "objective" : "character";

const USUAL_OBJECTIVES: Record<Mode, number[]> = { fortify: [3, 4], holdout: [1] };

export const usualObjectiveCount = (mode: Mode, count: number): boolean =>
  USUAL_OBJECTIVES[oneOf("mode", mode, MODES)].includes(whole("count", count, 0));
