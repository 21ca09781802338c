import { expect, test } from "vitest";
import { read } from "../steps/api.js";
import { actorOf } from "../steps/documents.js";
import { cardsOf, expectNoWarnings, fromSheet, markOn, press, roll, sumIn, textOf, type } from "../steps/interface.js";
import { applyTo, cardWith, fromMenu, promptOf, raiderHits, useWeapon, woundsOf } from "../steps/systems.js";
import { finishFirst, placeSite, testsOf } from "../steps/works.js";
import { tableFor } from "./table-for.js";

const CAMOUFLAGED_FOXHOLE = { blueprint: "foxhole", addons: { concealment: true } };
const HOLE = { i: 5, j: 5 };
/** Each hits, and its reversed digits are the location. */
const [BODY, HEAD] = [5, 10];

test("an Only War squad digs with its own sheets and Fate, and holds the line from its foxhole", async () => {
  const [table, gm, bob] = await tableFor({ system: "dark-heresy" }, "gm", "bob");
  await placeSite(gm, "Foxhole", CAMOUFLAGED_FOXHOLE, HOLE);

  // Nothing is typed, and the system's Fate re-roll replaces the failed test.
  const window = await fromSheet(bob, "Gunner");
  await expect.poll(() => sumIn(window)).toBe("Athletics 52 Target 52");
  expect(await window.getByLabel("Skill total").count()).toBe(0);
  await bob.rolls(90);
  await press(window, "Roll with the game system's prompt");
  await expect.poll(() => testsOf(gm)).toMatchObject([{ name: "Gunner", roll: 90, target: 52, dos: 0 }]);
  await bob.rolls(39);
  await fromMenu(bob, cardWith(bob, "Failure (90)"), "Spend Fate to re-roll");
  await expect.poll(() => testsOf(gm)).toMatchObject([{ roll: 39, target: 52, dos: 3 }]);

  // A stated bonus outlasts the next re-roll.
  await type(window.locator("[name=bonus]"), "1");
  await expect.poll(() => testsOf(gm)).toMatchObject([{ dos: 4 }]);
  await bob.rolls(25);
  await fromMenu(bob, cardWith(bob, "Success (39)"), "Spend Fate to re-roll");
  await expect.poll(() => testsOf(gm)).toMatchObject([{ roll: 25, bonus: 1, dos: 5 }]);
  expect(actorOf(table, "Gunner").system.fate.value).toBe(0);
  await bob.screenshot("dark-heresy-dig");
  await bob.closeWindow(window);
  await finishFirst(bob);
  await bob.moveToken("Gunner", HOLE);

  // Concealment is in the attack once, beside whatever else is typed.
  await gm.target("Gunner");
  await useWeapon(gm, "Raider 1", "Lasgun");
  const attack = promptOf(gm, "Lasgun");
  expect(await attack.getByLabel("Concealment").inputValue()).toBe("-10");
  expect(await textOf(attack.locator(".dig-in"))).toBe("Concealment Foxhole, standing");
  await attack.getByLabel("Modifier").click();
  await gm.page.keyboard.type("-20");
  await gm.screenshot("dark-heresy-attack");
  await gm.rolls(99);
  await roll(attack);
  await cardWith(bob, "Lasgun (5)").waitFor();

  // A shot to the body meets the cover and wears it.
  const shot = await raiderHits(gm, "Lasgun", BODY);
  await applyTo(gm, "Gunner", shot);
  await expect
    .poll(() => textOf(cardsOf(bob, "note")))
    .toMatch(/The cover stopped 8 damage\..*5 damage gets through.*worn down by 1/);
  expect([woundsOf(table, "Gunner"), await markOn(bob, "Gunner")]).toEqual([0, expect.stringContaining("Cover 7")]);
  await gm.screenshot("dark-heresy-damage");

  // Whoever applies it can leave cover out; the head and a knife meet none.
  await shot.getByLabel("Meets the cover").uncheck();
  await applyTo(gm, "Gunner", shot);
  await expect.poll(() => woundsOf(table, "Gunner")).toBe(5);
  await applyTo(gm, "Gunner", await raiderHits(gm, "Lasgun", HEAD));
  await expect.poll(() => woundsOf(table, "Gunner")).toBe(10);
  await applyTo(gm, "Gunner", await raiderHits(gm, "Knife", BODY));
  await expect.poll(() => woundsOf(table, "Gunner")).toBe(15);
  expect((await read(gm, "worksOf"))[0].wear).toEqual([1]);
  await expectNoWarnings(gm, bob);
});
