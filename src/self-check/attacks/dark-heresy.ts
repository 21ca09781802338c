import { sum } from "../../rules/arithmetic.js";
import { darkHeresyAdapter } from "../../systems/dark-heresy/adapter.js";
import { callMethod, valueAt } from "../../systems/untyped.js";
import { expect, expectSoon, need } from "../expect.js";
import { dialogFrom, SHELTER, type Trial } from "./trial.js";

const HIT = { amount: "30", penetration: "0", location: "ARMOUR.BODY", type: "impact", righteousFury: "" };

const harmOf = (actor: Actor): number =>
  sum(["value", "critical"].map((kind) => Number(valueAt(actor, `system.wounds.${kind}`))));

async function tryTest({ bench, attacker }: Trial): Promise<void> {
  const cards = bench.hear("createChatMessage");
  const reference = foundry.utils.randomID();
  const skill = { id: "athletics", label: attacker.name, total: 40 };
  const check = await darkHeresyAdapter.roll?.({
    actor: attacker,
    skill,
    modifier: 0,
    title: attacker.name,
    reference,
  });
  const isCarded = (): boolean =>
    cards.some(([card]) => valueAt(card, "flags.dark-heresy.rollData.digInReference") === reference);
  await expectSoon(() => ({ target: valueAt(check, "target"), rollData: isCarded() }), { target: 40, rollData: true });
}

/** Damage that comes from no card is asked about. */
async function tryDamage({ attacker, target }: Trial): Promise<void> {
  const sheltered = need("token.actor", target.actor);
  const yes = (): HTMLElement | null => document.querySelector(".application:has(p.dig-in) [data-action=cover]");
  await callMethod(attacker, "applyDamage", [HIT]);
  const applied = callMethod(sheltered, "applyDamage", [HIT]);
  await expectSoon(() => ({ "applyDamage is wrapped": !!yes() }), { "applyDamage is wrapped": true });
  yes()?.click();
  await applied;
  await expectSoon(() => ({ stopped: harmOf(attacker) - harmOf(sheltered) }), { stopped: SHELTER.cover });
}

async function tryDialog({ bench, attacker }: Trial): Promise<void> {
  const weapon = { isMelee: false, isRange: true, clip: { value: 1, max: 1 }, rateOfFire: {}, traits: {} };
  const data = {
    name: attacker.name,
    ownerId: attacker.id,
    target: { base: 40, modifier: 0 },
    weapon,
    attackType: {},
    flags: { isAttack: true },
  };
  const open = (): unknown => callMethod(valueAt(game, "darkHeresy.testInit"), "prepareCombatRoll", data, attacker);
  const { root } = await dialogFrom(bench, ["renderDialog", "renderDialogV2"], open);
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
