// This file reads the figures of 5e's weapons, spells and wands.
import * as v from "valibot";
import { findItemByUuid } from "../../foundry/items.js";
import { METRES_PER_FOOT } from "../../rules/arithmetic.js";
import type { Save } from "../../rules/fighting/weapon.js";
import type { ItemWeapon, SheetWeapon } from "../adapter-damage.js";
import { fillInFormula } from "../d20-sheets.js";
import { callMethod, listItemsOfType, readDocumentType, readList, readNumber, readPath, readText } from "../untyped.js";

const ROUND_AREAS: unknown[] = ["sphere", "circle", "cylinder", "radius"];
const SQUARE_AREAS: unknown[] = ["cube", "square"];

const DamageRolls = v.array(
  v.object({
    parts: v.array(v.union([v.string(), v.number()])),
    data: v.unknown(),
    options: v.object({ type: v.nullish(v.string()) }),
  }),
);

function listActivities(item: unknown, ...types: string[]): unknown[] {
  const activities = readPath(item, "system.activities");
  return activities ? types.flatMap((type) => callMethod(activities, "getByType", type) as unknown[]) : [];
}

export const listActivityDamage = (activity: unknown, attackMode?: string): ItemWeapon["parts"] =>
  v
    .parse(DamageRolls, readPath(callMethod(activity, "getDamageConfig", { attackMode }), "rolls"))
    .map(({ parts, data, options }) => ({
      formula: fillInFormula(parts.join(" + "), data),
      type: options.type ?? undefined,
    }));

export const toMetres = (length: number, units: unknown): number => length * (units === "m" ? 1 : METRES_PER_FOOT);

/** The size of a square area is its side. An attack has no blast, although a torch gives its light as an area. */
function readRadius(activity: unknown): ItemWeapon["radius"] {
  if (readPath(activity, "type") === "attack") return undefined;
  const read = (field: string): unknown => readPath(activity, `target.template.${field}`);
  const metres = toMetres(Number(read("size")), read("units"));
  if (ROUND_AREAS.includes(read("type"))) return { metres };
  return SQUARE_AREAS.includes(read("type")) ? { metres: metres / 2 } : undefined;
}

/** The DC is left out for an item that nobody owns, unless it is a fixed one, because the system then gives it as 8. */
function readSave(item: Item, activity: unknown): Save | undefined {
  const [kind] = readList(activity, "save.ability");
  const onSave = readPath(activity, "damage.onSave");
  if (typeof kind !== "string" || onSave === "full") return undefined;
  const isDcKnown = !!item.parent || !readPath(activity, "save.dc.calculation");
  const dc = isDcKnown ? readNumber(activity, "save.dc.value") : 0;
  return { kind, ...(dc > 0 && { dc }), ...(onSave === "none" && { negates: true }) };
}

/** A wand has no damage of its own, so the spell that it casts is read. The wand may fix that spell's DC. */
async function readCastSpell(cast: unknown): Promise<ItemWeapon> {
  const cached = readPath(cast, "cachedSpell") as Item | undefined;
  const spell = cached ?? (await findItemByUuid(readText(cast, "spell.uuid") ?? ""));
  const weapon = spell ? await readDnd5eWeapon(spell) : { parts: [] };
  const dc = readPath(cast, "spell.challenge.override") ? readNumber(cast, "spell.challenge.save") : 0;
  return weapon.save && dc > 0 ? { ...weapon, save: { ...weapon.save, dc } } : weapon;
}

export async function readDnd5eWeapon(item: Item): Promise<ItemWeapon> {
  const activity = listActivities(item, "save", "damage", "attack").find(
    (other) => listActivityDamage(other).length > 0,
  );
  if (activity)
    return { parts: listActivityDamage(activity), radius: readRadius(activity), save: readSave(item, activity) };
  const [cast] = readDocumentType(item) === "spell" ? [] : listActivities(item, "cast");
  return cast ? readCastSpell(cast) : { parts: [] };
}

/** A weapon's attack is read, and not an effect that rides on it, such as a poison's save. */
export const listWeaponActivities = (actor: Actor): { item: Item; activity: unknown }[] =>
  listItemsOfType(actor, ["weapon"], (item) => readPath(item, "system.equipped")).flatMap((item) =>
    listActivities(item, "attack")
      .slice(0, 1)
      .map((activity) => ({ item, activity })),
  );

export const listDnd5eWeapons = (actor: Actor): SheetWeapon[] =>
  listWeaponActivities(actor).map(({ item, activity }) => ({ name: item.name, parts: listActivityDamage(activity) }));
