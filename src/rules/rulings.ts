import { record, whole } from "./input.js";

/** The rulings that a world can change. */
export const DEFAULTS = { comradeBonus: 10, sandbagCover: 4, wearPerHit: 1, ablativeHits: 1 } as const;

export type Rulings = Record<keyof typeof DEFAULTS, number>;

export function ruling(rulings: Partial<Rulings>, key: keyof Rulings): number {
  const { [key]: value = DEFAULTS[key] } = record("rulings", rulings);
  return whole(key, value, 0);
}
