import { expect, test } from "vitest";
import { addCompendium } from "../steps/crowds.js";
import { fromSheet, press, roll, shows, windowOf } from "../steps/interface.js";
import {
  keepOnlyChecks,
  MODULE_VERSION,
  reportOf,
  runSelfCheck,
  SelfCheck,
  startSelfCheck,
} from "../steps/self-check.js";
import { promptOf, useWeapon } from "../steps/systems.js";
import { FOXHOLE, placeFinished, placeSite } from "../steps/works.js";
import { tableFor } from "./table-for.js";

/** Seats a GM whose canvas is switched off. If `checks` are given, the self-check leaves out all others. */
async function gmWithoutCanvas(options, checks) {
  const [table] = await tableFor(options);
  const gm = await table.join("gm", { noCanvas: true });
  if (checks) await keepOnlyChecks(gm, checks);
  return [table, gm];
}

test("with the canvas switched off, the checks that need it are skipped and say why", async () => {
  const [, gm] = await gmWithoutCanvas({ generation: 14, edit: addCompendium });
  const { failed, skipped, passed } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  expect(skipped.overlay).toBe(SelfCheck.Skip.noCanvas);
  expect(Object.keys(passed)).toEqual(expect.arrayContaining(["rounds", "compendiumActor", "blast", "debrief"]));
  expect((await gm.notifications()).join()).not.toMatch(/debrief|journal/i);
});

test("a feature that fails is switched off for everyone, and the others go on working", async () => {
  const [table, gm] = await gmWithoutCanvas({ system: "lancer" }, ["systemRoll"]);
  const alice = await table.join("alice");
  await placeSite(gm, "Pit", FOXHOLE, { i: 5, j: 5 });
  await gm.evaluate(() => void game.lancer.flows.delete("StatRollFlow"));
  await startSelfCheck(gm);
  expect((await reportOf(gm)).failed).toEqual({ adapter: expect.stringContaining("lancer") });
  expect(await gm.notifications("warn")).toEqual([
    expect.stringContaining("switched off: Rolling through the game system."),
  ]);

  await alice.reload();
  const window = await fromSheet(alice, "Anvil");
  const offersSystemRoll = async () => (await window.getByRole("button", { name: "game system's prompt" }).count()) > 0;
  expect([await offersSystemRoll(), await window.locator("[name$=total]").count()]).toEqual([false, 0]);

  // Without a canvas the roll is not tried, so it stays off although the system is mended.
  await gm.reload();
  await keepOnlyChecks(gm, ["systemRoll"]);
  await startSelfCheck(gm);
  await press(windowOf(gm, "self-check"), "Run the self-check again");
  expect([(await reportOf(gm)).failed, await offersSystemRoll()]).toEqual([{}, false]);
  await gm.leave();
  const drawn = await table.join("gm");
  await keepOnlyChecks(drawn, ["systemRoll"]);
  await startSelfCheck(drawn);
  await press(windowOf(drawn, "self-check"), "Run the self-check again");
  expect([(await reportOf(drawn)).passed.systemRoll, await offersSystemRoll()]).toEqual(["", true]);
  expect((await drawn.notifications("info")).at(-1)).toContain("switched back on");
});

test("the GM can switch a feature back on, which takes effect without a reload", async () => {
  const edit = ({ settings }) => (settings["dig-in.adapterFailedIn"] = `7.5.1 ${MODULE_VERSION}: attack save`);
  const [table, gm] = await tableFor({ system: "pf2e", edit }, "gm");
  await placeFinished(gm, "Pit", FOXHOLE, { i: 2, j: 2 });
  await gm.target("Harsk");
  async function strike() {
    await useWeapon(gm, "Kobold 1", "Shortbow");
    await roll(promptOf(gm, "Check"));
    await table.settle();
    return table.world.messages.at(-1).flags.pf2e.context.dc.value;
  }
  expect(await strike()).toBe(18);
  await startSelfCheck(gm);
  await press(windowOf(gm, "self-check"), "Switch back on: Cover in attacks");
  await shows(windowOf(gm, "self-check")).toMatch(/^(?!.*Cover in attacks).*Cover in saving throws/);
  expect(await strike()).toBe(20);
});

test("a re-roll that is not recognised fails its line, and switches nothing off", async () => {
  const [table, gm] = await tableFor({ system: "pf2e" }, "gm");
  await gm.evaluate(() => void delete game.pf2e.Check.rerollFromMessage);
  await keepOnlyChecks(gm, ["systemReroll"]);
  await startSelfCheck(gm);
  expect((await reportOf(gm)).failed).toHaveProperty("systemReroll");
  expect(table.world.settings["dig-in.adapterFailedIn"]).toBeUndefined();
});

test("one odd sheet fails its line, and switches nothing off", async () => {
  const [, gm] = await gmWithoutCanvas({ system: "generic" }, []);
  await gm.evaluate(() => {
    const skillTotal = ({ name }) => (name === "Medic" ? NaN : 40);
    game.modules.get("dig-in").api.registerSystem({ id: "generic", skillTotal });
  });
  expect((await runSelfCheck(gm)).failed).toEqual({ adapter: expect.stringContaining("Medic") });
});

test("a check that never ends is given up on, and what it makes afterwards is deleted", async () => {
  const [table, gm] = await gmWithoutCanvas({ generation: 13 }, ["actorOwnership", "standIn"]);
  await gm.evaluate(() => {
    const [wait, create] = [globalThis.setTimeout, Actor.create];
    let timeUp;
    globalThis.setTimeout = (then, ms, ...args) => {
      if (ms >= 30_000) timeUp = () => then(...args);
      return wait(then, ms, ...args);
    };
    Actor.create = (data, options) => {
      if (!data.flags["dig-in"].scratch) return create.call(Actor, data, options);
      Actor.create = create;
      wait(timeUp);
      return new Promise((resolve) => (globalThis.answerLate = () => resolve(Actor.create(data))));
    };
  });
  const actors = structuredClone(table.world.actors);
  expect((await runSelfCheck(gm)).failed).toEqual({ actorOwnership: "It did not end within 30 seconds." });
  const writes = table.writes;
  await gm.evaluate(() => globalThis.answerLate());
  await expect.poll(() => table.writes).toBe(writes + 2);
  expect(table.world.actors).toEqual(actors);
});

test("what cannot be deleted is reported and stops the run, and the next run clears it away", async () => {
  const [table, gm] = await gmWithoutCanvas({ generation: 13 }, ["sceneSize", "rounds"]);
  const before = structuredClone(table.world);
  await gm.evaluate(() => void (Scene.deleteDocuments = () => Promise.reject(new Error("No deleting."))));
  await startSelfCheck(gm);
  const { failed, skipped } = await reportOf(gm);
  expect(failed).toEqual({ tidy: 'scenes: expected 0, found 1. errors: expected [], found ["No deleting."].' });
  expect(skipped.rounds).toBe(SelfCheck.Skip.untidy);

  await gm.reload();
  await keepOnlyChecks(gm, ["sceneSize"]);
  await startSelfCheck(gm);
  const second = await reportOf(gm);
  expect([second.failed, second.skipped.rounds]).toEqual([{}, SelfCheck.Skip.leftOut]);
  expect(table.world).toEqual(before);
});

test("the ready-made scene is deleted by the next run if the page is closed while it is being made", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const scenes = structuredClone(table.world.scenes);
  await keepOnlyChecks(gm, ["sample"]);
  await gm.evaluate(() => {
    const { view } = Scene.prototype;
    Scene.prototype.view = function (options) {
      return this.flags["dig-in"]?.readyMade ? new Promise(() => {}) : view.call(this, options);
    };
  });
  await startSelfCheck(gm);
  await table.settle();
  expect(table.world.scenes.filter(({ flags }) => flags["dig-in"]?.readyMade)).toHaveLength(1);

  await gm.reload();
  await keepOnlyChecks(gm, []);
  await startSelfCheck(gm);
  expect([(await reportOf(gm)).failed, table.world.scenes]).toEqual([{}, scenes]);
});
