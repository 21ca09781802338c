import * as v from "valibot";
import { isV14 } from "../../foundry/versions.js";
import { METRES_PER_FOOT } from "../../rules/arithmetic.js";
import { toD20Bonus } from "../../rules/dice/d20.js";
import { IDENTIFIER_PREFIX, readReroll, readSkillModifier, rollStatistic } from "../../systems/pf2e/checks.js";
import { readSystemFlag } from "../../systems/pf2e/context.js";
import { PF2E_COVER_BONUS, toPf2eCover } from "../../systems/pf2e/grades.js";
import { callMethod, Integer, readPath, requireShape } from "../../systems/untyped.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import { createApplyTrial, testBlastSave, TRIAL_HEALTH } from "./blasts.js";
import { addAreaOn, addItem, openSystemDialog, type Trial, TRIAL_SHELTER, type Trials } from "./trial.js";
import { createVolleyTrial, createWeaponTrial } from "./weapons.js";

const BONUS = PF2E_COVER_BONUS[toPf2eCover(TRIAL_SHELTER)];

const getBonusOf = (roll: unknown): number => Number(readPath(roll, "total")) - Number(readPath(roll, "dice.0.total"));

const CHECK_TERMS = { modifier: 60, dc: 17, advantage: true };

/** Rolls Athletics through the system, and returns the check's card and the sheet's modifier. */
async function rollAthletics({ fixture, attacker }: Trial): Promise<{ message: ChatMessage; total: number }> {
  const posted = fixture.recordHookCalls("createChatMessage");
  const reference = foundry.utils.randomID();
  const total = requireValue("athletics", readSkillModifier(attacker, "athletics"));
  const request = {
    ...CHECK_TERMS,
    actor: attacker,
    skill: { id: "athletics", label: "", total },
    title: attacker.name,
    reference,
  };
  await rollStatistic(request, { skipDialog: true, createMessage: true });
  const [message] =
    posted.find(([card]) => readSystemFlag(card, "context.identifier") === IDENTIFIER_PREFIX + reference) ?? [];
  return { message: requireValue("context.identifier", message), total };
}

async function testCheck(trial: Trial): Promise<void> {
  const { message, total } = await rollAthletics(trial);
  const [roll] = message.rolls;
  expect(
    { "total - d20": getBonusOf(roll), rollTwice: readPath(roll, "dice.0.number") },
    { "total - d20": total + toD20Bonus(CHECK_TERMS.modifier), rollTwice: 2 },
  );
}

/** Re-rolls a check as a Hero Point does, and expects the new card to be recognised. */
async function testReroll(trial: Trial): Promise<void> {
  const { message } = await rollAthletics(trial);
  const posted = trial.fixture.recordHookCalls("createChatMessage");
  await callMethod(readPath(game, "pf2e.Check"), "rerollFromMessage", message, {});
  const listRerollDcs = (): unknown[] => posted.flatMap(([card]) => readPath(readReroll(card), "check.dc") ?? []);
  await expectSoon(() => ({ rerollFromMessage: listRerollDcs() }), { rerollFromMessage: [CHECK_TERMS.dc] });
}

/** Early versions of 7 take a Strike's range from a trait, and later versions from a field. */
const BOW_RANGE = { range: { increment: 60, max: null }, traits: { value: ["range-increment-60"] } };

const createBow = (actor: Actor): Promise<Item> =>
  addItem(actor, "melee", { ...BOW_RANGE, damageRolls: { arrow: { damage: "1d4", damageType: "piercing" } } });

/** A Strike cannot be told to skip its prompt, so the prompt is opened and answered, which tests it too. */
async function testStrike({ fixture, attacker, target }: Trial): Promise<void> {
  await createBow(attacker);
  const posted = fixture.recordHookCalls("createChatMessage");
  const ac = Number(readPath(callMethod(target.actor, "getStatistic", "armor"), "dc.value"));
  const strike = requireValue("system.actions", readPath(attacker, "system.actions.0.variants.0"));
  // Shift reverses the user's own setting for prompts.
  const event = new PointerEvent("click", { shiftKey: !readPath(game.user, "settings.showCheckDialogs") });
  let rolled: unknown;
  const { app } = await openSystemDialog(fixture, ["renderCheckModifiersDialog"], () => {
    rolled = callMethod(strike, "roll", { target: target.object, event });
  });
  // The DC is reset, as another module may reset it while the prompt is open.
  const dc = requireShape(v.object({ value: Integer }), readPath(app, "context.dc"));
  expect({ "dc.value": dc.value }, { "dc.value": ac + BONUS });
  Object.assign(dc, { value: ac, statistic: readPath(callMethod(target.actor, "getStatistic", "armor"), "dc") });
  callMethod(app, "resolve", true);
  await rolled;
  const [message] = posted.find(([card]) => readSystemFlag(card, "context.type") === "attack-roll") ?? [];
  expect({ "context.dc.value": readSystemFlag(message, "context.dc.value") }, { "context.dc.value": ac + BONUS });
}

/**
 * Rolls two Reflex saves against an area effect. The first has only the attacker as its origin, so it gets cover. The
 * second has the effect's area inside the works, so it gets none.
 */
async function testSaves({ attacker, target }: Trial): Promise<void> {
  const item = await createBow(attacker);
  const args = { origin: attacker, item, extraRollOptions: ["area-effect"], skipDialog: true, createMessage: false };
  const rollSaveBonus = async (): Promise<number> =>
    getBonusOf(await callMethod(callMethod(target.actor, "getStatistic", "reflex"), "roll", args));
  const fromOutside = await rollSaveBonus();
  await addAreaOn(target, { [game.system.id]: { origin: { uuid: item.uuid }, areaShape: "burst" } }, isV14());
  expect({ "cover on a save": fromOutside - (await rollSaveBonus()) }, { "cover on a save": BONUS });
}

const DAMAGE_ROLLS = { blast: { damage: "2d6", damageType: "fire" } };

export const PF2E_TRIALS: Trials = {
  roll: testCheck,
  attack: testStrike,
  save: testSaves,
  reroll: testReroll,
  applyDamage: createApplyTrial(
    { "system.attributes.hp": { value: TRIAL_HEALTH, max: TRIAL_HEALTH } },
    "system.attributes.hp.value",
  ),
  blastSave: testBlastSave,
  readWeapon: createWeaponTrial("melee", { damageRolls: DAMAGE_ROLLS }),
  volley: createVolleyTrial({
    item: { type: "melee", system: { damageRolls: DAMAGE_ROLLS, bonus: { value: 7 }, ...BOW_RANGE } },
    expected: { toHit: 7, reach: { metres: 360 * METRES_PER_FOOT } },
  }),
};
