// Runs the self-check from the settings, and reads its report.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { press, windowOf } from "./interface.js";

export const { SelfCheck, Menu } = JSON.parse(readFileSync("lang/en.json", "utf8")).DIGIN;
export const MODULE_VERSION = JSON.parse(readFileSync("module.json", "utf8")).version;

export const CHECKS = Object.keys(SelfCheck.Check);

/** These checks measure where things are on the screen, which the headless table cannot tell. */
export const LAYOUT_CHECKS = ["overlay", "drops", "drawing", "zoneHandles"];

/** Leaves out every other check until the GM reloads. The adapter's contract and the clean-up always run. */
export const keepOnlyChecks = (gm, ids) =>
  gm.evaluate((kept) => void Hooks.on("dig-in.preSelfCheck", (id) => kept.includes(id)), ids);

export const startSelfCheck = async (gm) => press(await gm.tab("settings"), Menu.selfCheck.label);

/** Waits for the report, and gives its text and, by status, each check's detail by its id. */
export async function reportOf(gm) {
  const field = windowOf(gm, "self-check").getByLabel(SelfCheck.report);
  await field.waitFor({ timeout: 150_000 });
  await gm.table.settle();
  const text = await field.inputValue();
  const report = { text, passed: {}, failed: {}, skipped: {} };
  for (const [, status, id, detail = ""] of text.matchAll(/^(Passed|Failed|Skipped) \[(\w+)\].*(?:\n {4}(.*))?/gm)) {
    report[status.toLowerCase()][id] = detail;
  }
  return report;
}

/** Runs it, and holds it to leaving the stored world, the view and the open windows as they were. */
export async function runSelfCheck(gm) {
  const state = async () => ({
    world: structuredClone(gm.table.world),
    viewed: await gm.evaluate(() => [canvas.scene?.name, canvas.stage?.pivot.x, canvas.stage?.pivot.y]),
    windows: await gm.page
      .locator(".application:not(.dig-in-self-check-window)")
      .evaluateAll((all) => all.map(({ id, dataset }) => dataset.panel ?? id)),
  });
  const before = await state();
  await startSelfCheck(gm);
  const report = await reportOf(gm);
  expect(await state()).toEqual(before);
  return report;
}
