import { expect, test } from "vitest";
import { read, send, spotAt } from "../steps/api.js";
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
  const [, gm] = await tableFor(setup, "gm");
  const { passed, failed, skipped, text } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  const untried = [
    "diceSoNice",
    ...(setup.system === "generic" ? ["adapter", "systemAttack"] : []),
    ...(setup.generation < 14 ? V14_ONLY : []),
  ];
  expect(Object.keys(passed).sort()).toEqual(CHECKS.filter((id) => !untried.includes(id)).sort());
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

test("each broken assumption fails its own check, with what was expected and found", async () => {
  const [, gm] = await tableFor({ generation: 14 }, "gm");
  await gm.evaluate(() => {
    const { prototype: token } = TokenDocument;
    const { prototype: tile } = CONFIG.Tile.documentClass;
    const { info } = ui.notifications;
    const { callAll } = Hooks;
    CONST.EDGE_SENSE_TYPES.PROXIMITY = 35;
    token.getCompleteMovementPath = (waypoints) => waypoints;
    Object.defineProperty(tile, "object", {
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
    document.querySelector("#measurement").style.translate = "40px";
  });
  const { failed } = await runSelfCheck(gm);
  expect(failed).toEqual({
    dice: "1d100: expected true, found 0.5. 2d20kl1 + 50: expected true, found 50.",
    writeOptions: expect.stringMatching(/^deleteTile: expected .*digIn.*, found {}\.$/),
    textures: "foxhole-finished: expected true, found false.",
    sample: expect.stringMatching(/^ground: /),
    walls: "PROXIMITY: expected 30, found 35.",
    tileAnchor: 'center: expected {"x":550,"y":450}, found {"x":700,"y":500}.',
    movementPath: "steps: expected [1,2,3,4], found [1,4].",
    overlay: expect.stringMatching(/^centred: expected true, found \d+\.$/),
    notifications: expect.stringContaining("&lt;b&gt;"),
    sheetButton: "button: expected true, found false.",
    drawing: expect.stringMatching(/^at: /),
    obstacles: "x: expected 800, found 1300.",
    trap: "tested: expected [true], found [false]. x: expected 400, found 700.",
  });
  expect(await textOf(windowOf(gm, "self-check").locator("[data-status=failed]"))).toContain(SelfCheck.Check.walls);
  await gm.screenshot("self-check-failed");
});
