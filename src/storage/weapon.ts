import * as v from "valibot";
import type { Weapon } from "../rules/fighting/weapon.js";
import { Count, Label, Signed } from "./values.js";

/** A file that was written by hand may give a fixed damage, scatter or count as a number. */
export const Formula = v.union([Label, v.pipe(Count, v.transform(String))]);

export const WeaponSave = v.object({
  kind: v.optional(Label),
  dc: v.optional(Count),
  modifier: v.optional(Signed),
  negates: v.optional(v.boolean()),
});

export const StoredWeapon: v.GenericSchema<unknown, Weapon> = v.object({
  name: Label,
  damage: Formula,
  type: v.optional(Label),
  penetration: v.optional(Count, 0),
  radius: Count,
  scatter: v.optional(Formula),
  save: v.optional(WeaponSave),
  fromAbove: v.optional(v.boolean()),
  heavy: v.optional(v.boolean()),
});

/** Each weapon goes through the schema, which puts its keys in one order, and then JSON, which drops undefined ones. */
export const isSameWeapon = (first: Weapon, second: Weapon): boolean =>
  JSON.stringify(v.parse(StoredWeapon, first)) === JSON.stringify(v.parse(StoredWeapon, second));
