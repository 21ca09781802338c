import { expect, test } from "vitest";
import { addCompendium } from "../steps/crowds.js";
import { fromSheet, press, roll, shows, windowOf } from "../steps/interface.js";
import { MODULE_VERSION, reportOf, runSelfCheck, SelfCheck, startSelfCheck } from "../steps/self-check.js";
import { promptOf, useWeapon } from "../steps/systems.js";
import { FOXHOLE, placeFinished, placeSite } from "../steps/works.js";
import { tableFor } from "./table-for.js";

/** Without a canvas, since the checks of the map need a real browser. */
async function gmWithoutCanvas(options) {
  const [table] = await tableFor(options);
  return [table, await table.join("gm", { noCanvas: true })];
}

test("with the canvas switched off, the checks that need it are skipped and say why", async () => {
  const [, gm] = await gmWithoutCanvas({ generation: 14, edit: addCompendium });
  const { failed, skipped, passed } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  expect(skipped.overlay).toBe(SelfCheck.Skip.noCanvas);
  expect(Object.keys(passed)).toEqual(expect.arrayContaining(["rounds", "compendiumActor"]));
});

test("a feature that fails is switched off for everyone, and the others go on working", async () => {
  const [table, gm] = await gmWithoutCanvas({ system: "lancer" });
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
  await startSelfCheck(gm);
  await press(windowOf(gm, "self-check"), "Run the self-check again");
  expect([(await reportOf(gm)).failed, await offersSystemRoll()]).toEqual([{}, false]);
  await gm.leave();
  const drawn = await table.join("gm");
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
  await startSelfCheck(gm);
  expect((await reportOf(gm)).failed).toHaveProperty("systemReroll");
  expect(table.world.settings["dig-in.adapterFailedIn"]).toBeUndefined();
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

const dropCoverBonus = () => {
  const { Modifier } = game.pf2e;
  game.pf2e.Modifier = function (data) {
    return new Modifier({ ...data, ...(data.type === "circumstance" && { modifier: 0 }) });
  };
};

test.each([
  ["lancer", "attack", skipCover, /^two Difficulty: expected true/],
  ["lancer", "attack", hang, /^It did not end/],
  [
    "dnd5e",
    "movement",
    `void (Hooks.callAll = ((all) => (name, ...args) => /Blocking/.test(name) || all(name, ...args))(Hooks.callAll))`,
    /^an objective blocks/,
  ],
  ["dnd5e", "attack", dropHook("dnd5e.preRollAttackV2"), /^options.target: expected 18, found 16/],
  ["dnd5e", "save", dropHook("dnd5e.preRollSavingThrowV2"), /^cover on a save: expected 2, found 0/],
  ["dark-heresy", "attack", renameField, /^#modifier: expected "-10", found "0"/],
  ["pf2e", "save", dropCoverBonus, /^cover on a save/],
])("in %s, a trial that fails or never ends switches off only %s (%#)", async (system, feature, change, detail) => {
  const [table, gm] = await tableFor({ system }, "gm");
  await gm.evaluate(change);
  await startSelfCheck(gm);
  await table.wait(31_000);
  const failures = Object.entries((await reportOf(gm)).failed).filter(([id]) => id.startsWith("system"));
  expect(failures).toEqual([[expect.stringMatching(new RegExp(feature, "i")), expect.stringMatching(detail)]]);
  expect([table.world.messages, table.world.settings["dig-in.adapterFailedIn"].split(": ")[1]]).toEqual([[], feature]);
});

test.each([
  [
    "dnd5e",
    "5.3",
    13,
    "systemRoll systemAttack systemSave systemMovement systemCoverNote systemApply systemBlastSave systemWeapon systemVolley",
  ],
  [
    "dnd5e",
    "5.3",
    14,
    "systemRoll systemAttack systemSave systemMovement systemCoverNote systemApply systemBlastSave systemWeapon systemVolley",
  ],
  [
    "dnd5e",
    "6",
    14,
    "systemRoll systemAttack systemSave systemMovement systemCoverNote systemApply systemBlastSave systemWeapon systemVolley",
  ],
  [
    "pf2e",
    "7",
    13,
    "systemRoll systemAttack systemSave systemReroll systemApply systemBlastSave systemWeapon systemVolley",
  ],
  [
    "sf2e",
    "1",
    14,
    "systemRoll systemAttack systemSave systemReroll systemApply systemBlastSave systemWeapon systemVolley",
  ],
  ["only-war", undefined, 13, "systemRoll systemAttack systemDamage systemApply systemWeapon systemVolley"],
])(
  "in %s %s on v%i each call is tried, and the world is left as it was",
  async (system, variant, generation, tried) => {
    const [table, gm] = await tableFor({ system, variant, generation }, "gm");
    const before = structuredClone(table.world);
    await startSelfCheck(gm);
    const { passed, failed } = await reportOf(gm);
    expect(Object.entries(failed).filter(([id]) => /^(system|adapter|tidy|standIn)/.test(id))).toEqual([]);
    expect(
      Object.keys(passed)
        .filter((id) => id.startsWith("system"))
        .join(" "),
    ).toBe(tried);
    expect(table.world).toEqual(before);
  },
);
