// Each game system's own attack on a token in works is held against a volley of one attack with the same dice.
import { expect, test } from "vitest";
import { send } from "../../steps/api.js";
import { changeSheet, sheetValue } from "../../steps/blasts.js";
import { put } from "../../steps/documents.js";
import { expectNoWarnings, press, textOf, type } from "../../steps/interface.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { promptOf, useWeapon } from "../../steps/systems.js";
import { placeWork, plan } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const lastCardText = (gm) => textOf(gm.page.locator("#chat .chat-message").last());

/** The d100 doubles leave it to the user to add the standard attack and the range, as their systems' dialogs do. */
const typeModifier = (label, modifier) => async (prompt) => {
  const field = prompt.getByLabel(label, { exact: true });
  await type(field, String(modifier + Number(await field.inputValue())));
};

const DARK_HERESY = {
  ...{ attacker: "Raider 1", target: "Sergeant", weapon: "Lasgun", prompt: "Lasgun", button: "Roll" },
  prepare: typeModifier("Modifier", 10 + 10),
  dice: [[1], [45], [46], [100]],
  isHit: (text) => text.includes("Success"),
};

/** The dice lie on both sides of what hits. The last figure is the goal that cover makes of each system's own. */
const SYSTEMS = {
  "dark-heresy": { ...DARK_HERESY, goal: 45 },
  "only-war": { ...DARK_HERESY, goal: 45 },
  "wh40k-rpg": {
    ...{ attacker: "Raider 1", target: "Sergeant", weapon: "Lasgun", prompt: "Attack", button: "Roll", goal: 35 },
    prepare: typeModifier("Custom modifier", 10),
    dice: [[35], [36]],
    isHit: (text, [die]) => die <= Number(/against (\d+)/.exec(text)[1]),
  },
  lancer: {
    ...{ attacker: "Assault 1", target: "Anvil", weapon: "Rifle", prompt: "Attack", button: "Roll", goal: 10 },
    dice: [
      [13, 4, 1],
      [13, 1, 5],
      [9, 1, 1],
    ],
    isHit: (text) => Number(/Anvil: (\d+)/.exec(text)[1]) >= 10,
  },
  dnd5e: {
    ...{ attacker: "Goblin 1", target: "Brakka", weapon: "Longbow", prompt: "Attack Roll", button: "Normal", goal: 17 },
    dice: [[12], [13]],
    isHit: (text) => text.includes(", hit"),
  },
  pf2e: {
    ...{ attacker: "Kobold 1", target: "Harsk", weapon: "Shortbow", prompt: "Check", button: "Roll", goal: 20 },
    dice: [[12], [13]],
    isHit: (text) => text.includes("success"),
  },
};

async function digIn(system, { attacker, target }) {
  const [table, gm] = await tableFor({ system }, "gm");
  await placeWork(gm, plan("foxhole", { concealment: true }), { i: 8, j: 8 });
  await put(gm, { [target]: { i: 8, j: 8 }, [attacker]: { i: 8, j: 14 } });

  async function fire(dice) {
    await gm.rolls(...dice);
    const id = await send(gm, "volley", { attackers: [idFor(attacker)], targets: [idFor(target)] });
    const [shot] = entriesOf(flagsOf(table.scene()).journal).find((entry) => entry.id === id).targets[0].shots;
    return { id, ...shot };
  }
  return { table, gm, fire };
}

test.each(Object.keys(SYSTEMS))("in %s a volley hits when the system's own attack does", async (system) => {
  const { attacker, target, weapon, prompt, button, prepare, dice, isHit, goal } = SYSTEMS[system];
  const { table, gm, fire } = await digIn(system, SYSTEMS[system]);
  await gm.target(target);
  const [own, volleys] = [[], []];
  for (const faces of dice) {
    await useWeapon(gm, attacker, weapon);
    await prepare?.(promptOf(gm, prompt));
    await gm.rolls(...faces);
    await press(promptOf(gm, prompt), new RegExp(`^${button}$`));
    await table.settle();
    own.push([isHit(await lastCardText(gm), faces), goal]);

    const shot = await fire(faces);
    volleys.push([shot.outcome !== "miss", shot.goal]);
    await send(gm, "undoVolley", { volley: shot.id });
  }
  expect(volleys).toEqual(own);
  expect(new Set(own.map(([hit]) => hit)).size).toBe(2);
  await expectNoWarnings(gm);
});

test.each([
  ["dark-heresy", "a hit to the head", [10, 9], "wounds.value", 12 - 4 - 4],
  ["wh40k-rpg", "a hit to the head", [10, 9], "wounds.value", 12 - (12 - 4 - 2)],
  ["lancer", "an NPC's roll of 20", [20, 1, 1], "hp.value", 10 - 4],
  ["dnd5e", "a critical hit", [20, 3, 4], "attributes.hp.value", 12 - (3 + 4 + 2)],
  ["pf2e", "a critical hit", [20, 3], "attributes.hp.value", 20 - 2 * (3 + 1)],
])("in %s %s goes on the sheet", async (system, _, dice, path, value) => {
  const { gm, fire } = await digIn(system, SYSTEMS[system]);
  await send(gm, "applyDamage", { source: (await fire(dice)).id });
  expect(await sheetValue(gm, SYSTEMS[system].target, path)).toBe(value);
});

test("in pf2e each type of a Strike's damage meets its own resistance", async () => {
  const { gm, fire } = await digIn("pf2e", SYSTEMS.pf2e);
  await changeSheet(gm, "Harsk", { "system.attributes.resistances": [{ type: "fire", value: 9 }] });
  await gm.evaluate(async () => {
    const bow = game.actors.getName("Kobold").items.getName("Shortbow");
    await bow.update({ "system.damageRolls.flame": { damage: "1d4", damageType: "fire" } });
  });
  await send(gm, "applyDamage", { source: (await fire([13, 5, 4])).id });
  expect(await sheetValue(gm, "Harsk", "attributes.hp.value")).toBe(20 - 6);
});

test("in dnd5e an archer next to a target draws the sword, and one with only a dagger throws it", async () => {
  const { gm, fire } = await digIn("dnd5e", SYSTEMS.dnd5e);
  await put(gm, { "Goblin 1": { i: 8, j: 9 } });
  expect(await fire([2])).toMatchObject({ weapon: "Sword", goal: 15 });
  await put(gm, { "Goblin 1": { i: 8, j: 14 } });
  await gm.evaluate(async () => void (await game.actors.getName("Goblin").items.getName("Longbow").delete()));
  expect(await fire([19, 2])).toMatchObject({ weapon: "Dagger", outcome: "miss", roll: { formula: "2d20kl1 + 4" } });
});
