export const SIDES = ["pc", "npc"] as const;
export type Side = (typeof SIDES)[number];

export const opposing = (side: Side): Side => (side === "pc" ? "npc" : "pc");

/** The weight that each side has in a zone. */
export type Headcount = Record<Side, number>;
/** By zone. One that is left out is empty. */
export type Headcounts = Record<string, Headcount>;
