// This file reads the figures of Pathfinder's weapons, spells and consumables.
import { listOneTo, METRES_PER_FOOT } from "../../rules/arithmetic.js";
import { formatFormulaTerm } from "../../rules/dice/modifiers.js";
import type { Save } from "../../rules/fighting/weapon.js";
import type { ItemWeapon, SheetWeapon } from "../adapter-damage.js";
import { fillInFormula } from "../d20-sheets.js";
import {
  callMethod,
  isOfType,
  listItemsOfType,
  readDocumentType,
  readList,
  readNumber,
  readPath,
  readText,
} from "../untyped.js";

const listValues = (item: Item, path: string): unknown[] => Object.values(readPath(item, path) ?? {});

const isImmediate = (part: unknown): boolean => readPath(part, "category") !== "persistent";

function listWeaponParts(item: Item): ItemWeapon["parts"] {
  const read = (field: string): number => readNumber(item, `system.damage.${field}`);
  const formula = `${read("dice")}${readText(item, "system.damage.die") ?? ""}${formatFormulaTerm(read("modifier"))}`;
  return read("dice") > 0 ? [{ formula, type: readText(item, "system.damage.damageType") }] : [];
}

/** A spell's formulas leave out what it gains at every so many ranks. */
function listSpellParts(item: Item): ItemWeapon["parts"] {
  const interval = readNumber(item, "system.heightening.interval");
  const gains = interval > 0 ? Math.floor((readNumber(item, "rank") - readNumber(item, "baseRank")) / interval) : 0;
  return Object.entries(readPath(item, "system.damage") ?? {})
    .filter(([, part]) => isImmediate(part) && readList(part, "kinds").includes("damage"))
    .map(([id, part]) => {
      const gain = readText(item, `system.heightening.damage.${id}`);
      const terms = [readText(part, "formula") ?? "0", ...(gain ? listOneTo(gains).map(() => gain) : [])];
      return {
        formula: fillInFormula(terms.join(" + "), callMethod(item, "getRollData")),
        type: readText(part, "type"),
      };
    });
}

function listDamageParts(item: Item): ItemWeapon["parts"] {
  const toPart = (part: unknown, formula: string, type: string): ItemWeapon["parts"][number] => ({
    formula: readText(part, formula) ?? "0",
    type: readText(part, type),
  });
  switch (readDocumentType(item)) {
    case "weapon":
      return listWeaponParts(item);
    case "spell":
      return listSpellParts(item);
    case "melee":
      return listValues(item, "system.damageRolls")
        .filter(isImmediate)
        .map((part) => toPart(part, "damage", "damageType"));
    default:
      return readPath(item, "system.damage.kind") === "damage"
        ? [toPart(item, "system.damage.formula", "system.damage.type")]
        : [];
  }
}

const isGrenade = (item: Item): boolean => readPath(item, "system.baseItem") === "grenade";

/** A grenade of Starfinder's has its radius only in its description, from which the system reads it too. */
function readRadiusInFeet(item: Item): number | undefined {
  if (isGrenade(item))
    return Number(/Template\[burst\|distance:(\d+)\]/.exec(readText(item, "system.description.value") ?? "")?.[1] ?? 5);
  const area = readPath(item, "system.area") ?? readPath(item, "system.traits.config.area");
  const isRound = ["burst", "emanation", "cylinder"].includes(readText(area, "type") ?? "");
  return isRound ? readNumber(area, "value") || 5 : undefined;
}

/** Area fire calls for a Reflex save, whose DC is on the owner's action for the item. */
function readSave(item: Item, hasArea: boolean): Save | undefined {
  const isSpell = readDocumentType(item) === "spell";
  const kind = isSpell ? readText(item, "system.defense.save.statistic") : hasArea && "reflex";
  const areaFire = readList(item.parent, "system.actions")
    .flatMap((action) => [action, ...readList(action, "altUsages")])
    .find((action) => readPath(action, "item.id") === item.id && readPath(action, "type") === "area-fire");
  const dc = readNumber(isSpell ? readPath(item, "spellcasting") : areaFire, "statistic.dc.value");
  return kind ? { kind, ...(dc > 0 && { dc }) } : undefined;
}

export function readPf2eWeapon(item: Item): ItemWeapon {
  const feet = readRadiusInFeet(item);
  return {
    parts: listDamageParts(item),
    radius: feet ? { metres: feet * METRES_PER_FOOT } : undefined,
    save: readSave(item, !!feet),
  };
}

/** A character adds their Strength to a melee weapon's damage. An NPC's attacks have that in their formulas already. */
export function toPf2eSheetWeapon(actor: Actor, item: Item): SheetWeapon {
  const addsStrength = readDocumentType(item) === "weapon" && readPath(item, "isMelee") === true;
  const strength = formatFormulaTerm(addsStrength ? readNumber(actor, "system.abilities.str.mod") : 0);
  return {
    name: item.name,
    parts: listDamageParts(item).map((part) => ({ ...part, formula: part.formula + strength })),
  };
}

export const listPf2eWeapons = (actor: Actor): SheetWeapon[] =>
  listItemsOfType(actor, ["weapon", "melee"], (item) => readPath(item, "isEquipped"))
    .filter((item) => readDocumentType(item) === (isOfType(actor, "npc") ? "melee" : "weapon"))
    .map((item) => toPf2eSheetWeapon(actor, item));
