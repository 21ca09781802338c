// This file puts damage on 5e's sheets.
import type { DamageAdapter } from "../adapter-damage.js";
import { findDyingFollowUp } from "../d20-sheets.js";
import { listFieldsOnSheet } from "../damage-fields.js";
import { callMethod, readNumber } from "../untyped.js";

const HP = "system.attributes.hp";

export const dnd5eDamage: DamageAdapter = {
  // The system's types for healing are left out.
  types: [
    ...["bludgeoning", "piercing", "slashing", "fire", "cold", "acid", "poison"],
    ...["lightning", "thunder", "force", "necrotic", "radiant", "psychic"],
  ],
  fieldsOf: (actor) =>
    readNumber(actor, `${HP}.max`) > 0
      ? listFieldsOnSheet(actor, { hp: [`${HP}.value`, `${HP}.effectiveMax`], tempHp: [`${HP}.temp`] })
      : [],
  // The damage is passed as a list, because a bare number would bypass resistances.
  async apply(actor, hit) {
    await callMethod(
      actor,
      "applyDamage",
      (hit.parts ?? [hit]).map(({ damage, type }) => ({ value: damage, type })),
    );
  },
  followUpOf: findDyingFollowUp,
  lastingFiguresOf: (actor) => ({ concentration: readNumber(actor, "concentration.effects.size") }),
};
