// This file adds up what hits have done to a work's cover: the wear of each slot, and the Ablative layer's hits.
import { LARGEST_STORED } from "../values.js";
import type { HitTaken, WorkRecord } from "./record.js";

export type Damage = Pick<WorkRecord, "wear" | "ablatedHits">;

export function addHitToDamage(damage: Damage, { place, result }: Pick<HitTaken, "place" | "result">): void {
  damage.wear[place] = Math.min(LARGEST_STORED, (damage.wear[place] ?? 0) + result.wear);
  if (result.ablated) damage.ablatedHits += 1;
}

export function sumDamage(hits: HitTaken[]): Damage {
  const damage: Damage = { wear: [], ablatedHits: 0 };
  for (const hit of hits) addHitToDamage(damage, hit);
  return damage;
}

/** Replaces the hits since the last repair, and computes the wear again from those that are not unseen. */
export function setUnrepairedHits(work: WorkRecord, unrepaired: HitTaken[]): void {
  Object.assign(work, { unrepaired }, sumDamage(unrepaired.filter(({ unseen }) => !unseen)));
}
