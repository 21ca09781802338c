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
  /** Whether the cover was in the way at all. */
  met: boolean;
  stopped: number;
  /** What goes on to the worn armour. */
  damage: number;
  penetration: number;
  wear: number;
  /** An Ablative layer took it. */
  ablated: boolean;
}

function meetsCover({ kind, location }: Hit, position: Position): boolean {
  // Ruling: a sump is under the feet, so it shields every location.
  if (kind !== "ranged") return kind === "sumped-grenade";
  return position === "ducked" || location === "body" || location === "legs";
}

/** Wear comes off the slot, whose own cover is without the +4 for ducking and before the observer's halving. */
function leftToWear(cover: number, position: Position): number {
  return { standing: cover, ducked: Math.max(0, cover - DUCKED_COVER), observer: cover * 2 }[position];
}

/** What stands between a hit and the one who takes it. */
export interface Shield {
  cover: number;
  position: Position;
  ablative: boolean;
}

export function resolveHit(
  hit: Hit,
  { cover, position, ablative }: Shield,
  { wearPerHit }: Pick<Rulings, "wearPerHit">,
): HitResult {
  const { damage, penetration } = hit;
  if (!meetsCover(hit, position)) return { met: false, stopped: 0, damage, penetration, wear: 0, ablated: false };
  // Ruling: penetration is spent once, on the cover first.
  const held = Math.min(damage, Math.max(0, cover - penetration));
  const ablated = ablative && held < damage;
  const stopped = ablated ? damage : held;
  return {
    met: true,
    stopped,
    damage: damage - stopped,
    penetration: Math.max(0, penetration - cover),
    wear: damage > cover && !ablated ? Math.min(leftToWear(cover, position), wearPerHit) : 0,
    ablated,
  };
}
