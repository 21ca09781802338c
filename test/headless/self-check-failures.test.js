// Each test breaks something in Foundry or in a game system, and expects the self-check's report to show it.
import { expect, test } from "vitest";
import { CHECKS, keepOnlyChecks, reportOf, runSelfCheck, startSelfCheck } from "../steps/self-check.js";
import { tableFor } from "./table-for.js";

/** Runs only the checks that are expected to fail, and compares their details. */
async function expectFailures(gm, expected) {
  await keepOnlyChecks(gm, Object.keys(expected));
  expect((await runSelfCheck(gm)).failed).toEqual(expected);
}

test("each broken assumption about Foundry fails its own check, with what was expected and found", async () => {
  const [, gm] = await tableFor({ generation: 14 }, "gm");
  await gm.evaluate(() => {
    const { info } = ui.notifications;
    const { callAll } = Hooks;
    CONST.EDGE_SENSE_TYPES.PROXIMITY = 35;
    TokenDocument.prototype.getCompleteMovementPath = (waypoints) => waypoints;
    Object.defineProperty(CONFIG.Tile.documentClass.prototype, "object", {
      get() {
        return { bounds: this };
      },
    });
    ui.notifications.info = (text) => info(foundry.utils.escapeHTML(text));
    Hooks.callAll = (name, ...args) => name === "getHeaderControlsActorSheetV2" || callAll(name, ...args);
    Roll.prototype.evaluate = function () {
      return Object.assign(this, { total: this.formula === "1d100" ? 0.5 : 50 });
    };
    Hooks.on("preDeleteTile", (_tile, options) => void delete options.digIn);
    foundry.canvas.loadTexture = async () => null;
    Scene.prototype.activate = undefined;
  });
  await expectFailures(gm, {
    dice: "1d100: expected true, found 0.5. 2d20kl1 + 50: expected true, found 50.",
    writeOptions: expect.stringMatching(/^deleteTile: expected .*digIn.*, found {}\.$/),
    textures: "foxhole-finished: expected true, found false.",
    sample: expect.stringMatching(/^ground: /),
    walls: "PROXIMITY: expected 30, found 35.",
    tileAnchor: 'center: expected {"x":550,"y":450}, found {"x":700,"y":500}.',
    movementPath: "steps: expected [1,2,3,4], found [1,4].",
    notifications: expect.stringContaining("&lt;b&gt;"),
    sheetButton: "button: expected true, found false.",
    obstacles: "x: expected 800, found 1300.",
    trap: "tested: expected [true], found [false]. x: expected 400, found 700.",
    activation: "Scene#activate: expected true, found false.",
    blast: 'rows: expected [{"damage":"13","who":"Near"}], found [{"damage":"50","who":"Near"}].',
  });
});

test("walls that stop nobody, a wave that comes hidden and a card that is not drawn each fail a check", async () => {
  const [, gm] = await tableFor({}, "gm");
  await gm.evaluate(() => {
    const { move } = TokenDocument.prototype;
    TokenDocument.prototype.move = function (waypoints, options) {
      return move.call(this, waypoints, { ...options, constrainOptions: { ignoreWalls: true } });
    };
    Hooks.on("preCreateToken", (token) => void (token.name.startsWith("Ork") && token.updateSource({ hidden: true })));
    const { callAll } = Hooks;
    Hooks.callAll = (name, ...args) => name === "renderChatMessageHTML" || callAll(name, ...args);
  });
  await expectFailures(gm, {
    workWalls: "through the wall: expected false, found true.",
    gateDoors: "through the shut gate: expected false, found true.",
    waveOfActors: "hidden: expected [false,false], found [true,true].",
    volley: 'rows: expected ["Target"], found [].',
  });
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

const keepLinkedDamage = () =>
  void Hooks.on("preUpdateActor", (actor, changes) => {
    if (!actor.isToken && actor.system.attributes.hp.value === 40) delete changes.system;
  });

const SYSTEM_CHECKS = CHECKS.filter((id) => id.startsWith("system"));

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
  ["dnd5e", "applyDamage", keepLinkedDamage, /^linked sheet after Undo: expected 60, found 40/],
])("in %s, a trial that fails or never ends switches off only %s (%#)", async (system, feature, change, detail) => {
  const [table, gm] = await tableFor({ system }, "gm");
  await gm.evaluate(change);
  await keepOnlyChecks(gm, SYSTEM_CHECKS);
  await startSelfCheck(gm);
  await table.wait(31_000);
  const failures = Object.entries((await reportOf(gm)).failed);
  const id = `system${feature.replace("applyDamage", "apply")}`;
  expect(failures).toEqual([[expect.stringMatching(new RegExp(id, "i")), expect.stringMatching(detail)]]);
  expect([table.world.messages, table.world.settings["dig-in.adapterFailedIn"].split(": ")[1]]).toEqual([[], feature]);
});
