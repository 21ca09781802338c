// This file puts damage on Lancer's sheets.
import { clamp, sum } from "../../rules/arithmetic.js";
import type { SheetFigures } from "../../storage/sheet-steps.js";
import type { DamageAdapter } from "../adapter-damage.js";
import { listFieldsOnSheet } from "../damage-fields.js";
import { callMethod, readNumber } from "../untyped.js";

/** The system needs a number for each of its types. Damage of no type counts as variable, which armour reduces. */
const DAMAGE_KEYS = ["Kinetic", "Energy", "Explosive", "Variable", "Burn", "Heat"];

const readStructure = (actor: Actor): number => readNumber(actor, "system.structure.value");
const readStress = (actor: Actor): number => readNumber(actor, "system.stress.value");

/** The system shows one prompt for such a check at a time, so after a blast most of them are never shown. */
function findDueCheck(actor: Actor, { hp = 0, heat = 0 }: SheetFigures): string | undefined {
  if (hp < 0 && readNumber(actor, "system.hp.value") <= 0 && readStructure(actor) > 0) return "structureCheck";
  const isOverheated = readNumber(actor, "system.heat.value") > readNumber(actor, "system.heat.max");
  return heat > 0 && isOverheated && readStress(actor) > 0 ? "overheatCheck" : undefined;
}

/**
 * A structure check refills the hit points, unless it destroys the mech, and an overheat check clears the heat. If the
 * damage caused such a check, Undo reverses that too, so that the track ends where it would be without the damage.
 */
const includeRefills: DamageAdapter["changesToUndo"] = (actor, { changes, lasting = {}, followUp }) => {
  const includeRefill = (id: "hp" | "heat", lost: number, refill: number): SheetFigures => {
    const change = changes[id] ?? 0;
    const mostChecks = Math.floor(Math.abs(change / refill)) + 1;
    return { ...changes, [id]: change + refill * clamp(lost, 0, mostChecks || 0) };
  };
  const { structure = 0, stress = 0 } = lasting;
  if (followUp === "structureCheck") {
    const max = readNumber(actor, "system.hp.max");
    const { hp = 0 } = includeRefill("hp", structure - Math.max(1, readStructure(actor)), max);
    // If the check for the last structure rolls a 1, the system takes its refill back twice.
    const isTakenTwice = readStructure(actor) === 0 && readNumber(actor, "system.hp.value") - hp <= 0;
    return { ...changes, hp: isTakenTwice ? hp - max : hp };
  }
  if (followUp === "overheatCheck")
    return includeRefill("heat", stress - readStress(actor), -readNumber(actor, "system.heat.max"));
  return changes;
};

export const lancerDamage: DamageAdapter = {
  fieldsOf: (actor) =>
    listFieldsOnSheet(actor, {
      hp: ["system.hp.value", "system.hp.max"],
      overshield: ["system.overshield.value"],
      heat: ["system.heat.value"],
      burn: ["system.burn"],
    }),
  async apply(actor, hit) {
    const sumOfType = (key: string): number =>
      sum((hit.parts ?? [hit]).map(({ damage, type = "variable" }) => (type === key.toLowerCase() ? damage : 0)));
    const byType = Object.fromEntries(DAMAGE_KEYS.map((key) => [key, sumOfType(key)]));
    // A save has halved the damage already. The system's own `multiple` of a half would mean resistance.
    await callMethod(actor, "damageCalc", byType, {
      multiple: 1,
      ap: hit.penetration > 0,
      paracausal: false,
      addBurn: true,
    });
  },
  isOwnCard: ({ content }) => content.includes("lancer-damage-undo"),
  followUpOf: findDueCheck,
  lastingFiguresOf: (actor) => ({ structure: readStructure(actor), stress: readStress(actor) }),
  changesToUndo: includeRefills,
};
