/** These are the default values of the rulings that a world can change. */
export const DEFAULTS = { comradeBonus: 10, sandbagCover: 4, wearPerHit: 1, ablativeHits: 1 } as const;

export type Rulings = Record<keyof typeof DEFAULTS, number>;
