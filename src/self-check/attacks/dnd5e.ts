import { ensureStandInData } from "../../commands/stand-in.js";
import { buildFlagData } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { toD20Bonus } from "../../rules/dice/d20.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { COVER_BONUS, toCoverGrade } from "../../systems/dnd5e/grades.js";
import { callMethod, hasMethod, readPath, requireHtmlElement } from "../../systems/untyped.js";
import { expect, requireValue, skipCheck } from "../expect.js";
import { addToken, waitForPlaceable } from "../pieces.js";
import { type AttackTrial, TRIAL_SHELTER } from "./trial.js";

const BONUS = COVER_BONUS[toCoverGrade(TRIAL_SHELTER)];
const NO_PROMPT = { configure: false };

async function testSkillRoll({ fixture, attacker }: AttackTrial): Promise<void> {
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
  const data: object[] = [{ name: attacker.name, type: "weapon", system: { type: { value: "simpleR" } } }];
  const [weapon] = await attacker.createEmbeddedDocuments("Item", data as Item.CreateData[]);
  return requireValue("system.activities", readPath(weapon, "system.activities.contents.0"));
}

async function testAttack({ fixture, target }: AttackTrial, activity: unknown): Promise<HTMLElement> {
  const posted = fixture.recordHookCalls("createChatMessage");
  const ac = Number(readPath(target.actor, "system.attributes.ac.value")) + BONUS;
  const rolls = await callMethod(activity, "rollAttack", {}, NO_PROMPT, {});
  // Another module may forbid the roll, which is no fault of the system.
  if (!rolls) skipCheck("needsClick");
  const message = requireValue("ChatMessage", posted.find(([card]) => readPath(card, "flags.dnd5e.targets"))?.[0]);
  fixture.addCleanup(() => game.messages.get(idOf(message))?.delete());
  const card = requireHtmlElement(await callMethod(message, "renderHTML"));
  expect(
    {
      "options.target": readPath(rolls, "0.options.target"),
      "targets[0].ac": readPath(message, "flags.dnd5e.targets.0.ac"),
      "dnd5e.renderChatMessage": !!card.querySelector(".dig-in-why"),
    },
    { "options.target": ac, "targets[0].ac": ac, "dnd5e.renderChatMessage": true },
  );
  return card;
}

/**
 * Rolls two Dexterity saves from the activity's card. The first has only the attacker as its origin, so it gets cover.
 * The second has the activity's template inside the works, so it gets none.
 */
async function testSaves({ target }: AttackTrial, activity: unknown, card: HTMLElement): Promise<void> {
  const rollSaveBonus = async (): Promise<number> => {
    const config = { ability: "dex", event: { target: card } };
    const roll = readPath(await callMethod(target.actor, "rollSavingThrow", config, NO_PROMPT, { create: false }), "0");
    return Number(readPath(roll, "total")) - Number(readPath(roll, "d20.total"));
  };
  const fromOutside = await rollSaveBonus();
  const scene = requireValue("token.parent", target.parent);
  const { size } = scene.grid;
  const flags = { dnd5e: { origin: readPath(activity, "uuid") } };
  const template = { t: "circle", x: target.x + size / 2, y: target.y + size / 2, distance: 5, flags };
  await callMethod(scene, "createEmbeddedDocuments", "MeasuredTemplate", [template]);
  expect({ "cover on a save": fromOutside - (await rollSaveBonus()) }, { "cover on a save": BONUS });
}

/**
 * Tests that an objective does not block movement. The test is left out on an older version of the system, which lets
 * any token through any other.
 */
async function testMovingThroughObjective({ target }: AttackTrial): Promise<void> {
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

export async function runDnd5eTrial(trial: AttackTrial): Promise<void> {
  await testSkillRoll(trial);
  const activity = await createBowAttack(trial.attacker);
  await testSaves(trial, activity, await testAttack(trial, activity));
  await testMovingThroughObjective(trial);
}
