import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { press, read, send, spotAt, tableFor, textOf, windowOf } from "./parts.js";

const { SelfCheck, Menu } = JSON.parse(readFileSync("lang/en.json", "utf8")).DIGIN;
const CHECKS = Object.keys(SelfCheck.Check);
const V14_ONLY = ["regionOwners", "levels", "upperLevel"];

const start = async (gm) => press(await gm.tab("settings"), Menu.selfCheck.label);

/** Waits for the report, and gives its text and, by status, each check's detail by its id. */
async function finish(gm) {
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
async function run(gm) {
  const state = async () => ({
    world: structuredClone(gm.table.world),
    viewed: await gm.evaluate(() => [canvas.scene?.name, canvas.stage?.pivot.x, canvas.stage?.pivot.y]),
    windows: await gm.page
      .locator(".application:not(#dig-in-self-check)")
      .evaluateAll((all) => all.map(({ id }) => id)),
  });
  const before = await state();
  await start(gm);
  const report = await finish(gm);
  expect(await state()).toEqual(before);
  return report;
}

test.each([
  { system: "generic", variant: "v1", generation: 13 },
  { system: "generic", variant: "v2", generation: 14 },
  { system: "lancer", generation: 13 },
  { system: "dark-heresy", generation: 14 },
  { system: "wh40k-rpg", generation: 14 },
])("every check passes in $system on v$generation, and the world is left as it was", async (setup) => {
  const [, gm] = await tableFor(setup, "gm");
  const { passed, failed, skipped, text } = await run(gm);
  expect(failed).toEqual({});
  const untried = [...(setup.system === "generic" ? ["adapter"] : []), ...(setup.generation < 14 ? V14_ONLY : [])];
  expect(Object.keys(passed).sort()).toEqual(CHECKS.filter((id) => !untried.includes(id)).sort());
  for (const id of untried) expect(skipped[id]).toMatch(/\w+\./);
  expect(text).toMatch(new RegExp(`Dig In \\d\\S+, Foundry ${setup.generation}\\.\\d+, ${setup.system} \\d`));
});

test("a fight in progress is untouched, its player is left in peace, and the report can be copied", async () => {
  const [table, gm, alice] = await tableFor({ generation: 14 }, "gm", "alice");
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

  const { failed, text } = await run(gm);
  expect(failed).toEqual({});
  expect(await seen()).toEqual(before);
  expect(await alice.notifications()).toEqual([]);

  const report = windowOf(gm, "self-check");
  await press(report, SelfCheck.copy);
  await report.getByText(SelfCheck.copied).waitFor();
  expect(await gm.evaluate(() => navigator.clipboard.readText())).toBe(text);
  expect(text).toContain(SelfCheck.Limit.socket);
  expect(await gm.axe(report)).toEqual([]);
  await gm.screenshot("self-check");

  const settings = await alice.tab("settings");
  expect(await settings.getByRole("button", { name: Menu.reference.label }).count()).toBe(1);
  expect(await settings.getByRole("button", { name: Menu.selfCheck.label }).count()).toBe(0);

  const second = await table.join("gm2");
  const writes = table.writes;
  await start(second);
  await expect.poll(() => second.notifications("warn")).toEqual([expect.stringContaining("Gamemaster")]);
  expect(table.writes).toBe(writes);
});

test("with the canvas switched off, the checks that need it are skipped and say why", async () => {
  const [table] = await tableFor({ generation: 14 });
  const { failed, skipped, passed } = await run(await table.join("gm", { noCanvas: true }));
  expect(failed).toEqual({});
  expect(skipped.overlay).toBe(SelfCheck.Skip.noCanvas);
  expect(passed).toHaveProperty("rounds");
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
  const { failed } = await run(gm);
  expect(failed).toEqual({
    dice: "1d100: expected true, found 0.5.",
    writeOptions: expect.stringMatching(/^deleteTile: expected .*digIn.*, found {}\.$/),
    textures: "foxhole-finished: expected true, found false.",
    sample: expect.stringMatching(/^ground: /),
    walls: "PROXIMITY: expected 30, found 35.",
    tileAnchor: 'center: expected {"x":550,"y":450}, found {"x":700,"y":500}.',
    movementPath: "steps: expected [1,2,3,4], found [1,4].",
    overlay: expect.stringMatching(/^centred: expected true, found \d+\.$/),
    notifications: expect.stringContaining("&lt;b&gt;"),
    sheetButton: "button: expected true, found false.",
    trap: "tested: expected [true], found [false].",
  });
  expect(await textOf(windowOf(gm, "self-check").locator("[data-status=failed]"))).toContain(SelfCheck.Check.walls);
  await gm.screenshot("self-check-failed");
});

test("a game system that has changed fails the adapter's contract", async () => {
  const [, gm] = await tableFor({ system: "generic" }, "gm");
  await gm.evaluate(() => game.modules.get("dig-in").api.registerSystem({ id: "generic", skillTotal: () => NaN }));
  expect((await run(gm)).failed).toEqual({ adapter: expect.stringContaining("NaN") });
});

test("a check that never ends is given up on, and what it makes afterwards is deleted", async () => {
  const [table, gm] = await tableFor({ generation: 13 }, "gm");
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
  expect((await run(gm)).failed).toEqual({ unlinked: "It did not end within 30 seconds." });
  const writes = table.writes;
  await gm.evaluate(() => globalThis.answerLate());
  await expect.poll(() => table.writes).toBe(writes + 2);
  expect(table.world.actors).toEqual(actors);
});

test("what cannot be deleted is reported and stops the run, and the next run clears it away", async () => {
  const [table, gm] = await tableFor({ generation: 13 }, "gm");
  const before = structuredClone(table.world);
  await gm.evaluate(() => void (Scene.deleteDocuments = () => Promise.reject(new Error("No deleting."))));
  await start(gm);
  const { failed, skipped } = await finish(gm);
  expect(failed).toEqual({ tidy: 'scenes: expected 0, found 1. errors: expected [], found ["No deleting."].' });
  expect(skipped.rounds).toBe(SelfCheck.Skip.untidy);

  await gm.reload();
  await start(gm);
  expect((await finish(gm)).failed).toEqual({});
  expect(table.world).toEqual(before);
});

test("the manual names every check, and no other", () => {
  const cells = readFileSync("docs/foundry-calls.md", "utf8").matchAll(/^\|.*\|([^|]*)\|$/gm);
  const named = [...cells].flatMap(([, cell]) => [...cell.matchAll(/`(\w+)`/g)].map(([, id]) => id));
  expect([...new Set(named)].sort()).toEqual(CHECKS.toSorted());
});

test("no template names a value in a way that another package's helper could answer for", () => {
  const templates = readdirSync("templates", { recursive: true }).filter((path) => path.endsWith(".hbs"));
  const bare = templates.flatMap(
    (path) => readFileSync(`templates/${path}`, "utf8").match(/{{~?(?!else\b|this\b)\w+~?}}/g) ?? [],
  );
  expect(templates).not.toEqual([]);
  expect(bare).toEqual([]);
});
