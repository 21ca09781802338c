// This file puts damage on Pathfinder's sheets.
import * as v from "valibot";
import type { DamageAdapter } from "../adapter-damage.js";
import { findDyingFollowUp } from "../d20-sheets.js";
import { listFieldsOnSheet } from "../damage-fields.js";
import { callMethod, readList, readNumber, readPath, readText } from "../untyped.js";

const HP = "system.attributes.hp";

/** The system copies the roll options of a hit to its card, which this one marks as the card of Dig In's own hit. */
const OWN_HIT = "dig-in:damage";

/** These roll options trigger the rules for area damage, such as a swarm's weakness or Bulwark. */
export const AREA_OPTIONS = ["area-effect", "area-damage", "damaging-effect"];

export const findDamageRollClass = (): unknown =>
  readList(CONFIG, "Dice.rolls").find((rollClass) => readPath(rollClass, "name") === "DamageRoll");

export const pf2eDamage: DamageAdapter = {
  // Bleed is left out, because the system always makes it persistent.
  types: [
    ...["bludgeoning", "piercing", "slashing", "fire", "cold", "acid", "poison"],
    ...["electricity", "sonic", "force", "vitality", "void", "mental", "spirit"],
  ],
  fieldsOf: (actor) =>
    readNumber(actor, `${HP}.max`) > 0
      ? listFieldsOnSheet(actor, {
          hp: [`${HP}.value`, `${HP}.max`],
          tempHp: [`${HP}.temp`],
          stamina: [`${HP}.sp.value`, `${HP}.sp.max`],
        })
      : [],
  // The damage is passed as a roll, because a number would bypass immunities, weaknesses and resistances.
  async apply(actor, hit, token) {
    const instances = (hit.parts ?? [hit]).map(({ damage, type = "untyped" }) => `${damage}[${type}]`);
    const roll: unknown = Reflect.construct(v.parse(v.function(), findDamageRollClass()), [`{${instances.join()}}`]);
    const ownOptions = v.parse(v.array(v.string()), callMethod(actor, "getSelfRollOptions"));
    const rollOptions = new Set([OWN_HIT, ...(hit.isArea ? AREA_OPTIONS : []), ...ownOptions]);
    await callMethod(actor, "applyDamage", { damage: await callMethod(roll, "evaluate"), token, rollOptions });
  },
  isOwnCard: (message) => readList(message, `flags.${game.system.id}.context.options`).includes(OWN_HIT),
  poolOf: (token) => readText(token, `flags.${game.system.id}.troop.id`),
  followUpOf: findDyingFollowUp,
  lastingFiguresOf: (actor) => ({
    dying: readNumber(actor, "system.attributes.dying.value"),
    wounded: readNumber(actor, "system.attributes.wounded.value"),
  }),
};
