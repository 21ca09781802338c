import { sum } from "../../rules/arithmetic.js";
import { darkHeresyAdapter } from "../../systems/dark-heresy/adapter.js";
import { callMethod, valueAt } from "../../systems/untyped.js";
import { expect, expectSoon, need } from "../expect.js";
import { dialogFrom, SHELTER, type Trial } from "./trial.js";

const HIT = { amount: "30", penetration: "0", location: "ARMOUR.BODY", type: "impact", righteousFury: "" };

const harmOf = (actor: Actor): number =>
  sum(["value", "critical"].map((kind) => Number(valueAt(actor, `system.wounds.${kind}`))));

async function tryTest({ fixture, attacker }: Trial): Promise<void> {
  const cards = fixture.hear("createChatMessage");
  const reference = foundry.utils.randomID();
  const skill = { id: "athletics", label: attacker.name, total: 40 };
  const check = await darkHeresyAdapter.roll?.({
    actor: attacker,
    skill,
    modifier: 0,
    title: attacker.name,
    reference,
  });
  const hasCard = (): boolean =>
    cards.some(([card]) => valueAt(card, "flags.dark-heresy.rollData.digInReference") === reference);
  await expectSoon(() => ({ target: valueAt(check, "target"), rollData: hasCard() }), { target: 40, rollData: true });
}

/**
 * Tests that cover reduces damage. The hit comes from no card, so Dig In asks about cover and this test answers yes.
 */
async function tryDamage({ attacker, target }: Trial): Promise<void> {
  const sheltered = need("token.actor", target.actor);
  const findYesButton = (): HTMLElement | null =>
    document.querySelector(".application:has(p.dig-in) [data-action=cover]");
  await callMethod(attacker, "applyDamage", [HIT]);
  const applied = callMethod(sheltered, "applyDamage", [HIT]);
  await expectSoon(() => ({ "applyDamage is wrapped": !!findYesButton() }), { "applyDamage is wrapped": true });
  findYesButton()?.click();
  await applied;
  await expectSoon(() => ({ stopped: harmOf(attacker) - harmOf(sheltered) }), { stopped: SHELTER.cover });
}

async function tryDialog({ fixture, attacker }: Trial): Promise<void> {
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
    callMethod(valueAt(game, "darkHeresy.testInit"), "prepareCombatRoll", data, attacker);
  const { root } = await dialogFrom(fixture, ["renderDialog", "renderDialogV2"], openDialog);
  expect(
    { "#modifier": valueAt(root.querySelector("#modifier"), "value") },
    { "#modifier": String(SHELTER.concealment) },
  );
}

export async function tryDarkHeresy(trial: Trial): Promise<void> {
  await tryTest(trial);
  await tryDamage(trial);
  await tryDialog(trial);
}
