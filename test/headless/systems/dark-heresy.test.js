import { expect, test } from "vitest";
import { send, spotAt } from "../../steps/api.js";
import { changeActor, put } from "../../steps/documents.js";
import {
  cardsOf,
  choose,
  expectNoWarnings,
  fromSheet,
  hudAction,
  markOn,
  press,
  roll,
  sumIn,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { applyTo, cardWith, fromMenu, promptOf, raiderHits, useWeapon, woundsOf } from "../../steps/systems.js";
import { finishFirst, placeSite, placeWork, testsOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const STEPPED_TRENCH = { blueprint: "trench", addons: { concealment: true, "firing-step": true } };
const CAMOUFLAGED_FOXHOLE = { blueprint: "foxhole", addons: { concealment: true } };
const HOLE = { i: 5, j: 5 };
/** Each hits, and its reversed digits are the location. */
const [BODY, HEAD] = [5, 10];

test("Leap Up makes ducking free, and a ducked soldier who shoots is warned", async () => {
  const [, gm, alice] = await tableFor({ system: "dark-heresy" }, "gm", "alice");
  await placeSite(gm, "Trench", STEPPED_TRENCH, HOLE, { finished: true });
  await put(gm, { Sergeant: HOLE, Gunner: { i: 5, j: 6 } });
  await hudAction(gm, "Gunner", "Duck (half action)");
  await hudAction(alice, "Sergeant", "Duck (free with Leap Up)");
  await alice.target("Raider 1");
  await useWeapon(alice, "Sergeant", "Knife");
  await press(promptOf(alice, "Knife"), "Cancel");
  await expectNoWarnings(alice);
  await useWeapon(alice, "Sergeant", "Lasgun");
  await press(promptOf(alice, "Lasgun"), "Cancel");
  await hudAction(alice, "Sergeant", "Stand up (free with Leap Up)");
  await useWeapon(alice, "Sergeant", "Lasgun");
  expect(await alice.notifications("warn")).toEqual([expect.stringContaining("Sergeant is ducked")]);

  // Ducked, even the head is behind cover 16.
  await gm.target("Gunner");
  await applyTo(gm, "Gunner", await raiderHits(gm, "Lasgun", HEAD));
  await expect.poll(() => textOf(cardsOf(alice, "note"))).toContain("The cover stopped 13 damage.");

  // The attacker is whoever's sheet is pressed, and not the ducked comrade in the same trench who is still selected.
  const sheet = await gm.openSheet("Raider 1");
  await gm.select("Gunner");
  await gm.target("Sergeant");
  await press(sheet, "Lasgun");
  expect(await promptOf(gm, "Lasgun").getByLabel("Concealment").inputValue()).toBe("-10");
  await expectNoWarnings(gm);
});

test("a sitrep is contested with the sheets' skills, and counts acolytes as PCs", async () => {
  const [, gm, alice] = await tableFor({ system: "dark-heresy" }, "gm", "alice");
  await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, HOLE) });
  await gm.control("dig-in-sitrep").click();
  expect(await windowOf(gm, "setup").getByLabel("Number of PCs").inputValue()).toBe("4");
  await press(windowOf(gm, "setup"), "Begin the fight");
  await put(gm, { Sergeant: { i: 5, j: 6 }, "Raider 1": { i: 6, j: 6 } });
  await hudAction(gm, "Raider 1", "Interact with Relay");
  const own = windowOf(alice, "rolls");
  await choose(own.getByLabel("Test"), "Scholastic Lore");
  await expect.poll(() => sumIn(own)).toBe("Scholastic Lore (Tactica Imperialis) 40 Target 40");
  await alice.rolls(39);
  await roll(own);
  await own.waitFor({ state: "detached" });
  await gm.table.settle();
  await gm.rolls(29);
  await roll(windowOf(gm, "rolls"));
  // By tens digits each has 2 DoS, and a tie goes to the one who Interacts.
  await expect.poll(() => markOn(alice, "Relay")).toBe("Lost");
  await expectNoWarnings(gm, alice);
});

test("the DroiD16 fork has its button on a V2 sheet, and cover in its attack and damage", async () => {
  const [table, gm] = await tableFor({ system: "dark-heresy", variant: "droid", generation: 14 }, "gm");
  await placeSite(gm, "Site", CAMOUFLAGED_FOXHOLE, { i: 8, j: 8 });
  await placeSite(gm, "Foxhole", CAMOUFLAGED_FOXHOLE, HOLE, { finished: true });
  await put(gm, { Gunner: HOLE });
  const window = await fromSheet(gm, "Medic");
  await expect.poll(() => sumIn(window)).toBe("Athletics 15 Target 15");
  await gm.closeWindow(window);
  await gm.target("Gunner");
  await applyTo(gm, "Gunner", await raiderHits(gm, "Lasgun", BODY));
  await cardWith(gm, "Lasgun (25)").waitFor();
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("The cover stopped 8 damage.");
  expect(woundsOf(table, "Gunner")).toBe(0);
  await useWeapon(gm, "Raider 1", "Flamer");
  await expectNoWarnings(gm);
});

test("in Apex Heresy the target shown is the one rolled against, and automatic damage asks about cover", async () => {
  const [table, gm] = await tableFor({ system: "dark-heresy", variant: "apex", generation: 14 }, "gm");
  await placeSite(gm, "Foxhole", CAMOUFLAGED_FOXHOLE, HOLE);
  await changeActor(gm, "Gunner", { "system.fatigue.value": 1 });
  const window = await fromSheet(gm, "Gunner");
  await expect.poll(() => sumIn(window)).toBe("Athletics 52 Conditions −10 Target 42");
  await gm.rolls(30, 31);
  await roll(window);
  await expect.poll(() => testsOf(gm)).toHaveLength(1);
  await press(window, "Roll with the game system's prompt");
  await expect.poll(() => testsOf(gm)).toHaveLength(2);
  await type(window.getByLabel("Rolled by hand"), "32");
  await roll(window);
  await expect.poll(() => testsOf(gm)).toMatchObject([30, 31, 32].map((die) => ({ roll: die, target: 42 })));
  await gm.closeWindow(window);
  await finishFirst(gm);
  await put(gm, { Gunner: HOLE });

  await gm.target("Gunner");
  await raiderHits(gm, "Lasgun", BODY);
  await gm.page.getByRole("button", { name: "Apply cover" }).click();
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("The cover stopped 8 damage.");
  await raiderHits(gm, "Lasgun", BODY);
  await gm.page.getByRole("button", { name: "Leave cover out" }).click();
  await expect.poll(() => woundsOf(table, "Gunner")).toBe(5);
  await expectNoWarnings(gm);
});

test("a damage card tells a player nothing of hidden works, and offers cover once there are any to see", async () => {
  const [, gm, alice] = await tableFor({ system: "dark-heresy" }, "gm", "alice");
  const work = await placeSite(gm, "Nest", CAMOUFLAGED_FOXHOLE, HOLE, { side: "npc", hidden: true, finished: true });
  await raiderHits(gm, "Lasgun", BODY);
  const boxes = (client) => client.page.getByLabel("Meets the cover").count();
  expect([await boxes(gm), await boxes(alice)]).toEqual([1, 0]);
  await send(gm, "editWork", { work, switches: { hidden: false } });
  expect([await boxes(gm), await boxes(alice)]).toEqual([1, 1]);
});

test("hits on two who are selected at once meet the works one after the other", async () => {
  const [table, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await placeWork(gm, { blueprint: "foxhole", addons: { ablative: true, "extra-capacity": true } }, HOLE);
  await put(gm, { Gunner: HOLE, Sergeant: { ...HOLE, j: 6 } });
  const card = await raiderHits(gm, "Lasgun", BODY);
  await gm.evaluate(() => {
    const [total, penetration] = ["total", "penetration"].map((name) => document.querySelector(`.damage-${name}`));
    total.textContent = "19";
    penetration.textContent = "12";
    foundry.applications.api.DialogV2.wait = async () => "cover";
  });
  await gm.select("Gunner", "Sergeant");
  await fromMenu(gm, card, "Apply Damage");
  expect(["Gunner", "Sergeant"].map((name) => woundsOf(table, name)).sort()).toEqual([0, 15]);
});

test("one of a mob who shoots along the trench meets no cover, whoever is selected as the damage is rolled", async () => {
  const [table, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await placeWork(gm, { blueprint: "trench" }, HOLE);
  await put(gm, { Gunner: HOLE, "Raider 2": { ...HOLE, j: 7 } });
  async function shoot(attacker) {
    await useWeapon(gm, attacker, "Lasgun");
    await gm.select("Gunner");
    await gm.rolls(BODY, 10);
    await roll(promptOf(gm, "Lasgun"));
    await press(cardWith(gm, "Lasgun ("), "Roll damage");
    await applyTo(gm, "Gunner", cardWith(gm, "ARMOUR"));
    return woundsOf(table, "Gunner");
  }
  expect([await shoot("Raider 2"), await shoot("Raider 1")]).toEqual([5, 5]);
});
