// Each adapter's attack on a token at a wall, which fills (8,6), (8,7) and (8,8).
import { expect, test } from "vitest";
import { put } from "../../steps/documents.js";
import { press } from "../../steps/interface.js";
import { applyTo, promptOf, raiderHits, useWeapon, woundsOf } from "../../steps/systems.js";
import { placeWork, space, WALL, workOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

async function walled(system, places, design = WALL) {
  const [table, gm] = await tableFor({ system }, "gm");
  await placeWork(gm, design, space(8, 6), { direction: 90 });
  await put(gm, places);
  return { table, gm };
}

test("Dark Heresy's damage meets the wall from across it, wears the space in the way, and passes it from the flank", async () => {
  const { table, gm } = await walled("dark-heresy", { Gunner: space(7, 7), "Raider 1": space(12, 2) });
  const wounds = woundsOf(table, "Gunner");
  await gm.target("Gunner");
  await applyTo(gm, "Gunner", await raiderHits(gm, "Lasgun", 5));
  expect([wounds - woundsOf(table, "Gunner"), (await workOf(gm)).wear]).toEqual([0, [1]]);
  await put(gm, { "Raider 1": space(4, 7) });
  await applyTo(gm, "Gunner", await raiderHits(gm, "Lasgun", 5));
  expect([Math.abs(wounds - woundsOf(table, "Gunner")), (await workOf(gm)).wear]).toEqual([5, [1]]);
});

test("Dark Heresy's cards do not say where a blast was centred, so the GM is asked", async () => {
  const { gm } = await walled("dark-heresy", { Gunner: space(7, 7), "Raider 1": space(12, 7) });
  await gm.target("Gunner");
  const card = await raiderHits(gm, "Lasgun", 5);
  await gm.evaluate(async () => {
    const message = game.messages.contents.findLast(({ flags }) => flags["dark-heresy"]);
    await message.update({ "flags.dark-heresy.rollData.weapon.special": "Blast (3)" });
  });
  await applyTo(gm, "Gunner", card);
  await press(gm.page.locator("body"), "Leave cover out");
  expect((await workOf(gm)).wear).toEqual([]);
});

test("Dark Heresy's open dialog follows a target who walks behind a wall", async () => {
  const { gm } = await walled("dark-heresy", { Gunner: space(5, 3), "Raider 1": space(12, 7) });
  await gm.target("Gunner");
  await useWeapon(gm, "Raider 1", "Lasgun");
  const concealment = promptOf(gm, "Lasgun").getByLabel("Concealment");
  expect(await concealment.count()).toBe(0);
  await put(gm, { Gunner: space(5, 7) });
  expect(await concealment.inputValue()).toBe("-10");
});

test("Lancer's prompt has hard, soft or no cover by where the shot comes from, and a Blast's from its centre", async () => {
  const [, gm] = await tableFor({ system: "lancer" }, "gm");
  await placeWork(gm, WALL, space(8, 6), { direction: 90 });
  await put(gm, { Anvil: space(7, 7), "Assault 1": space(12, 7) });
  await gm.target("Anvil");
  await useWeapon(gm, "Assault 1", "Rifle");
  const cover = () => promptOf(gm, "Attack").getByLabel("Cover").inputValue();
  expect(await cover()).toBe("2");
  const lay = (x, type) =>
    gm.evaluate((template) => void Hooks.callAll("createMeasuredTemplate", template, {}, game.user.id), {
      x,
      y: 750,
      flags: { lancer: { range: { type } } },
    });
  for (const [x, type, column, expected] of [
    [650, "Blast", 7, "0"],
    [950, "Burst", 7, "2"],
    [650, "Cone", 5, "1"],
  ]) {
    await lay(x, type);
    await put(gm, { Anvil: space(3, 3) });
    await put(gm, { Anvil: space(column, 7) });
    expect([type, await cover()]).toEqual([type, expected]);
  }
});
