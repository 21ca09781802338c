import { expect, test } from "vitest";
import { read, send } from "../steps/api.js";
import { startReadyMade } from "../steps/defences.js";
import { put, stand } from "../steps/documents.js";
import {
  answer,
  closeWindows,
  goBack,
  goTo,
  hudAction,
  openTool,
  openWindows,
  press,
  shows,
  windowOf,
} from "../steps/interface.js";
import { begin, boardOf, placeObjective, startSitrep } from "../steps/sitrep.js";
import { fortifyFarm, FOXHOLE, openWork, placeSite, placeWork, TRAPPED_HOUSE, TRENCH } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { listBrokenWords, measureVisibleShare } from "./inspect.js";
import { tableFor } from "./table-for.js";

/** Whether a space or a point is under a window or the sidebar, or off the screen, with the map as it is now. */
const isCovered = async (client, place) =>
  client.evaluate(
    (point) => {
      const { x, y } = globalThis.practiceTable.map.toScreen(point);
      return !document.elementFromPoint(x, y)?.closest("#board");
    },
    await client.centre(place),
  );

async function expectInSight(client, what, places) {
  await client.table.settle();
  const covered = [];
  for (const place of await places()) covered.push(await isCovered(client, place));
  expect(new Set(covered), what).toEqual(new Set([false]));
}

/** Pans the map so that a space is at a point of the screen. */
async function bring(client, place, to) {
  await client.evaluate(
    ([point, { x, y }]) => {
      const { map } = globalThis.practiceTable;
      const there = map.toScene({ clientX: x, clientY: y });
      map.pan({ x: canvas.stage.pivot.x + point.x - there.x, y: canvas.stage.pivot.y + point.y - there.y });
    },
    [await client.centre(place), to],
  );
}

async function expectApart(client, ...kinds) {
  await client.table.settle();
  const [a, b] = await Promise.all(kinds.map((kind) => windowOf(client, kind).boundingBox()));
  const overlap = (start, length) => a[start] < b[start] + b[length] && b[start] < a[start] + a[length];
  expect(overlap("x", "width") && overlap("y", "height"), kinds.join(" over ")).toBe(false);
}

/** Just inside the corners of the Region that was made last. */
function lastRegionOn(table) {
  const { points } = table.scene().regions.at(-1).shapes[0];
  const [xs, ys] = [0, 1].map((axis) => {
    const all = points.filter((_, at) => at % 2 === axis);
    return [Math.min(...all) + 30, Math.max(...all) - 30];
  });
  return xs.flatMap((x) => ys.map((y) => ({ x, y })));
}

test("a house stays in sight as its page opens, and a name of 80 letters stays inside the window", async () => {
  const [, gm] = await tableFor({}, "gm");
  const name = "W".repeat(80);
  await fortifyFarm(gm, TRAPPED_HOUSE, { name });
  await openTool(gm, "works");
  const overflows = () => gm.page.locator(".dig-in-body").evaluate((body) => body.scrollWidth > body.clientWidth);
  expect(await overflows()).toBe(false);
  await bring(gm, { i: 3, j: 11 }, { x: 300, y: 300 });
  await press(windowOf(gm, "works"), name);
  await gm.screenshot("placement-house");
  for (const j of [10, 13]) expect(await isCovered(gm, { i: 3, j })).toBe(false);
  expect(await overflows()).toBe(false);
  await send(gm, "editWork", {
    work: idFor("Farmhouse"),
    switches: { name: "Nordwestverteidigungslinie Schützengraben" },
  });
  await placeSite(gm, "Unteroffiziersunterstand", TRENCH, { i: 9, j: 9 }, { hidden: true });
  await send(gm, "setPreparation", { hours: 9 });
  for (const open of [() => goBack(gm), () => goTo(gm, "Plan")]) {
    await open();
    expect(await gm.page.locator("body").evaluate(listBrokenWords)).toEqual([]);
  }
});

test("the scoreboard opens clear of the objectives, after a reload where it was dragged, and moves up as it grows", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const places = [
    { i: 1, j: 15 },
    { i: 3, j: 17 },
    { i: 8, j: 9 },
  ];
  for (const place of places) await placeObjective(gm, "Mast", place);
  await startSitrep(gm);
  for (const place of places) expect(await isCovered(alice, place)).toBe(false);
  const { x, y } = await boardOf(alice).boundingBox();
  await alice.drag({ x: x + 100, y: y + 15 }, { x: 500, y: 115 });
  await alice.reload();
  expect(await boardOf(alice).boundingBox()).toMatchObject({ x: 400, y: 100 });

  await press(boardOf(gm), "Show or hide the details");
  await gm.table.wait(400);
  const board = await boardOf(gm).boundingBox();
  await gm.drag({ x: board.x + 100, y: board.y + 15 }, { x: 400, y: 700 });
  await press(boardOf(gm), "Show or hide the details");
  const isOnScreen = (frame) => frame.offsetHeight > 250 && frame.getBoundingClientRect().bottom <= innerHeight;
  await expect.poll(() => boardOf(gm).evaluate(isOnScreen)).toBe(true);
});

test("works that are placed, drawn, moved or shown by buttons and keys are in sight", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const lastWork = () => lastRegionOn(table);
  const select = (name) => gm.evaluate((id) => void canvas.tokens.get(id).control(), idFor(name));
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await press(builder, /^Place/);
  await expectInSight(gm, "a trench in the middle of the view", lastWork);
  await press(builder, "Save this plan to your library");
  await goTo(gm, "Works", "Your library");
  await press(windowOf(gm, "library"), /^Place/);
  await expectInSight(gm, "a plan from the library", lastWork);
  await goTo(gm, "Works", "New works");

  const start = { i: 2, j: 6 };
  await put(gm, { Sergeant: start });
  await select("Sergeant");
  await bring(gm, start, { x: 250, y: 250 });
  await press(builder, "corner by corner");
  for (const [key, place] of [
    ["ArrowRight", start],
    ["ArrowDown", { i: 3, j: 7 }],
  ]) {
    await gm.page.keyboard.press(key);
    await expectInSight(gm, "a line drawn by keys", () => [place]);
  }
  await press(windowOf(gm, "drawing"), "Cancel");
  await bring(gm, start, { x: 250, y: 250 });
  await press(builder, /^Place/);
  await expectInSight(gm, "a trench at a token under the builder", lastWork);
  await closeWindows(gm);

  const work = await openWork(gm, (await read(gm, "worksOf")).at(-1).name);
  await work.getByText("Move or turn").click();
  const { x, y } = await work.boundingBox();
  await bring(gm, start, { x: x + 100, y: y + 100 });
  await work.locator("[data-do=step]").first().click();
  await expectInSight(gm, "works that are moved", lastWork);
  await gm.drag({ x: x + 100, y: y + 15 }, { x: 450, y: 25 });
  await work.locator("[data-do=pan]").click();
  await expectInSight(gm, "works that are shown", () => [{ i: 2, j: 9 }]);
  await closeWindows(gm);

  await gm.evaluate(() => game.modules.get("dig-in").api.open("blast"));
  await bring(gm, start, { x: 250, y: 100 });
  await press(windowOf(gm, "blast"), /^Place/);
  await expectInSight(gm, "a blast", () => [start]);
});

test("a sitrep's pieces are in sight as it is set up, and the main window opens beside the scoreboard", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const centresOf = (names) => Promise.all(names.map(async (name) => (await gm.token(name)).centre));
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  await press(setup, "Lay it out");
  await expectInSight(gm, "the objectives", () => centresOf(["Flag", "Terminal", "Crate", "Relay"]));
  await press(setup, "Place: Reactor");
  await expectInSight(gm, "one more", () => centresOf(["Reactor"]));
  await press(setup, "Zones");
  await windowOf(gm, "zones").locator("[data-do=add]").click();
  await expectInSight(gm, "a new zone", () => lastRegionOn(table));
  await goTo(gm, "Enemy", "Waves");
  await expectInSight(gm, "the enemy", () => centresOf(["Raider 1", "Raider 2", "Raider 3", "Raider 4"]));
  await closeWindows(gm);

  await bring(gm, (await gm.token("Flag")).centre, { x: 300, y: 300 });
  await openTool(gm, "sitrep");
  await expectInSight(gm, "an objective, another day", () => centresOf(["Flag"]));
  await press(setup, "Begin the fight");
  await table.settle();
  const { x, y } = await boardOf(gm).boundingBox();
  await gm.drag({ x: x + 100, y: y + 15 }, { x: 800, y: 25 });
  await hudAction(gm, "Sergeant", "Dig In");
  await expectApart(gm, "character", "scoreboard");
});

test("with the longest page, scoreboard and prompt open at once, half of the map stays visible", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm);
  await send(gm, "briefSitrep", { changes: { stakes: "The farm.\n".repeat(20) } });
  const work = await placeSite(gm, "Alpha", TRENCH, { i: 9, j: 3 });
  await openTool(gm, "builder");
  await send(gm, "callForTests", { work, tokens: [1, 2, 3, 4, 5].map((number) => idFor(`Guardsman ${number}`)) });
  await gm.screenshot("placement-fullest");
  expect((await openWindows(gm)).sort()).toEqual(["builder", "rolls", "scoreboard"]);
  expect(await gm.evaluate(measureVisibleShare)).toBeGreaterThanOrEqual(0.5);
});

test("a Size 3 objective's rate lies on it on hexes, and a waiting badge lies over no other", async () => {
  const [, gm] = await tableFor({ grid: "hex-rows" }, "gm");
  await begin(gm, { mode: "holdout" });
  await placeWork(gm, FOXHOLE, { i: 6, j: 5 });
  await stand(gm, { Sergeant: { i: 6, j: 5 }, Gunner: { i: 6, j: 5 } });
  await gm.screenshot("placement-marks");
  const boxOf = (selector) => gm.page.locator(`.dig-in-overlay ${selector}`).boundingBox();
  const [rate, token] = [await boxOf(".dig-in-control"), await boxOf(".dig-in-frame:has(.dig-in-control)")];
  const offset = (start, length) => rate[start] + rate[length] / 2 - token[start] - token[length] / 2;
  expect(Math.hypot(offset("x", "width"), offset("y", "height"))).toBeLessThan(token.width * 0.4);
  const [seated, waiting] = [await boxOf(".dig-in-badge:not(.dig-in-queued)"), await boxOf(".dig-in-queued")];
  expect(waiting.y).toBeGreaterThan(seated.y + seated.height);
});

test("the map pans to the squad, a new wave, the mortar's targets and a character whose page opens", async () => {
  const [table, gm] = await tableFor({ system: "lancer", players: 2 }, "gm");
  const centresOf = (...names) => Promise.all(names.map(async (name) => (await gm.token(name)).centre));
  const squad = () => centresOf("Anvil", "Kestrel");
  await startReadyMade(gm, "The Saltpan Gun");
  await expectInSight(gm, "the squad", squad);

  await send(gm, "setBlastReminder", { weapon: "mortar-shell" });
  await press(windowOf(gm, "board"), "Begin the fight");
  await answer(gm, "Begin the fight");
  await table.wait(400);
  await press(boardOf(gm), "Bring on");
  await shows(boardOf(gm)).toContain("2 of 2 standing");
  await expectInSight(gm, "the wave", () => centresOf("Striker 1", "Saboteur 1"));

  await gm.evaluate(() => canvas.animatePan({ x: 500, y: 900 }));
  await table.wait(400);
  await press(boardOf(gm), "Aim this round");
  await expectInSight(gm, "the mortar's targets", squad);

  await closeWindows(gm);
  await gm.evaluate(() => canvas.animatePan({ x: 1400, y: 900 }));
  await hudAction(gm, "Anvil", "Dig In");
  await expectInSight(gm, "the character", () => centresOf("Anvil"));
});
