import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { put, toggleStatus } from "../steps/documents.js";
import { expectNoWarnings, markOn, roll, textOf } from "../steps/interface.js";
import { cardWith, promptOf, useWeapon } from "../steps/systems.js";
import { placeSite } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const [NONE, SOFT, HARD] = ["0", "1", "2"];

test("works preset cover for each target of the attack prompt, follow retargeting and never lower it", async () => {
  const [, gm] = await tableFor({ system: "lancer" }, "gm");
  const screen = { blueprint: "house", addons: { "firing-holes": true }, building: { cover: 0, capacity: 4 } };
  await placeSite(gm, "Pit", { blueprint: "foxhole" }, { i: 5, j: 8 }, { finished: true });
  await send(gm, "applyWork", { name: "Tent", plan: screen, region: idFor("Farmhouse"), finished: true });
  await put(gm, { Anvil: { i: 5, j: 8 }, Kestrel: { i: 3, j: 11 }, Lantern: { i: 3, j: 12 } });
  await toggleStatus(gm, "Lantern", "cover_hard");
  await toggleStatus(gm, "Anvil", "cover_soft");
  expect([await markOn(gm, "Anvil"), await markOn(gm, "Kestrel")].join()).toMatch(/^Hard cover.*Soft cover/);

  await gm.target("Anvil");
  await useWeapon(gm, "Assault 1", "Rifle");
  const prompt = promptOf(gm, "Attack");
  const covers = () => prompt.locator("select").evaluateAll((lists) => lists.map(({ value }) => value));
  expect(await covers()).toEqual([HARD]);
  for (const name of ["Kestrel", "Lantern", "Mattock"]) await gm.target(name, { add: true });
  await expect.poll(covers).toEqual([HARD, SOFT, HARD, NONE]);
  await gm.screenshot("lancer-attack");

  // What the attacker picks stands, and one who leaves the works loses what they gave.
  await prompt.getByLabel("Cover of Kestrel").selectOption(NONE);
  await put(gm, { Anvil: { i: 7, j: 8 }, Mattock: { i: 5, j: 8 } });
  await expect.poll(covers).toEqual([SOFT, NONE, HARD, HARD]);
  await gm.rolls(10, 1, 10, 10, 1, 1, 10, 1, 1);
  await roll(prompt);
  await expect
    .poll(async () => (await textOf(cardWith(gm, "Mattock:"))).match(/Accuracy -?\d/g))
    .toEqual([-1, 0, -2, -2].map((accuracy) => `Accuracy ${accuracy}`));
  await expectNoWarnings(gm);
});
