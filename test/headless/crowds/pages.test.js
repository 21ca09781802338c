// The pages and cards of waves and volleys, worked as a GM and a player would.
import { expect, test } from "vitest";
import { onScene, read, send } from "../../steps/api.js";
import { aimWeapon, lastBlastCard, sheetValue } from "../../steps/blasts.js";
import { ENEMY, lastVolleyCard, readVolleyCard } from "../../steps/crowds.js";
import { put, toggleStatus } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  choose,
  expectNoWarnings,
  goTo,
  lastWarning,
  mainWindowOf,
  openTool,
  press,
  recordGestures,
  roll,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { PALISADE } from "../../steps/siege.js";
import { boardOf, chooseSitrep, fight, scoreOf } from "../../steps/sitrep.js";
import { FOXHOLE, placeWork, plan, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const LINE = { Sergeant: { i: 7, j: 5 }, Gunner: { i: 7, j: 6 }, Medic: { i: 7, j: 7 }, Sapper: { i: 7, j: 8 } };

async function openEnemyPage(gm, name) {
  await openTool(gm, "enemy");
  await goTo(gm, "Enemy", name);
  return windowOf(gm, name.toLowerCase());
}

async function holdTheLine(options) {
  const [table, gm, alice] = await tableFor({ system: "dark-heresy", ...options }, "gm", "alice");
  await placeWork(gm, plan("trench", { concealment: true }), LINE.Sergeant, { name: "The line" });
  await put(gm, LINE);
  await fight(gm, { mode: "last-stand" });
  return { table, gm, alice };
}

const selectedBy = (gm) => gm.evaluate(() => canvas.tokens.controlled.map(({ name }) => name));

test("a round of 20 shots and a mortar shell takes 10 clicks, with the wave's arrival and the next round", async () => {
  const { table, gm, alice } = await holdTheLine();
  await onScene(
    gm,
    async (scene) =>
      void (await scene.deleteEmbeddedDocuments(
        "Wall",
        scene.walls.map(({ id }) => id),
      )),
  );
  await send(gm, "setWave", { name: "Horde", actors: [{ actor: ENEMY, count: 20 }] });
  await gm.rolls(10, ...Array(20).fill([15, 10]).flat());
  await gm.evaluate(recordGestures);

  await press(boardOf(gm), "Bring on Horde: 20 × Raider");
  await table.wait(400);
  await press(boardOf(gm), /^Volley$/);
  await press(windowOf(gm, "volley"), "Roll 20 attacks");
  await table.wait(400);
  await press(windowOf(gm, "volley"), "Apply the last volley");
  await table.settle();
  expect(await readVolleyCard(alice)).toMatch(/^Volley of 20 attacks By 20 × Raider, with Lasgun\./);
  expect(await sheetValue(gm, "Guardsman 1", "wounds.value")).toBe(12);

  await press(mainWindowOf(gm).locator(".dig-in-pages"), "Blast");
  await gm.rolls(1, 1, 1, 1, 1, 1, 1, 1);
  await aimWeapon(gm, "Mortar shell", { i: 7, j: 6 });
  await press(windowOf(gm, "blast"), /^Apply/);
  await table.settle();
  await shows(lastBlastCard(alice)).toContain("Mortar shell");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("Round 2 of 6");
  expect(await gm.evaluate(() => globalThis.gestures)).toHaveLength(10);
  await expectNoWarnings(gm, alice);
});

test("a player dodges from their row of the card, and is shown the dice but no enemy's figures", async () => {
  const { table, gm, alice } = await holdTheLine();
  await gm.select("Raider 3", "Raider 4");
  await gm.target("Sergeant");
  const page = await openEnemyPage(gm, "Volley");
  expect(await textOf(page)).toContain("They use 2 × Lasgun.");
  await gm.rolls(10, 10, 50);
  await press(page, "Roll 2 attacks");
  await shows(page.getByRole("status").last()).toBe(
    "Until you apply it, Sergeant can dodge from the card in the chat.",
  );

  const diceOf = (client) => lastVolleyCard(client).locator("details li").allTextContents();
  expect(await diceOf(gm)).toEqual([
    "Raider 3 at Sergeant: rolled 10 against 45, a hit. Damage roll: 13 (10 on 1d10+3).",
    "Raider 4 at Sergeant: rolled 50 against 45, a miss, because of the works.",
  ]);
  expect((await diceOf(alice))[0]).toBe("Raider 3 at Sergeant: rolled 10, a hit. Damage roll: 10.");

  await press(lastVolleyCard(alice), "Dodge");
  await alice.rolls(5);
  await roll(windowOf(alice, "dodge"));
  await table.settle();
  expect(await readVolleyCard(gm)).toContain("Sergeant 1 of 2 attacks hit. Dodged one.");
  expect([await windowOf(alice, "dodge").count(), await lastVolleyCard(alice).locator("button").count()]).toEqual([
    0, 0,
  ]);

  await press(lastVolleyCard(gm), "Undo this volley");
  await table.settle();
  expect(await lastVolleyCard(alice).count()).toBe(0);
});

test("without an adapter, the allies fire back with a typed weapon, which the page remembers", async () => {
  const [table, gm] = await tableFor({ edit: ({ settings }) => (settings["dig-in.dice"] = "d20") }, "gm");
  let page = await openEnemyPage(gm, "Volley");
  await press(page, "Select all 5 allied NPCs");
  await type(page.getByLabel("Attack bonus"), "+4");
  await type(page.getByLabel("Damage", { exact: true }), "1D6 + 1");
  await type(page.getByLabel("Target's defence"), "14");
  await gm.rolls(10, 3, 9, 9, 9, 9);
  await press(page, "Roll 5 attacks");
  expect(await readVolleyCard(gm)).toMatch(/1 of \d attacks? hit\. Gets through: 4 .*Enter each hit on the sheet/);

  await gm.reload();
  page = await openEnemyPage(gm, "Volley");
  await press(page, "Select all 4 enemies");
  await table.settle();
  expect(await page.getByLabel("Attack bonus").inputValue()).toBe("4");
});

test("attackers whose sheets give no weapon are selected by one press, and then use a typed one", async () => {
  const [, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await gm.select("Raider 1", "Sergeant", "Gunner");
  const page = await openEnemyPage(gm, "Volley");
  await press(page, "Select the 2 attackers without a weapon");
  await shows(page).toMatch(/Attackers: Sergeant and Gunner.*Hits on or under.*Roll 2 attacks/);
  await shows(page).not.toContain("without a weapon");
});

test("a crowd batters the section that is nearest to it", async () => {
  const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
  await placeWork(gm, PALISADE, { i: 8, j: 8 }, { name: "Fence" });
  await gm.select("Goblin 3", "Goblin 4");
  const page = await openEnemyPage(gm, "Volley");
  await choose(page.getByLabel("They attack"), "itself: Fence");
  await gm.rolls(8, 8);
  await press(page, "Roll 2 attacks");
  expect(await readVolleyCard(gm)).toContain("Fence");
  expect((await workOf(gm, "Fence")).sections.map(({ hp, maxHp }) => hp < maxHp)).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
});

test("the GM drags actors into a wave, reads its strength, and is asked before hurt tokens are deleted", async () => {
  const { table, gm, alice } = await holdTheLine();
  const page = await openEnemyPage(gm, "Waves");
  const sidebar = await gm.tab("actors");
  const drag = async (name, target) => {
    await sidebar.getByRole("button", { name, exact: true }).dragTo(target);
    await table.settle();
  };
  await drag("Raider", page.locator(".dig-in-drop-area"));
  await type(page.getByLabel("How many of Raider"), "1 per PC");
  await drag("Sergeant", page.locator(".dig-in-wave"));
  await lastWarning(gm).toContain("Sergeant is a player's");
  await type(page.getByLabel("Name of the wave"), "Scouts");
  await table.settle();
  expect((await read(gm, "sitrepOf")).waves).toMatchObject([{ name: "Scouts", actors: [{ count: "1", perPc: true }] }]);

  await press(page, "Bring it on");
  const row = boardOf(gm).locator(".dig-in-arrived");
  await shows(row).toContain("Scouts 4 of 4 standing");
  for (const name of ["Raider 5", "Raider 6"]) await toggleStatus(gm, name, "dead");
  await shows(row).toContain("Scouts 2 of 4 standing Has lost half");
  await press(row, /^Select the tokens of Scouts$/);
  expect([await selectedBy(gm), await textOf(boardOf(alice))]).toEqual([
    ["Raider 7", "Raider 8"],
    expect.not.stringContaining("Scouts"),
  ]);

  await onScene(
    gm,
    async ({ tokens }) => void (await tokens.getName("Raider 7").actor.update({ "system.wounds.value": 3 })),
  );
  await press(page, "Take it back");
  expect(await answer(gm, "Cancel")).toContain("3 of them have been hurt");
  await table.wait(400);
  await press(page, "Take it back");
  await answer(gm, "Take it back");
  expect(table.scene().tokens).toHaveLength(13);
});

test("a missing actor is named in the setup and as the fight begins", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await send(gm, "briefSitrep", { changes: { mode: "last-stand" } });
  await send(gm, "setWave", { name: "Horde", round: 3, actors: [{ actor: ENEMY }] });
  await openTool(gm, "sitrep");
  await gm.evaluate(async (id) => void (await game.actors.get(id).delete()), ENEMY);
  const warning = "The actor Raider is missing, so Horde cannot come on.";
  await shows(windowOf(gm, "setup")).toContain(warning);
  await press(windowOf(gm, "setup"), "Begin the fight");
  expect(await answer(gm, "Not yet")).toContain(warning);
  expect(table.world.combats).toEqual([]);
});

test("the GM ticks the works of an assault, and the debrief says what the works did", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const nest = await placeWork(gm, FOXHOLE, { i: 8, j: 14 }, { name: "Nest", side: "npc" });
  await put(gm, { "Raider 4": { i: 8, j: 14 } });
  await openTool(gm, "sitrep");
  await chooseSitrep(gm, "assault");
  await windowOf(gm, "setup").getByLabel("Nest").check();
  await type(windowOf(gm, "setup").getByLabel("Rounds"), "3");
  await press(windowOf(gm, "setup"), "Begin the fight");
  await shows(boardOf(alice)).toMatch(/Round 1 of 3 Nest Enemies inside: 1/);

  await gm.rolls(15);
  await send(gm, "volley", { attackers: [idFor("Guardsman 5")], work: nest, weapon: { toHit: 50, damage: 9 } });
  await toggleStatus(gm, "Raider 4", "dead");
  await put(gm, { Sergeant: { i: 8, j: 14 } });
  await shows(boardOf(alice)).toContain("Taken when this round ends");
  await gm.combat("Next Round");
  await table.settle();
  await shows(cardsOf(alice, "closing")).toContain("The PCs took or destroyed every objective. 1 enemy went down.");
});
