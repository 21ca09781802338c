// A marker is a token that Dig In makes to stand for an objective.
export const OBJECTIVE_ART = ["flag", "terminal", "crate", "relay", "reactor"] as const;
export type ObjectiveArt = (typeof OBJECTIVE_ART)[number];

export const MAX_OBJECTIVE_SIZE = 10;
