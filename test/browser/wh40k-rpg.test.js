import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { changeActor, put } from "../steps/documents.js";
import { expectNoWarnings, fromSheet, hudAction, press, roll, sumIn, textOf } from "../steps/interface.js";
import { cardWith, promptOf, useWeapon } from "../steps/systems.js";
import { placeSite, testsOf } from "../steps/works.js";
import { tableFor } from "./table-for.js";

const HOLE = { i: 5, j: 5 };
const STEPPED_TRENCH = { blueprint: "trench", addons: { concealment: true, "firing-step": true } };

test("in wh40k-rpg the sheet gives the totals, the dice are ours, and cover is never counted twice", async () => {
  const [, gm, alice] = await tableFor({ system: "wh40k-rpg", generation: 14 }, "gm", "alice");
  const work = await placeSite(gm, "Trench", STEPPED_TRENCH, HOLE);
  await changeActor(gm, "Sergeant", { "system.fatigue.testModifier": -10 });
  const window = await fromSheet(alice, "Sergeant");
  await expect.poll(() => sumIn(window)).toBe("Athletics 40 Conditions −10 Target 30");
  expect(await window.getByRole("button", { name: "Roll with the game system's prompt" }).count()).toBe(0);
  await alice.rolls(29);
  await roll(window);
  await expect.poll(() => testsOf(gm)).toMatchObject([{ roll: 29, target: 30, dos: 2 }]);
  await alice.closeWindow(window);
  await send(gm, "finishWork", { work, outright: true });
  await put(gm, { Sergeant: HOLE });

  await gm.target("Sergeant");
  await useWeapon(gm, "Raider 1", "Lasgun");
  const attack = promptOf(gm, "Attack");
  const modifier = () => attack.getByLabel("Custom modifier").inputValue();
  await expect.poll(modifier).toBe("-10");
  await attack.getByLabel("Heavy Cover").click();
  await expect.poll(() => attack.getByLabel("Heavy Cover").isChecked()).toBe(false);
  expect(await textOf(attack.locator(".dig-in"))).toMatch(/custom modifier: −10\. The target has cover 12/);
  await gm.screenshot("wh40k-rpg-attack");
  await roll(attack);
  await cardWith(alice, "Lasgun against 25, cover 0").waitFor();

  // Against someone in the open the system's own cover is left alone.
  await useWeapon(gm, "Raider 1", "Lasgun");
  await gm.target("Medic");
  await press(attack, "Use target");
  await expect.poll(modifier).toBe("0");
  await attack.getByLabel("Heavy Cover").check();
  await roll(attack);
  await cardWith(alice, "Lasgun against 35, cover 8").waitFor();

  await hudAction(alice, "Sergeant", "Duck (free with Leap Up)");
  await useWeapon(alice, "Sergeant", "Lasgun");
  await expect.poll(() => alice.notifications("warn")).toEqual([expect.stringContaining("Sergeant is ducked")]);
  await expectNoWarnings(gm);
});
