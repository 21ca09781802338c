// This file reads the figures of Dark Heresy's weapons and psychic powers.
import * as v from "valibot";
import { formatFormulaTerm } from "../../rules/dice/modifiers.js";
import type { ItemWeapon, SheetWeapon } from "../adapter-damage.js";
import { listItemsOfType, readDocumentType, readList, readNumber, readPath, readText } from "../untyped.js";

const CharacteristicBonuses = v.optional(v.array(v.object({ regex: v.instance(RegExp), value: v.number() })), []);

/** Replaces `PR`, and a characteristic's bonus such as `SB`, with the numbers of the item's owner. */
function fillInSymbols(formula: string, { parent: owner }: Item): string {
  return v
    .parse(CharacteristicBonuses, readPath(owner, "attributeBoni"))
    .reduce(
      (text, { regex, value }) => text.replace(regex, String(value)),
      formula.replace(/PR/gi, String(readNumber(owner, "psy.rating"))),
    );
}

/** DroiD16's fork keeps the qualities in a list. */
const findQuality = (item: Item, key: string): unknown =>
  ["system.specialQualities", "system.damage.specialQualities"]
    .flatMap((path) => readList(item, path))
    .find((quality) => readPath(quality, "key") === key);

export const hasWeaponQuality = (item: Item, key: string): boolean =>
  !!readText(item, "system.special")?.toLowerCase().includes(key) || !!findQuality(item, key);

/** A psychic power keeps its figures under `damage`. The system does not read the Blast quality, which is free text. */
export function readDarkHeresyWeapon(item: Item): ItemWeapon {
  const read = (weaponField: string, powerField = weaponField): string | undefined =>
    readText(item, `system.${weaponField}`) ?? readText(item, `system.damage.${powerField}`);
  const metres =
    readNumber(findQuality(item, "blast"), "value") || /blast\s*\(?\s*(\d+)/i.exec(read("special") ?? "")?.[1];
  const written = read("damage", "formula");
  // The system adds the Strength Bonus to a melee weapon that lacks it, and the Psy Rating to a Force weapon.
  const lacksStrength = !!item.parent && read("class") === "melee" && !/SB/i.test(written ?? "");
  const isForce = readDocumentType(item) === "weapon" && hasWeaponQuality(item, "force");
  const force = isForce ? readNumber(item.parent, "psy.rating") : 0;
  const formula = written && `${written}${lacksStrength ? "+SB" : ""}${formatFormulaTerm(force)}`;
  return {
    parts: formula ? [{ formula: fillInSymbols(formula, item), type: read("damageType", "type") }] : [],
    // An old sheet writes a penetration that can double as "3(6)".
    penetration: (parseInt(fillInSymbols(read("penetration") ?? "", item), 10) || 0) + force,
    radius: metres ? { metres: Number(metres) } : undefined,
  };
}

export const listDarkHeresyWeapons = (actor: Actor): SheetWeapon[] =>
  listItemsOfType(actor, ["weapon"]).map((item) => ({ name: item.name, ...readDarkHeresyWeapon(item) }));
