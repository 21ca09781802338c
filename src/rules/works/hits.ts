import type { Rulings } from "../rulings.js";
import { DUCKED_COVER, type Position } from "./protection.js";

export const LOCATIONS = ["head", "body", "arms", "legs"] as const;
export const HIT_KINDS = ["ranged", "melee", "inside", "sumped-grenade"] as const;

export interface Hit {
  kind: (typeof HIT_KINDS)[number];
  damage: number;
  penetration: number;
  location: (typeof LOCATIONS)[number];
}

export interface HitResult {
  /** This is true if the cover was in the way of the hit at all. */
  met: boolean;
  stopped: number;
  /** `damage` and `penetration` are what gets through the cover to the target's worn armour. */
  damage: number;
  penetration: number;
  wear: number;
  /** This is true if an Ablative layer absorbed the hit. */
  ablated: boolean;
}

function meetsCover({ kind, location }: Hit, position: Position): boolean {
  // Ruling: a sump is under the occupants' feet, so the cover shields every hit location from a sumped grenade.
  if (kind !== "ranged") return kind === "sumped-grenade";
  return position === "ducked" || location === "body" || location === "legs";
}

/**
 * Returns how much cover the slot can still lose to wear. Wear comes off the slot's own cover, which excludes the +4
 * for ducking and is counted before the observer's halving.
 */
function computeWearableCover(cover: number, position: Position): number {
  return { standing: cover, ducked: Math.max(0, cover - DUCKED_COVER), observer: cover * 2 }[position];
}

/** A shield is the protection that stands between a hit and its target. */
export interface Shield {
  cover: number;
  position: Position;
  ablative: boolean;
}

/** Builds the result of a hit that met no cover. */
export const buildUncoveredResult = ({ damage, penetration }: Hit): Omit<HitResult, "met"> => ({
  stopped: 0,
  damage,
  penetration,
  wear: 0,
  ablated: false,
});

export function resolveHitOnCover(
  hit: Hit,
  { cover, position, ablative }: Shield,
  { wearPerHit }: Pick<Rulings, "wearPerHit">,
): HitResult {
  const { damage, penetration } = hit;
  if (!meetsCover(hit, position)) return { met: false, ...buildUncoveredResult(hit) };
  // Ruling: penetration is spent once, on the cover first.
  const blocked = Math.min(damage, Math.max(0, cover - penetration));
  const ablated = ablative && blocked < damage;
  const stopped = ablated ? damage : blocked;
  return {
    met: true,
    stopped,
    damage: damage - stopped,
    penetration: Math.max(0, penetration - cover),
    wear: damage > cover && !ablated ? Math.min(computeWearableCover(cover, position), wearPerHit) : 0,
    ablated,
  };
}
