export const OBJECTIVE_ART = ["flag", "terminal", "crate", "relay", "reactor"] as const;

export const MAX_OBJECTIVE_SIZE = 10;
