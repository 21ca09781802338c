import { record, whole } from "./input.js";

/** The rulings that a world can change. */
export const DEFAULTS = { comradeBonus: 10, sandbagCover: 4, wearPerHit: 1, ablativeHits: 1 } as const;

export type Rulings = Record<keyof typeof DEFAULTS, number>;

export const ruling = (rulings: Partial<Rulings>, key: keyof Rulings): number =>
  whole(key, record("rulings", rulings)[key] ?? DEFAULTS[key], 0);
