// This file asks the adapter for the weapon of an item, and for the weapons on a sheet.
import * as v from "valibot";
import { findActorWithSheet } from "../foundry/tokens.js";
import { uniqueBy } from "../rules/group-by.js";
import { LIMITS } from "../rules/limits.js";
import { harmsWorks } from "../rules/siege/actions.js";
import { findActiveAdapter } from "./active.js";
import type { ItemWeapon } from "./adapter-damage.js";
import { runGuarded, runGuardedAsync } from "./guard.js";
import { ItemWeaponSchema, SheetWeapons } from "./schemas.js";

export const canReadWeapons = (): boolean => !!findActiveAdapter()?.readWeapon;

/** Returns undefined if the adapter cannot read the item. */
export const readItemWeapon = (item: Item): Promise<ItemWeapon | undefined> =>
  runGuardedAsync("readWeapon", async () => v.parse(ItemWeaponSchema, await findActiveAdapter()?.readWeapon?.(item)));

/** A blow is what one of a sheet's weapons does to a work: the parts of its damage that can harm one. */
export interface WeaponBlow {
  name: string;
  damage: string;
  penetration: number;
}

/** Lists the weapons with which an actor can harm a work. The list is empty if the adapter cannot read them. */
export function listWeaponBlows(actorOrStandIn: Actor | null): WeaponBlow[] {
  const actor = findActorWithSheet(actorOrStandIn);
  const weapons =
    actor && runGuarded("readWeapon", () => v.parse(v.optional(SheetWeapons), findActiveAdapter()?.weaponsOf?.(actor)));
  const blows = (weapons ?? []).map(({ name, parts, penetration = 0 }) => ({
    name: name.trim().slice(0, LIMITS.name),
    damage: parts.flatMap(({ formula, type }) => (harmsWorks(type) ? formula : [])).join(" + "),
    penetration,
  }));
  return uniqueBy(
    blows.filter(({ name, damage }) => name && damage),
    (blow) => JSON.stringify(blow),
  );
}
