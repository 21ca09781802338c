import { expect, test } from "vitest";
import { read, send, spotAt } from "../steps/api.js";
import { addCompendium } from "../steps/crowds.js";
import { press, textOf, windowOf, withDiceSoNice } from "../steps/interface.js";
import { CHECKS, Menu, runSelfCheck, SelfCheck, startSelfCheck } from "../steps/self-check.js";
import { inspect } from "./inspect.js";
import { tableFor } from "./table-for.js";

const V14_ONLY = ["regionOwners", "levels", "upperLevel", "levelInView", "stairs"];

test.each([
  { system: "generic", variant: "v1", generation: 13 },

  { system: "lancer", generation: 13 },
  { system: "dark-heresy", generation: 14 },
  { system: "wh40k-rpg", generation: 14 },
])("every check passes in $system on v$generation, and the world is left as it was", async (setup) => {
  const [, gm] = await tableFor({ ...setup, edit: addCompendium }, "gm");
  const { passed, failed, skipped, text } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  const untried = [
    "diceSoNice",
    ...(setup.system === "generic" ? ["adapter", "systemAttack"] : []),
    ...(setup.generation < 14 ? V14_ONLY : []),
  ];
  // Which features of a game system are tried depends on its adapter, and is tested with each of those.
  const isForAllSystems = (id) => id === "systemAttack" || !id.startsWith("system");
  expect(Object.keys(passed).filter(isForAllSystems).sort()).toEqual(
    CHECKS.filter((id) => isForAllSystems(id) && !untried.includes(id)).sort(),
  );
  for (const id of untried) expect(skipped[id]).toMatch(/\w+\./);
  expect(text).toMatch(new RegExp(`Dig In \\d\\S+, Foundry ${setup.generation}\\.\\d+, ${setup.system} \\d`));
});

test("a fight in progress is untouched, its player is left in peace, and the report can be copied", async () => {
  const [table, gm, alice] = await tableFor({ generation: 14 }, "gm", "alice");
  await withDiceSoNice(gm);
  const plan = { blueprint: "foxhole" };
  await send(gm, "placeWork", { name: "Pit", plan, finished: true, spot: await spotAt(gm, { i: 2, j: 2 }) });
  await send(gm, "placeObjective", { name: "Mast", spot: await spotAt(gm, { i: 6, j: 6 }) });
  await send(gm, "newSitrep", { briefing: { duration: "long" } });
  await send(gm, "startSitrep", { pcs: 4 });
  await gm.addToCombat("Sergeant", "Gunner");
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
  const seen = async () => [await read(alice, "sitrepOf"), await textOf(alice.page.locator("#chat, .application"))];
  const before = await seen();

  const { passed, failed, text } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  expect(passed).toHaveProperty("diceSoNice");
  expect(await seen()).toEqual(before);
  expect(await alice.notifications()).toEqual([]);

  const report = windowOf(gm, "self-check");
  await press(report, SelfCheck.copy);
  await report.getByText(SelfCheck.copied).waitFor();
  expect(await gm.evaluate(() => navigator.clipboard.readText())).toBe(text);
  expect(text).toContain(SelfCheck.Limit.socket);
  await inspect(gm, "self-check", { isList: true });

  const settings = await alice.tab("settings");
  expect(await settings.getByRole("button", { name: Menu.reference.label }).count()).toBe(1);
  expect(await settings.getByRole("button", { name: Menu.selfCheck.label }).count()).toBe(0);

  const second = await table.join("gm2");
  const writes = table.writes;
  await startSelfCheck(second);
  await expect.poll(() => second.notifications("warn")).toEqual([expect.stringContaining("Gamemaster")]);
  expect(table.writes).toBe(writes);
});
