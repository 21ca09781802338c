// This file reads the figures of the system's weapons.
import { formatFormulaTerm } from "../../rules/dice/modifiers.js";
import type { ItemWeapon, SheetWeapon } from "../adapter-damage.js";
import { listItemsOfType, readList, readNumber, readPath, readText } from "../untyped.js";

/** The system gives 1d10 to a weapon without damage, such as a smoke grenade, so the weapon's own formula decides. */
export function readWh40kWeapon(item: Item): ItemWeapon {
  const formula = readText(item, "system.damage.formula") && readText(item, "system.effectiveDamageFormula");
  const [metres] = readList(item, "system.effectiveSpecial").flatMap(
    (id) => /^blast-(\d+)$/i.exec(String(id))?.[1] ?? [],
  );
  return {
    parts: formula ? [{ formula, type: readText(item, "system.effectiveDamageType") }] : [],
    penetration: Math.max(0, readNumber(item, "system.effectivePenetration")),
    radius: metres ? { metres: Number(metres) } : undefined,
  };
}

/** The system adds the Strength Bonus to a melee weapon only as it rolls. */
export function toWh40kSheetWeapon(actor: Actor, item: Item): SheetWeapon {
  const { parts, penetration } = readWh40kWeapon(item);
  const strength = readPath(actor, "system.characteristics.strength");
  const bonus = Number(readPath(strength, "effectiveBonus") ?? readPath(strength, "bonus")) || 0;
  const added = formatFormulaTerm(readPath(item, "system.isMeleeWeapon") ? bonus : 0);
  return { name: item.name, parts: parts.map((part) => ({ ...part, formula: part.formula + added })), penetration };
}

export const listWh40kWeaponItems = (actor: Actor): Item[] =>
  listItemsOfType(actor, ["weapon"], (item) => readPath(item, "system.state.equipped"));

/** An NPC can also have simple weapons, which are lines of text on its sheet and not items. */
export const listSimpleWeapons = (actor: Actor): unknown[] => readList(actor, "system.weapons.simple");

export const readSimpleWeapon = (weapon: unknown): SheetWeapon => ({
  name: readText(weapon, "name") ?? "",
  parts: [{ formula: readText(weapon, "damage") ?? "" }],
  penetration: Math.max(0, readNumber(weapon, "pen")),
});

export const listWh40kWeapons = (actor: Actor): SheetWeapon[] => [
  ...listWh40kWeaponItems(actor).map((item) => toWh40kSheetWeapon(actor, item)),
  ...listSimpleWeapons(actor).map(readSimpleWeapon),
];
