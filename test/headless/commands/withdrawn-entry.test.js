import { expect, test } from "vitest";
import { openBareTable, spotOf } from "../../steps/bare.js";

const [ID, RIVAL] = ["sentagain", "rival"].map((name) => name.padEnd(16, "0"));

test("a command whose entry is about to be withdrawn after a race is carried out again, not just acknowledged", async () => {
  const { table, gm, order, run } = await openBareTable();
  const work = await order("placeWork", { name: "Pit", plan: { blueprint: "foxhole" }, spot: spotOf(2, 4) });
  const writeLog = (log) => gm.scene.regions.get(work).update({ flags: { "dig-in": { work: { log } } } });
  const edit = (switches) => ({ 2: { type: "edit", switches, format: 3 } });

  // Two other tabs have written at the same turn, and the loser withdraws its entry a moment later.
  await run(writeLog({ [RIVAL]: edit({ tools: false }), [ID]: edit({ hidden: true }) }));
  table.clock.after(400, () => writeLog({ [ID]: { 2: { withdrawn: true } } }));
  expect(await table.outcome(gm.send("editWork", { work, switches: { hidden: true } }, ID))).toHaveProperty("id");
  expect(gm.api.worksOf(gm.scene)[0].hidden).toBe(true);
});
