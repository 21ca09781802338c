import { expect, test } from "vitest";
import { reportOf, runSelfCheck, SelfCheck, startSelfCheck } from "../steps/self-check.js";
import { tableFor } from "./table-for.js";

/** Without a canvas, since the checks of the map need a real browser. */
async function gmWithoutCanvas(options) {
  const [table] = await tableFor(options);
  return [table, await table.join("gm", { noCanvas: true })];
}

test("with the canvas switched off, the checks that need it are skipped and say why", async () => {
  const [, gm] = await gmWithoutCanvas({ generation: 14 });
  const { failed, skipped, passed } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  expect(skipped.overlay).toBe(SelfCheck.Skip.noCanvas);
  expect(passed).toHaveProperty("rounds");
});

test("a game system that has changed fails the adapter's contract", async () => {
  const [, gm] = await gmWithoutCanvas({ system: "generic" });
  await gm.evaluate(() => game.modules.get("dig-in").api.registerSystem({ id: "generic", skillTotal: () => NaN }));
  expect((await runSelfCheck(gm)).failed).toEqual({ adapter: expect.stringContaining("NaN") });
});

test("a check that never ends is given up on, and what it makes afterwards is deleted", async () => {
  const [table, gm] = await gmWithoutCanvas({ generation: 13 });
  await gm.evaluate(() => {
    const [wait, create] = [globalThis.setTimeout, Actor.create];
    let timeUp;
    globalThis.setTimeout = (then, ms, ...args) => {
      if (ms >= 30_000) timeUp = () => then(...args);
      return wait(then, ms, ...args);
    };
    Actor.create = (data) => {
      Actor.create = create;
      wait(timeUp);
      return new Promise((resolve) => (globalThis.answerLate = () => resolve(Actor.create(data))));
    };
  });
  const actors = structuredClone(table.world.actors);
  expect((await runSelfCheck(gm)).failed).toEqual({ unlinked: "It did not end within 30 seconds." });
  const writes = table.writes;
  await gm.evaluate(() => globalThis.answerLate());
  await expect.poll(() => table.writes).toBe(writes + 2);
  expect(table.world.actors).toEqual(actors);
});

test("what cannot be deleted is reported and stops the run, and the next run clears it away", async () => {
  const [table, gm] = await gmWithoutCanvas({ generation: 13 });
  const before = structuredClone(table.world);
  await gm.evaluate(() => void (Scene.deleteDocuments = () => Promise.reject(new Error("No deleting."))));
  await startSelfCheck(gm);
  const { failed, skipped } = await reportOf(gm);
  expect(failed).toEqual({ tidy: 'scenes: expected 0, found 1. errors: expected [], found ["No deleting."].' });
  expect(skipped.rounds).toBe(SelfCheck.Skip.untidy);

  await gm.reload();
  await startSelfCheck(gm);
  expect((await reportOf(gm)).failed).toEqual({});
  expect(table.world).toEqual(before);
});
