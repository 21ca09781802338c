import { expect, test } from "vitest";
import { read, send, spotAt } from "../steps/api.js";
import { addCompendium } from "../steps/crowds.js";
import { press, textOf, windowOf, withDiceSoNice } from "../steps/interface.js";
import { CHECKS, keepOnlyChecks, Menu, runSelfCheck, SelfCheck, startSelfCheck } from "../steps/self-check.js";
import { inspect } from "./inspect.js";
import { tableFor } from "./table-for.js";

const V14_ONLY = ["regionOwners", "levels", "upperLevel", "levelInView", "stairs"];

const isTrial = (id) => id.startsWith("system");

test("every check passes on v13 in a system without an adapter, and the world is left as it was", async () => {
  const [, gm] = await tableFor({ system: "generic", variant: "v1", generation: 13, edit: addCompendium }, "gm");
  const { passed, failed, skipped, text } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  const untried = ["diceSoNice", "adapter", "systemAttack", ...V14_ONLY];
  expect(Object.keys(passed).sort()).toEqual(CHECKS.filter((id) => !isTrial(id) && !untried.includes(id)).sort());
  for (const id of untried) expect(skipped[id]).toMatch(/\w+\./);
  expect(text).toMatch(/Dig In \d\S+, Foundry 13\.\d+, generic \d/);
});

test("an overlay that is out of line with the map fails its checks, and the window names them", async () => {
  const [, gm] = await tableFor({ generation: 14 }, "gm");
  await keepOnlyChecks(gm, ["overlay", "drawing"]);
  await gm.evaluate(() => {
    document.querySelector("#measurement").style.translate = "40px";
    // A failing check polls for five seconds, so its pauses are cut short.
    const wait = globalThis.setTimeout;
    globalThis.setTimeout = (then, ms, ...args) => wait(then, ms === 25 ? 0 : ms, ...args);
  });
  expect((await runSelfCheck(gm)).failed).toEqual({
    overlay: expect.stringMatching(/^centred: expected true, found \d+\.$/),
    drawing: expect.stringMatching(/^at: /),
  });
  expect(await textOf(windowOf(gm, "self-check").locator("[data-status=failed]"))).toContain(SelfCheck.Check.overlay);
  await gm.screenshot("self-check-failed");
});

test("every check passes on v14 during a fight, which is untouched, and the report can be copied", async () => {
  const [table, gm, alice] = await tableFor(
    { system: "dark-heresy", generation: 14, edit: addCompendium },
    "gm",
    "alice",
  );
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
  const trials = ["Roll", "Attack", "Damage", "Apply", "Weapon", "Volley"].map((trial) => `system${trial}`);
  expect(Object.keys(passed).sort()).toEqual([...CHECKS.filter((id) => !isTrial(id)), ...trials].sort());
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
