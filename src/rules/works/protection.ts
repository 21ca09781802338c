import type { Rulings } from "../rulings.js";
import type { Addon } from "./addons.js";
import { getBareCover, getBlueprint, hasAddon, type Plan } from "./plan.js";

export const POSITIONS = ["standing", "ducked", "observer"] as const;
export type Position = (typeof POSITIONS)[number];

export const DUCKED_COVER = 4;
export const OBSERVER_AWARENESS = 20;
export const CONCEALMENT = { concealment: -10, "firing-holes": -20, ducked: -20, observer: -10 } as const;

/** Ruling: a wall gives this protection to a token that is behind it, but is too far from it or too large. */
export const SOFT_COVER = { cover: 0, concealment: CONCEALMENT.concealment };

export interface Protection {
  cover: number;
  /** The concealment is the penalty on ranged attacks against the occupant, so it is 0 or less. */
  concealment: number;
  /** The awareness is the occupant's bonus to notice approaching enemies. */
  awareness: number;
  canShoot: boolean;
}

export function listPlanPositions(plan: Plan): Position[] {
  const possible = {
    standing: true,
    ducked: hasAddon(plan, "firing-step"),
    observer: hasAddon(plan, "observation-post"),
  };
  return POSITIONS.filter((position) => possible[position]);
}

export function computeProtection(
  plan: Plan,
  { position, wear }: { position: Position; wear: number },
  { sandbagCover }: Pick<Rulings, "sandbagCover">,
): Protection {
  const bareCover = getBareCover(plan);
  const awareness = getBlueprint(plan).raises ? OBSERVER_AWARENESS : 0;
  const pickBestConcealment = (concealment: number): number =>
    Math.min(concealment, getBlueprint(plan).concealment ?? 0);
  // Ruling: wear comes off before ducking or halving.
  const subtractWear = (cover: number): number => Math.max(0, cover - wear);
  if (position === "observer") {
    const cover = Math.ceil(subtractWear(bareCover) / 2);
    return { cover, concealment: CONCEALMENT.observer, awareness: OBSERVER_AWARENESS, canShoot: true };
  }
  const cover = subtractWear(bareCover + (hasAddon(plan, "sandbags") ? sandbagCover : 0));
  if (position === "ducked") {
    return {
      cover: cover + DUCKED_COVER,
      concealment: pickBestConcealment(CONCEALMENT.ducked),
      awareness: 0,
      canShoot: false,
    };
  }
  // Ruling: only the best concealment counts.
  const best = (["firing-holes", "concealment"] as const).find((addon) => hasAddon(plan, addon));
  return { cover, concealment: pickBestConcealment(best ? CONCEALMENT[best] : 0), awareness, canShoot: true };
}

/** Ruling: any cover is hard cover, and concealment without it is soft cover. */
export function toLancerCover({
  cover,
  concealment,
}: Pick<Protection, "cover" | "concealment">): "hard" | "soft" | "none" {
  if (cover > 0) return "hard";
  return concealment < 0 ? "soft" : "none";
}

/** Ruling: a section of a wall falls when it is worn down to no cover, whatever hit points it has left. */
export const isWornAway = (plan: Plan, wear: number): boolean => wear > 0 && wear >= getBareCover(plan);

/** Returns whether buying the add-on would change anything, given these rulings and the plan's other add-ons. */
export function addonHasEffect(
  plan: Plan,
  addon: Addon,
  rulings: Pick<Rulings, "sandbagCover" | "ablativeHits">,
): boolean {
  if (addon === "ablative") return rulings.ablativeHits > 0;
  if (addon !== "concealment" && addon !== "sandbags") return true;
  const protectWith = (taken: boolean): Protection =>
    computeProtection(
      { ...plan, addons: { ...plan.addons, [addon]: taken } },
      { position: "standing", wear: 0 },
      rulings,
    );
  const [without, withIt] = [protectWith(false), protectWith(true)];
  return withIt.cover !== without.cover || withIt.concealment !== without.concealment;
}
