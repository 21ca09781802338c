export const SIDES = ["pc", "npc"] as const;
export type Side = (typeof SIDES)[number];

export const getOpposingSide = (side: Side): Side => (side === "pc" ? "npc" : "pc");

/** A headcount is the total weight that each side has in a zone. */
export type Headcount = Record<Side, number>;
/** The headcounts are keyed by zone id. A zone that is left out is empty. */
export type Headcounts = Record<string, Headcount>;
