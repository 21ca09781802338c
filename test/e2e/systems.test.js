import { expect, test } from "vitest";
import {
  cardsOf,
  fromSheet,
  hudAction,
  markOn,
  press,
  send,
  spotAt,
  tableFor,
  textOf,
  type,
  windowOf,
} from "./parts.js";
import {
  actorOf,
  arrange,
  cardWith,
  changeActor,
  expectNoWarnings,
  fromMenu,
  finish,
  placeWork,
  promptOf,
  roll,
  sumIn,
  testsOf,
  useWeapon,
} from "./systems-parts.js";

const HOLE = { i: 5, j: 5 };
const TRENCH = { blueprint: "trench", addons: { concealment: true, "firing-step": true } };

test("in wh40k-rpg the sheet gives the totals, the dice are ours, and cover is never counted twice", async () => {
  const [, gm, alice] = await tableFor({ system: "wh40k-rpg", generation: 14 }, "gm", "alice");
  const work = await placeWork(gm, "Trench", TRENCH, HOLE);
  await changeActor(gm, "Sergeant", { "system.fatigue.testModifier": -10 });
  const window = await fromSheet(alice, "Sergeant");
  await expect.poll(() => sumIn(window)).toBe("Athletics 40 Conditions −10 Target 30");
  expect(await window.getByRole("button", { name: "Roll through the system" }).count()).toBe(0);
  await alice.rolls(29);
  await roll(window);
  await expect.poll(() => testsOf(gm)).toMatchObject([{ roll: 29, target: 30, dos: 2 }]);
  await alice.closeWindow(window);
  await send(gm, "finishWork", { work, outright: true });
  await arrange(gm, { Sergeant: HOLE });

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

test.each([
  { system: "generic", pc: "Gunner", npc: "Raider 1", typed: "52", dice: [12, 5, 95] },
  { system: "dark-heresy", pc: "Gunner", npc: "Raider 1", dice: [12, 5, 95] },
  { system: "wh40k-rpg", pc: "Gunner", npc: "Raider 1", dice: [12, 5, 95] },
  { system: "lancer", pc: "Kestrel", npc: "Assault 1", dice: [15, 19, 2] },
])("in $system a foxhole is dug and an objective contested", async ({ system, pc, npc, typed, dice }) => {
  const [, gm] = await tableFor({ system }, "gm");
  await placeWork(gm, "Foxhole", { blueprint: "foxhole" }, HOLE);
  await gm.rolls(...dice);
  const window = await fromSheet(gm, pc);
  if (typed) await type(window.getByLabel("Skill total"), typed);
  await roll(window);
  await window.getByRole("status").waitFor();
  await gm.closeWindow(window);
  await finish(gm);
  await arrange(gm, { [pc]: HOLE, [npc]: { i: 6, j: 6 } });
  await expect.poll(() => markOn(gm, pc)).toMatch(system === "lancer" ? /^Hard cover/ : /^Cover 8/);

  await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 5, j: 6 }) });
  await send(gm, "briefSitrep", { changes: { mode: "fortify" } });
  await send(gm, "startSitrep", { pcs: 4 });
  await hudAction(gm, npc, "Interact with Relay");
  const rolls = windowOf(gm, "rolls");
  if (typed) await type(rolls.getByRole("group", { name: npc }).getByLabel("Skill total"), "35");
  await press(rolls, "Roll both sides");
  await expect.poll(() => markOn(gm, "Relay")).toBe("Lost");
  await expectNoWarnings(gm);
});

test("where a system has changed, that one feature is done the generic way and the GM is told once", async () => {
  const [table, gm, bob] = await tableFor({ system: "dark-heresy" }, "gm", "bob");
  await placeWork(gm, "Site", { blueprint: "foxhole" }, { i: 8, j: 8 });
  await placeWork(gm, "Trench", TRENCH, HOLE, { finished: true });
  await arrange(gm, { Gunner: HOLE });
  // A release that calls a skill's total something else.
  for (const client of [gm, bob]) {
    await client.evaluate(() => {
      const { prototype } = CONFIG.Actor.documentClass;
      const { prepareData } = prototype;
      prototype.prepareData = function () {
        prepareData.call(this);
        const { athletics } = this.system.skills;
        Object.assign(athletics, { current: athletics.total, total: undefined });
      };
      game.actors.forEach((actor) => actor.prepareData());
    });
  }
  for (const [client, name] of [
    [bob, "Gunner"],
    [gm, "Medic"],
  ]) {
    const window = await fromSheet(client, name);
    await type(window.getByLabel("Skill total"), "45");
    await client.rolls(99);
    await press(window, "Roll through the system");
    await window.getByRole("status").waitFor();
    await client.closeWindow(window);
  }
  expect(await testsOf(gm)).toMatchObject([{ target: 45 }, { target: 45 }]);

  // The attack and its damage still know of the works.
  await gm.target("Gunner");
  await useWeapon(gm, "Raider 1", "Lasgun");
  await gm.rolls(5, 10);
  await roll(promptOf(gm, "Lasgun"));
  await press(cardWith(gm, "Lasgun (25)"), "Roll damage");
  await gm.select("Gunner");
  await fromMenu(gm, cardWith(gm, "ARMOUR"), "Apply Damage");
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("Cover stopped 12.");
  expect(actorOf(table, "Gunner").system.wounds.value).toBe(0);
  expect(await bob.notifications("warn")).toEqual([]);
  const warnings = await gm.notifications("warn");
  expect(warnings.filter((text) => text.includes("could not read a skill"))).toHaveLength(1);
});

test("where a system's attack has changed it still rolls, and taking aim warns one who is ducked", async () => {
  const [, gm] = await tableFor({ system: "lancer" }, "gm");
  await placeWork(gm, "Trench", TRENCH, HOLE, { finished: true });
  await arrange(gm, { Anvil: HOLE });
  // A release whose prompt no longer has the method that Dig In follows.
  await gm.evaluate(() => {
    const { flowSteps } = game.lancer;
    const init = flowSteps.get("initAttackData");
    flowSteps.set("initAttackData", (state) => {
      init(state);
      state.data.acc_diff.replaceTargets = undefined;
    });
  });
  await gm.target("Anvil");
  for (const die of [11, 12]) {
    await useWeapon(gm, "Assault 1", "Rifle");
    await gm.rolls(die);
    await roll(promptOf(gm, "Attack"));
    await cardWith(gm, `Anvil: ${die + 1}, Accuracy 0`).waitFor();
  }
  expect(await gm.notifications("warn")).toEqual([expect.stringContaining("could not put cover")]);
  await hudAction(gm, "Anvil", "Duck");
  await gm.select("Anvil");
  await gm.target("Assault 1");
  await expect.poll(async () => (await gm.notifications("warn"))[1]).toContain("Anvil is ducked");
});

test("each system's double can be chosen at the practice table", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await gm.page.goto(table.url);
  const list = gm.page.locator("select[name=system]");
  await expect
    .poll(() => list.locator("option").allInnerTexts())
    .toEqual(
      expect.arrayContaining(
        ["upstream", "droid", "apex"].map((fork) => `dark-heresy / ${fork}`).concat("lancer", "wh40k-rpg"),
      ),
    );
  await list.selectOption("lancer");
  await gm.page.locator("#world button").click();
  await expect.poll(() => table.world.system.id).toBe("lancer");
  await gm.load(`${table.url}/game?user=${gm.userId}`);
  expect(await gm.evaluate(() => game.lancer.flows.get("WeaponAttackFlow").steps)).toContain("digInCover");
});
