import { expect, test } from "vitest";
import { fromSheet, roll, shut, type } from "../steps/interface.js";
import { reportOf, runSelfCheck, SelfCheck, startSelfCheck } from "../steps/self-check.js";
import { FOXHOLE, placeSite, testsOf } from "../steps/works.js";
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

test("an adapter that fails is switched off for everyone, with one warning, until a later run passes", async () => {
  const [table, gm] = await gmWithoutCanvas({ system: "lancer" });
  const alice = await table.join("alice");
  await placeSite(gm, "Pit", FOXHOLE, { i: 5, j: 5 });
  const run = async () => {
    await startSelfCheck(gm);
    const { failed } = await reportOf(gm);
    await shut(gm, "self-check");
    return failed;
  };
  await gm.evaluate(() => void game.lancer.flows.delete("StatRollFlow"));
  for (let times = 0; times < 2; times++) expect(await run()).toEqual({ adapter: expect.stringContaining("lancer") });
  expect(await gm.notifications("warn")).toEqual([expect.stringContaining("no longer reads skills")]);

  await alice.reload();
  const window = await fromSheet(alice, "Anvil");
  await type(window.locator("[name$=total]"), "3");
  await alice.rolls(12);
  await roll(window);
  expect(await testsOf(alice)).toMatchObject([{ dice: "lancer", total: 15 }]);

  await gm.reload();
  // Without a canvas no attack is tried, and the attack may be what failed.
  expect(await run()).toEqual({});
  expect(await window.locator("[name$=total]").count()).toBe(1);
  await gm.leave();
  const drawn = await table.join("gm");
  await startSelfCheck(drawn);
  expect((await reportOf(drawn)).passed).toHaveProperty("systemAttack");
  expect(await window.locator("[name$=total]").count()).toBe(0);
  expect((await drawn.notifications("info")).at(-1)).toContain("again");
});

test("one odd sheet fails its line, and switches nothing off", async () => {
  const [, gm] = await gmWithoutCanvas({ system: "generic" });
  await gm.evaluate(() => {
    const skillTotal = ({ name }) => (name === "Medic" ? NaN : 40);
    game.modules.get("dig-in").api.registerSystem({ id: "generic", skillTotal });
  });
  expect((await runSelfCheck(gm)).failed).toEqual({ adapter: expect.stringContaining("Medic") });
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

const skipCover = () => {
  const { flowSteps } = game.lancer;
  const rollAttacks = flowSteps.get("rollAttacks");
  flowSteps.set("rollAttacks", (state) =>
    rollAttacks(Object.assign(state.data.acc_diff.weapon, { melee: true }) && state),
  );
};
const hang = () => game.lancer.flowSteps.set("rollAttacks", () => new Promise(() => {})) && undefined;
const dropHook = (hook) =>
  `void (Hooks.call = ((call) => (name, ...args) => name === "${hook}" || call(name, ...args))(Hooks.call))`;
const renameField = () => {
  const { callAll } = Hooks;
  Hooks.callAll = (name, ...args) => {
    if (name === "renderDialog") args[1][0].querySelector("#damageFormula").id = "damage";
    return callAll(name, ...args);
  };
};

test.each([
  ["lancer", skipCover, /^two Difficulty: expected true/],
  ["lancer", hang, /^It did not end/],
  [
    "dnd5e",
    `void (Hooks.callAll = ((all) => (name, ...args) => /Blocking/.test(name) || all(name, ...args))(Hooks.callAll))`,
    /^an objective blocks/,
  ],
  ["dnd5e", dropHook("dnd5e.preRollAttackV2"), /^options.target: expected 18, found 16/],
  ["dnd5e", dropHook("dnd5e.preRollSavingThrowV2"), /^cover on a save: expected 2, found 0/],
  ["dark-heresy", renameField, /^#modifier: expected "-10", found "0"/],
])(
  "in %s, an attack that ignores works or never ends switches the adapter off (%#)",
  async (system, change, detail) => {
    const [table, gm] = await tableFor({ system }, "gm");
    await gm.evaluate(change);
    await startSelfCheck(gm);
    await table.wait(31_000);
    expect((await reportOf(gm)).failed.systemAttack).toMatch(detail);
    expect([table.world.messages, table.world.settings["dig-in.adapterFailedIn"]]).toEqual([
      [],
      expect.stringMatching(/\d/),
    ]);
  },
);

test.each([13, 14])("on v%i each call into dnd5e is tried, and the world is left as it was", async (generation) => {
  const [table, gm] = await tableFor({ system: "dnd5e", generation }, "gm");
  const before = structuredClone(table.world);
  await startSelfCheck(gm);
  const { passed, failed } = await reportOf(gm);
  expect([failed.systemAttack, failed.adapter, failed.tidy, "systemAttack" in passed]).toEqual([
    undefined,
    undefined,
    undefined,
    true,
  ]);
  expect(table.world).toEqual(before);
});
