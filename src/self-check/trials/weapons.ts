// These trials read weapons from a sheet. They are the same in every game system, except for the data of its items.
import { updateDocument } from "../../foundry/flags.js";
import { findItemByUuid } from "../../foundry/items.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { findActiveAdapter } from "../../systems/active.js";
import type { Length } from "../../systems/adapter-damage.js";
import { listWeaponBlows } from "../../systems/item-weapons.js";
import { callMethod, readText } from "../../systems/untyped.js";
import { expect, requireValue } from "../expect.js";
import { addItem, type Trial } from "./trial.js";

/**
 * Returns a trial that makes an item with 2d6 of damage, and reads it as after a drag, and as one of the sheet's
 * weapons.
 */
export function createWeaponTrial(type: string, system: object): (trial: Trial) => Promise<void> {
  return async ({ attacker }) => {
    const dragged = callMethod(await addItem(attacker, type, system), "toDragData");
    const item = requireValue("fromUuid", await findItemByUuid(readText(dragged, "uuid") ?? ""));
    const weapon = await findActiveAdapter()?.readWeapon?.(item);
    const formula = requireFormula(requireValue("damage", weapon?.parts[0]).formula);
    const isOnSheet = listWeaponBlows(attacker).some(({ damage }) => damage.includes("2d6"));
    expect({ "2d6": formula.startsWith("2d6") || formula, weaponsOf: isOnSheet }, { "2d6": true, weaponsOf: true });
  };
}

interface VolleyTrialData {
  /** This update fills in the attacker's sheet. */
  sheet?: object;
  /** The item is a ranged weapon with 2d6 of damage. */
  item: { type: string; system: object };
  /** The figure to hit is left out if it depends on the defaults of a blank sheet. */
  expected: { toHit?: number; reach: Length };
}

/** Returns a trial that reads a ranged attack from a sheet, and the target's defence if the game system has one. */
export function createVolleyTrial({ sheet, item, expected }: VolleyTrialData): (trial: Trial) => Promise<void> {
  return async ({ attacker, target }) => {
    if (sheet) await updateDocument(attacker, sheet);
    await addItem(attacker, item.type, item.system);
    const volleys = requireValue("volleys", findActiveAdapter()?.volleys);
    const attack = requireValue(
      "attacksOf",
      volleys.attacksOf(attacker).find(({ parts }) => parts[0]?.formula.includes("2d6")),
    );
    const { toHit, reach, isMelee } = attack;
    expect({ toHit, reach, isMelee }, { toHit, ...expected, isMelee: false });
    if (!volleys.defenceOf) return;
    const defence = volleys.defenceOf(requireValue("token.actor", target.actor), attack);
    expect({ defenceOf: typeof defence?.value }, { defenceOf: "number" });
  };
}
