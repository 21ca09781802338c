// This file reads the figures of Lancer's weapons, grenades and mines.
import * as v from "valibot";
import { LANCER_TARGET } from "../../rules/dice/lancer.js";
import type { ItemWeapon, SheetWeapon } from "../adapter-damage.js";
import {
  callMethod,
  hasMethod,
  listItemsOfType,
  readDocumentType,
  readList,
  readNumber,
  readPath,
} from "../untyped.js";

const Profile = v.object({
  damage: v.optional(v.array(v.object({ type: v.string(), val: v.union([v.string(), v.number()]) })), []),
  range: v.optional(v.array(v.object({ type: v.string(), val: v.union([v.string(), v.number()]) })), []),
});

const toDamageParts = (damage: v.InferOutput<typeof Profile>["damage"]): ItemWeapon["parts"] =>
  damage.map(({ type, val }) => ({ formula: String(val), type: type.toLowerCase() }));

export const readLancerProfile = (item: Item): v.InferOutput<typeof Profile> =>
  v.parse(Profile, hasMethod(item, "currentProfile") ? callMethod(item, "currentProfile") : {});

/** Finds the tag for which a property, such as `is_ap`, is true. */
export const findLancerTag = (item: Item, property: string): unknown =>
  ["system.tags", "system.active_profile.tags", "system.active_profile.all_tags"]
    .flatMap((path) => readList(item, path))
    .find((tag) => readPath(tag, property));

/**
 * A weapon has its figures in its profile. A grenade or a mine has them in one of its actions, and calls for a save.
 */
export function readLancerWeapon(item: Item): ItemWeapon {
  const profile = readLancerProfile(item);
  const action = v.parse(v.array(Profile), readList(item, "system.actions")).find(({ damage }) => damage.length > 0);
  const isAction = profile.damage.length === 0 && !!action;
  const { damage, range } = isAction ? action : profile;
  const area = range.find(({ type }) => type === "Blast" || type === "Burst");
  return {
    parts: toDamageParts(damage),
    penetration: findLancerTag(item, "is_ap") ? 1 : 0,
    radius: area && { spaces: Number(area.val) },
    save: isAction ? { dc: readNumber(item.parent, "system.save") || LANCER_TARGET } : undefined,
  };
}

export const listLancerWeaponItems = (actor: Actor): Item[] =>
  listItemsOfType(actor, ["mech_weapon", "pilot_weapon", "npc_feature"])
    .filter((item) => readDocumentType(item) !== "npc_feature" || readPath(item, "system.type") === "Weapon")
    .filter((item) => !readPath(item, "system.destroyed"));

/** A mech weapon's `all_damage` includes its mod and the mech's bonuses, which its profile leaves out. */
export function toLancerSheetWeapon(item: Item): SheetWeapon {
  const { parts, penetration } = readLancerWeapon(item);
  const { damage } = v.parse(Profile, { damage: readPath(item, "system.active_profile.all_damage") });
  return { name: item.name, parts: damage.length > 0 ? toDamageParts(damage) : parts, penetration };
}

export const listLancerWeapons = (actor: Actor): SheetWeapon[] => listLancerWeaponItems(actor).map(toLancerSheetWeapon);
