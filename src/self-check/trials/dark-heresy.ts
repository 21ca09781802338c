import { sum } from "../../rules/arithmetic.js";
import { darkHeresyAdapter } from "../../systems/dark-heresy/adapter.js";
import { readRollData } from "../../systems/dark-heresy/roll-data.js";
import { callMethod, readPath } from "../../systems/untyped.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import { createApplyTrial, TRIAL_HEALTH } from "./blasts.js";
import { openSystemDialog, type Trial, TRIAL_SHELTER, type Trials } from "./trial.js";
import { createVolleyTrial, createWeaponTrial } from "./weapons.js";

const HIT = { amount: "30", penetration: "0", location: "ARMOUR.BODY", type: "impact", righteousFury: "" };

const sumWounds = (actor: Actor): number =>
  sum(["value", "critical"].map((kind) => Number(readPath(actor, `system.wounds.${kind}`))));

async function testSkillRoll({ fixture, attacker }: Trial): Promise<void> {
  const cards = fixture.recordHookCalls("createChatMessage");
  const reference = foundry.utils.randomID();
  const skill = { id: "athletics", label: attacker.name, total: 40 };
  const check = await darkHeresyAdapter.roll?.({
    actor: attacker,
    skill,
    modifier: 0,
    title: attacker.name,
    reference,
  });
  const hasCard = (): boolean => cards.some(([card]) => readPath(readRollData(card), "digInReference") === reference);
  await expectSoon(() => ({ target: readPath(check, "target"), rollData: hasCard() }), { target: 40, rollData: true });
}

/**
 * Tests that cover reduces damage. The hit comes from no card, so Dig In asks about cover and this test answers yes.
 */
async function testDamage({ attacker, target }: Trial): Promise<void> {
  const sheltered = requireValue("token.actor", target.actor);
  const findYesButton = (): HTMLElement | null =>
    document.querySelector(".application:has(p.dig-in) [data-action=cover]");
  await callMethod(attacker, "applyDamage", [HIT]);
  const applied = callMethod(sheltered, "applyDamage", [HIT]);
  await expectSoon(() => ({ "applyDamage is wrapped": !!findYesButton() }), { "applyDamage is wrapped": true });
  findYesButton()?.click();
  await applied;
  await expectSoon(() => ({ stopped: sumWounds(attacker) - sumWounds(sheltered) }), { stopped: TRIAL_SHELTER.cover });
}

async function testAttackDialog({ fixture, attacker }: Trial): Promise<void> {
  const weapon = { isMelee: false, isRange: true, clip: { value: 1, max: 1 }, rateOfFire: {}, traits: {} };
  const data = {
    name: attacker.name,
    ownerId: attacker.id,
    target: { base: 40, modifier: 0 },
    weapon,
    attackType: {},
    flags: { isAttack: true },
  };
  const openDialog = (): unknown =>
    callMethod(readPath(game, "darkHeresy.testInit"), "prepareCombatRoll", data, attacker);
  const { root } = await openSystemDialog(fixture, ["renderDialog", "renderDialogV2"], openDialog);
  expect(
    { "#modifier": readPath(root.querySelector("#modifier"), "value") },
    { "#modifier": String(TRIAL_SHELTER.concealment) },
  );
}

export const DARK_HERESY_TRIALS: Trials = {
  roll: testSkillRoll,
  attack: testAttackDialog,
  damage: testDamage,
  applyDamage: createApplyTrial({ "system.wounds.max": TRIAL_HEALTH }, "system.wounds.value"),
  readWeapon: createWeaponTrial("weapon", { damage: "2d6" }),
  volley: createVolleyTrial({
    sheet: { "system.characteristics.ballisticSkill.base": 42 },
    item: { type: "weapon", system: { class: "basic", range: 30, attack: 5, damage: "2d6" } },
    expected: { toHit: 47, reach: { metres: 120 } },
  }),
};
