import { expect, test } from "vitest";
import { send, spotAt } from "../../steps/api.js";
import { actorOf, put } from "../../steps/documents.js";
import {
  cardsOf,
  expectNoWarnings,
  fromSheet,
  hudAction,
  markOn,
  press,
  roll,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { cardWith, fromMenu, promptOf, useWeapon } from "../../steps/systems.js";
import { finishFirst, placeSite, testsOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const HOLE = { i: 5, j: 5 };
const STEPPED_TRENCH = { blueprint: "trench", addons: { concealment: true, "firing-step": true } };

test.each([
  { system: "generic", pc: "Gunner", npc: "Raider 1", typed: "52", dice: [12, 5, 95] },
  { system: "dark-heresy", pc: "Gunner", npc: "Raider 1", dice: [12, 5, 95] },
  { system: "wh40k-rpg", pc: "Gunner", npc: "Raider 1", dice: [12, 5, 95] },
  { system: "lancer", pc: "Kestrel", npc: "Assault 1", dice: [15, 19, 2] },
])("in $system a foxhole is dug and an objective contested", async ({ system, pc, npc, typed, dice }) => {
  const [, gm] = await tableFor({ system }, "gm");
  await placeSite(gm, "Foxhole", { blueprint: "foxhole" }, HOLE);
  await gm.rolls(...dice);
  const window = await fromSheet(gm, pc);
  if (typed) await type(window.getByLabel("Skill total"), typed);
  await roll(window);
  await window.getByRole("status").waitFor();
  await gm.closeWindow(window);
  await finishFirst(gm);
  await put(gm, { [pc]: HOLE, [npc]: { i: 6, j: 6 } });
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
  await placeSite(gm, "Site", { blueprint: "foxhole" }, { i: 8, j: 8 });
  await placeSite(gm, "Trench", STEPPED_TRENCH, HOLE, { finished: true });
  await put(gm, { Gunner: HOLE });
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
    await press(window, "Roll with the game system's prompt");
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
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("The cover stopped 12 damage.");
  expect(actorOf(table, "Gunner").system.wounds.value).toBe(0);
  expect(await bob.notifications("warn")).toEqual([]);
  const warnings = await gm.notifications("warn");
  expect(warnings.filter((text) => text.includes("could not read a skill"))).toHaveLength(1);
});

test("where a system's attack has changed it still rolls, and taking aim warns one who is ducked", async () => {
  const [, gm] = await tableFor({ system: "lancer" }, "gm");
  await placeSite(gm, "Trench", STEPPED_TRENCH, HOLE, { finished: true });
  await put(gm, { Anvil: HOLE });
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
