import { withStandIn } from "../../commands/stand-in.js";
import { flagged } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { d20Bonus } from "../../rules/dice/d20.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { COVER_BONUS, gradeOf } from "../../systems/dnd5e/grades.js";
import { callMethod, isMethod, needElement, valueAt } from "../../systems/untyped.js";
import { expect, need, skip } from "../expect.js";
import { addToken, placeableOf } from "../pieces.js";
import { SHELTER, type Trial } from "./trial.js";

const BONUS = COVER_BONUS[gradeOf(SHELTER)];
const AT_ONCE = { configure: false };

async function trySkill({ fixture, attacker }: Trial): Promise<void> {
  const skillRolls = fixture.hear("dnd5e.rollSkill" as Hooks.HookName) as unknown[][];
  const skill = {
    id: "athletics",
    label: "",
    total: need("system.skills.ath.total", dnd5eAdapter.skillTotal?.(attacker, "athletics")),
  };
  const request = { actor: attacker, skill, modifier: 60, dc: 17, advantage: true, disadvantage: false, title: "" };
  const check = await dnd5eAdapter.rollAtOnce?.({ ...request, quiet: true });
  const roll = valueAt(skillRolls, "0.0.0");
  expect(
    {
      "total - d20": Number(valueAt(check, "total")) - Number(valueAt(roll, "d20.total")),
      target: valueAt(roll, "options.target"),
      hasAdvantage: valueAt(roll, "hasAdvantage"),
    },
    { "total - d20": skill.total + d20Bonus(request.modifier), target: request.dc, hasAdvantage: true },
  );
}

/** Gives the attacker a bow and returns its attack activity, which the system adds to every new weapon. */
async function bowOf(attacker: Actor): Promise<unknown> {
  const data: object[] = [{ name: attacker.name, type: "weapon", system: { type: { value: "simpleR" } } }];
  const [weapon] = await attacker.createEmbeddedDocuments("Item", data as Item.CreateData[]);
  return need("system.activities", valueAt(weapon, "system.activities.contents.0"));
}

async function tryAttack({ fixture, target }: Trial, activity: unknown): Promise<HTMLElement> {
  const posted = fixture.hear("createChatMessage");
  const ac = Number(valueAt(target.actor, "system.attributes.ac.value")) + BONUS;
  const rolls = await callMethod(activity, "rollAttack", {}, AT_ONCE, {});
  // Another module may forbid the roll, which is no fault of the system.
  if (!rolls) skip("needsClick");
  const message = need("ChatMessage", posted.find(([card]) => valueAt(card, "flags.dnd5e.targets"))?.[0]);
  fixture.afterwards(() => game.messages.get(idOf(message))?.delete());
  const card = needElement(await callMethod(message, "renderHTML"));
  expect(
    {
      "options.target": valueAt(rolls, "0.options.target"),
      "targets[0].ac": valueAt(message, "flags.dnd5e.targets.0.ac"),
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
async function trySaves({ target }: Trial, activity: unknown, card: HTMLElement): Promise<void> {
  const rollSaveBonus = async (): Promise<number> => {
    const config = { ability: "dex", event: { target: card } };
    const roll = valueAt(await callMethod(target.actor, "rollSavingThrow", config, AT_ONCE, { create: false }), "0");
    return Number(valueAt(roll, "total")) - Number(valueAt(roll, "d20.total"));
  };
  const fromOutside = await rollSaveBonus();
  const scene = need("token.parent", target.parent);
  const { size } = scene.grid;
  const flags = { dnd5e: { origin: valueAt(activity, "uuid") } };
  const template = { t: "circle", x: target.x + size / 2, y: target.y + size / 2, distance: 5, flags };
  await callMethod(scene, "createEmbeddedDocuments", "MeasuredTemplate", [template]);
  expect({ "cover on a save": fromOutside - (await rollSaveBonus()) }, { "cover on a save": BONUS });
}

/**
 * Tests that an objective does not block movement. The test is left out on an older version of the system, which lets
 * any token through any other.
 */
async function tryPassing({ target }: Trial): Promise<void> {
  if (!isMethod(canvas.tokens, "isOccupiedGridSpaceBlocking")) return;
  const scene = need("token.parent", target.parent);
  const marker = {
    ...(await withStandIn()),
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    ...flagged({ objective: true }),
  };
  await placeableOf(await addToken(scene, 6, 4, marker));
  const blocks = callMethod(
    canvas.tokens,
    "isOccupiedGridSpaceBlocking",
    { i: 4, j: 6, k: 0 },
    await placeableOf(target),
  );
  expect({ "an objective blocks": blocks }, { "an objective blocks": false });
}

export async function tryDnd5e(trial: Trial): Promise<void> {
  await trySkill(trial);
  const activity = await bowOf(trial.attacker);
  await trySaves(trial, activity, await tryAttack(trial, activity));
  await tryPassing(trial);
}
