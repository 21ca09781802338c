import { ensureStandInData } from "../../commands/stand-in.js";
import { buildFlagData, readFlag } from "../../foundry/flags.js";
import { toD20Bonus } from "../../rules/dice/d20.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { readCardTargets } from "../../systems/dnd5e/cards.js";
import { COVER_BONUS, toCoverGrade } from "../../systems/dnd5e/grades.js";
import { isVersion6 } from "../../systems/dnd5e/sheet.js";
import { callMethod, hasMethod, readPath, requireHtmlElement } from "../../systems/untyped.js";
import { expect, requireValue, skipCheck } from "../expect.js";
import { addToken, waitForPlaceable } from "../pieces.js";
import { createApplyTrial, testBlastSave, TRIAL_HEALTH } from "./blasts.js";
import { addAreaOn, addItem, type Trial, TRIAL_SHELTER, type Trials } from "./trial.js";
import { createVolleyTrial, createWeaponTrial } from "./weapons.js";

const BONUS = COVER_BONUS[toCoverGrade(TRIAL_SHELTER)];
const NO_PROMPT = { configure: false };

async function testSkillRoll({ fixture, attacker }: Trial): Promise<void> {
  const skillRolls = fixture.recordHookCalls("dnd5e.rollSkill" as Hooks.HookName) as unknown[][];
  const skill = {
    id: "athletics",
    label: "",
    total: requireValue("system.skills.ath.total", dnd5eAdapter.skillTotal?.(attacker, "athletics")),
  };
  const request = { actor: attacker, skill, modifier: 60, dc: 17, advantage: true, disadvantage: false, title: "" };
  const check = await dnd5eAdapter.rollAtOnce?.({ ...request, quiet: true });
  const roll = readPath(skillRolls, "0.0.0");
  expect(
    {
      "total - d20": Number(readPath(check, "total")) - Number(readPath(roll, "d20.total")),
      target: readPath(roll, "options.target"),
      hasAdvantage: readPath(roll, "hasAdvantage"),
    },
    { "total - d20": skill.total + toD20Bonus(request.modifier), target: request.dc, hasAdvantage: true },
  );
}

/** Gives the attacker a bow and returns its attack activity, which the system adds to every new weapon. */
async function createBowAttack(attacker: Actor): Promise<unknown> {
  const weapon = await addItem(attacker, "weapon", { type: { value: "simpleR" } });
  return requireValue("system.activities", readPath(weapon, "system.activities.contents.0"));
}

/** Shoots at the target, and returns the roll with its card. */
async function shoot({
  fixture,
  attacker,
}: Trial): Promise<{ roll: unknown; message: ChatMessage; card: HTMLElement }> {
  const posted = fixture.recordHookCalls("createChatMessage");
  const rolls = await callMethod(await createBowAttack(attacker), "rollAttack", {}, NO_PROMPT, {});
  // Another module may forbid the roll, which is no fault of the system.
  if (!rolls) skipCheck("needsClick");
  const message = requireValue("ChatMessage", posted.find(([card]) => card.speaker.actor === attacker.id)?.[0]);
  return { roll: readPath(rolls, "0"), message, card: requireHtmlElement(await callMethod(message, "renderHTML")) };
}

async function testAttack(trial: Trial): Promise<void> {
  const ac = Number(readPath(trial.target.actor, "system.attributes.ac.value")) + BONUS;
  const { roll, message } = await shoot(trial);
  expect(
    { "options.target": readPath(roll, "options.target"), "targets[0].ac": readPath(readCardTargets(message), "0.ac") },
    { "options.target": ac, "targets[0].ac": ac },
  );
}

/** Shoots for a trial that only needs the card, and is skipped if the attack itself is at fault. */
const shootForCard = (trial: Trial): ReturnType<typeof shoot> => shoot(trial).catch(() => skipCheck("needsClick"));

async function testCoverNote(trial: Trial): Promise<void> {
  const { message, card } = await shootForCard(trial);
  if (!readFlag(message, "coverNotes")) skipCheck("needsClick");
  const note = card.querySelector(".dig-in-why")?.textContent;
  expect({ "dnd5e.renderChatMessage": note?.includes(trial.target.name) }, { "dnd5e.renderChatMessage": true });
}

/**
 * Rolls two Dexterity saves from an activity's card. The first has only the attacker as its origin, so it gets cover.
 * The second has the activity's area inside the works, so it gets none.
 */
async function testSaves(trial: Trial): Promise<void> {
  const { message, card } = await shootForCard(trial);
  const rollSaveBonus = async (): Promise<number> => {
    const config = { ability: "dex", event: { target: card } };
    const roll = readPath(
      await callMethod(trial.target.actor, "rollSavingThrow", config, NO_PROMPT, { create: false }),
      "0",
    );
    return Number(readPath(roll, "total")) - Number(readPath(roll, "d20.total"));
  };
  const fromOutside = await rollSaveBonus();
  const uuid = readPath(callMethod(message, "getAssociatedActivity"), "uuid");
  await addAreaOn(trial.target, { dnd5e: isVersion6() ? { activity: uuid } : { origin: uuid } }, isVersion6());
  expect({ "cover on a save": fromOutside - (await rollSaveBonus()) }, { "cover on a save": BONUS });
}

/**
 * Tests that an objective does not block movement. The test is left out on an older version of the system, which lets
 * any token through any other.
 */
async function testMovingThroughObjective({ target }: Trial): Promise<void> {
  if (!hasMethod(canvas.tokens, "isOccupiedGridSpaceBlocking")) return;
  const scene = requireValue("token.parent", target.parent);
  const marker = {
    ...(await ensureStandInData()),
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    ...buildFlagData({ objective: true }),
  };
  await waitForPlaceable(await addToken(scene, 6, 4, marker));
  const blocks = callMethod(
    canvas.tokens,
    "isOccupiedGridSpaceBlocking",
    { i: 4, j: 6, k: 0 },
    await waitForPlaceable(target),
  );
  expect({ "an objective blocks": blocks }, { "an objective blocks": false });
}

const RANGED_WEAPON = { type: { value: "simpleR" }, damage: { base: { number: 2, denomination: 6, types: ["fire"] } } };

export const DND5E_TRIALS: Trials = {
  roll: testSkillRoll,
  attack: testAttack,
  save: testSaves,
  movement: testMovingThroughObjective,
  coverNote: testCoverNote,
  applyDamage: createApplyTrial(
    { "system.attributes.hp": { value: TRIAL_HEALTH, max: TRIAL_HEALTH } },
    "system.attributes.hp.value",
  ),
  blastSave: testBlastSave,
  readWeapon: createWeaponTrial("weapon", RANGED_WEAPON),
  volley: createVolleyTrial({
    item: { type: "weapon", system: { ...RANGED_WEAPON, range: { value: 10, long: 30, units: "m" } } },
    expected: { reach: { metres: 30 } },
  }),
};
