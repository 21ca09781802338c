import { expect, test } from "vitest";
import { send } from "../../steps/api.js";
import { change, stand, totals } from "../../steps/documents.js";
import {
  cardsOf,
  hudAction,
  hudLabels,
  markOn,
  openTool,
  pinsOn,
  press,
  shut,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import {
  artOn,
  fortifyFarm,
  openWork,
  placeFinished,
  plan,
  tilesAt,
  wallOf,
  wireOn,
  workOf,
} from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const ALL = { "firing-holes": true, barricades: true, "stairs-removed": true };
const [CLOSED, OPEN, LOCKED] = [0, 1, 2];
const box = (x, y, width, height) => [{ type: "rectangle", x, y, width, height }];
const STAIRS = { name: "Stairs", shapes: box(1300, 200, 100, 100), behaviors: [{ name: "Up", type: "teleportToken" }] };

async function draw(gm, region) {
  const data = { _id: idFor(region.name), ...region };
  await gm.evaluate(
    (one) => canvas.scene.createEmbeddedDocuments("Region", [one], { keepId: true }).then(() => null),
    data,
  );
  await gm.table.settle();
}

async function breach(client, token, skill, die) {
  await hudAction(client, token, "Breach the barricade (full action)");
  const window = windowOf(client, "breach");
  await window.getByLabel("Test").selectOption(skill);
  await type(window.getByLabel("Skill total"), "40");
  await client.rolls(die);
  await window.getByRole("button", { name: "Roll", exact: true }).click();
  await window.waitFor({ state: "detached" });
  await client.table.settle();
}

/** Whether a strip of a house's art, lying along one of the axes, is over a point. */
function covers(tile, x, y, generation) {
  const share = generation >= 14 ? 0 : 0.5;
  const [across, down] = tile.rotation % 180 === 0 ? [tile.width, tile.height] : [tile.height, tile.width];
  return (
    Math.abs(tile.x + tile.width * share - x) <= across / 2 && Math.abs(tile.y + tile.height * share - y) <= down / 2
  );
}

const coverAgainst = (client, target, attacker) =>
  client.evaluate(
    (names) =>
      game.modules.get("dig-in").api.protectionOf(...names.map((name) => canvas.scene.tokens.getName(name)))?.cover,
    [target, attacker],
  );

test.each([13, 14])(
  "on v%i firing holes, barricades and the ladder change walls and stairs, and demolition restores every one",
  async (generation) => {
    const [table, gm, alice] = await tableFor({ generation }, "gm", "alice");
    await draw(gm, STAIRS);
    const map = () => structuredClone([table.scene().walls, table.scene().regions.map(({ behaviors }) => behaviors)]);
    const before = map();
    const work = await fortifyFarm(gm, plan("house", ALL), { finished: false });
    const hers = await openWork(alice);
    await hers.getByLabel("Wall 7 (south)").check();
    await hers.getByLabel("Escape route").selectOption("Door 11 (west)");
    const his = await openWork(gm);
    await his.getByRole("group", { name: "Stairs removed" }).getByLabel("Stairs").check();
    await table.settle();
    expect(map()).toEqual(before);

    await send(gm, "finishWork", { work, outright: true });
    const doors = () => ["front door", "back door"].map((name) => wallOf(table, name).ds);
    expect(wallOf(table, "south wall")).toMatchObject({ sight: 0, light: 0, move: 20 });
    expect(doors()).toEqual([LOCKED, CLOSED]);
    const blocked = (x, y) => table.scene().tiles.some((tile) => covers(tile, x, y, generation));
    expect([blocked(1150, 486), blocked(1014, 350)]).toEqual([true, false]);
    await hers.getByLabel("Escape route").selectOption("Window 2 (north)");
    await expect.poll(doors).toEqual([LOCKED, LOCKED]);
    expect(["north window", "east window"].map((name) => wallOf(table, name).move)).toEqual([0, 20]);
    await shut(alice, "work");
    await shut(gm, "work");

    await stand(gm, { Sergeant: { i: 3, j: 12 }, "Raider 1": { i: 5, j: 11 }, "Raider 2": { i: 3, j: 14 } });
    expect(await markOn(alice, "Sergeant")).toBe("Cover 16, concealment −20. Alpha, standing");
    const stairsOff = () => table.scene().regions.find(({ name }) => name === "Stairs").behaviors[0].disabled;
    await hudAction(alice, "Sergeant", "Pull up the ladder (free action)");
    expect(stairsOff()).toBe(true);
    await hudAction(alice, "Sergeant", "Let down the ladder");
    expect(stairsOff()).toBe(false);
    await hudAction(alice, "Sergeant", "Pull up the ladder");

    await breach(gm, "Raider 1", "athletics", 41);
    expect(await textOf(cardsOf(alice, "note"))).toContain("Raider 1 fails to breach the barricade.");
    expect(doors()).toEqual([LOCKED, LOCKED]);
    await breach(gm, "Raider 1", "demolition", 40);
    expect(doors()).toEqual([OPEN, LOCKED]);
    expect(await hudLabels(gm, "Raider 1")).toEqual([]);
    await breach(gm, "Raider 2", "athletics", 1);
    expect(wallOf(table, "east window").move).toBe(0);
    expect(artOn(table)).toEqual(["house-finished", "house-worn"]);
    expect([blocked(1150, 486), blocked(1014, 350)]).toEqual([false, true]);

    await press(await openWork(gm), "Repair");
    await expect.poll(doors).toEqual([LOCKED, LOCKED]);
    expect(wallOf(table, "east window").move).toBe(20);

    await press(his, "Demolish");
    await press(windowOf(gm, "ask"), "Demolish");
    await expect.poll(map).toEqual(before);
    expect(table.scene().tiles).toEqual([]);
    expect(await markOn(alice, "Sergeant")).toBeNull();
  },
);

test("a house dragged onto a map without walls has every option, and its post takes one observer", async () => {
  const edit = totals({ Sergeant: { "lore-tactica": 80, athletics: 85 } });
  const [table, gm, alice, bob] = await tableFor({ edit }, "gm", "alice", "bob");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByRole("radio", { name: "House" }).check();
  await type(builder.getByLabel("Building's cover"), "13");
  await type(builder.getByLabel("Capacity"), "4");
  await type(builder.getByLabel("Name"), "Alpha");
  for (const option of [
    "Has an attic",
    "Sandbags",
    "Firing holes",
    "Barricades",
    "Stairs removed",
    "Observation post",
  ]) {
    await builder.getByLabel(option).check();
  }
  await gm.dropOnMap(builder.locator("[draggable=true]"), { i: 6, j: 6 });
  expect(artOn(table)).toEqual(["house-site"]);

  await press(cardsOf(alice, "work"), "Roll");
  const sheet = windowOf(alice, "character");
  await expect.poll(() => textOf(sheet)).toContain("Lore (Tactica) 80 This test +10 Target 90");
  const allowed = ["Lore (Tactica): 80", "Athletics: 85", "Lore (War)", "Technomat"];
  expect(await sheet.getByLabel("Test").locator("option").allTextContents()).toEqual(allowed);
  await alice.rolls(1);
  await sheet.getByRole("button", { name: "Roll", exact: true }).click();
  await type(sheet.getByLabel("Bonus DoS"), "1");
  await press(cardsOf(alice, "work"), "Finish");
  await stand(gm, { Sergeant: { i: 6, j: 6 }, Gunner: { i: 7, j: 7 }, Medic: { i: 6, j: 8 } });
  expect(await markOn(bob, "Sergeant")).toBe("Cover 17, concealment −20. Alpha, standing");
  await sheet.getByRole("button", { name: "Take the observation post (half action)", exact: true }).click();
  await expect
    .poll(() => markOn(bob, "Sergeant"))
    .toBe("Cover 7, concealment −10. Alpha, at the observation post. +20 Awareness to notice enemies approaching");
  await hudAction(bob, "Gunner", "Take the observation post");
  expect(await bob.notifications("warn")).toEqual(["The observation post is taken."]);
  await press(sheet, "Leave the observation post");
  await press(sheet, "Pull up the ladder");
  const window = await openWork(bob);
  await expect
    .poll(() => textOf(window))
    .toMatch(/The map has no walls here.*no doors or windows.*The ladder is pulled up/);
  await gm.page
    .locator(".dig-in-window [aria-label='Close Window']")
    .evaluateAll((all) => all.forEach((one) => one.click()));
  await breach(gm, "Medic", "athletics", 5);
  expect(await textOf(window)).toContain("The barricades have been breached.");
  expect(table.scene().walls.filter(({ flags }) => flags["dig-in"])).toEqual([]);
});

test("storeys share one capacity, firing holes cover between them, and each takes its own hazards along", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await draw(gm, { name: "Loft", shapes: box(1000, 700, 400, 300) });
  const window = { _id: idFor("loft door"), c: [1000, 800, 1000, 900], door: 1 };
  await gm.evaluate(
    (wall) => canvas.scene.createEmbeddedDocuments("Wall", [wall], { keepId: true }).then(() => null),
    window,
  );
  const addons = { "firing-holes": true, barricades: true, "grenade-traps": 1, wire: { door: 1 } };
  await fortifyFarm(gm, plan("house", addons, { capacity: 3 }));
  const work = await openWork(gm);
  await work.getByRole("group", { name: "Other storeys" }).getByLabel("Loft").check();
  await expect.poll(() => wallOf(table, "loft door").ds).toBe(LOCKED);
  await stand(gm, { Sergeant: { i: 8, j: 11 }, "Raider 1": { i: 3, j: 11 }, "Raider 2": { i: 8, j: 12 } });
  await stand(gm, { Gunner: { i: 3, j: 12 } });
  expect(await markOn(alice, "Gunner")).toBe("No cover: these works are full");
  expect(await coverAgainst(gm, "Sergeant", "Raider 1")).toBe(16);
  expect(await coverAgainst(gm, "Sergeant", "Raider 2")).toBeUndefined();

  await gm.dropOnMap(work.locator("[data-kind=trap]"), { i: 9, j: 13 });
  await gm.dropOnMap(work.locator("[data-kind=wire]"), { i: 5, j: 11 });
  await change(gm, "regions", idFor("Loft"), { shapes: box(500, 700, 400, 300) });
  expect(await pinsOn(alice, "trap")).toEqual(["850,950 Armed."]);
  expect(tilesAt(table, "wire")).toEqual(["1150,550"]);
  expect(wallOf(table, "loft door").ds).toBe(CLOSED);
  await change(gm, "regions", idFor("Loft"), null);
  expect(await pinsOn(alice, "trap")).toEqual([]);
  await change(gm, "regions", idFor("Farmhouse"), null);
  expect(wallOf(table, "front door")).toMatchObject({ ds: CLOSED, flags: {} });
});

test("a character's open window offers Breach once they have walked up to a barricade", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByRole("radio", { name: "House" }).check();
  for (const option of ["Barricades", "Already finished"]) await builder.getByLabel(option).check();
  await builder.getByLabel("Side").selectOption("Enemy");
  await press(builder, "Build on this Region");
  // Nothing else would lead the GM to the escape route of works that are placed finished.
  await windowOf(gm, "work").getByLabel("Escape route").waitFor();
  await hudAction(alice, "Sergeant", "Dig In");
  await alice.moveToken("Sergeant", { i: 3, j: 9 });
  await press(windowOf(alice, "character"), "Breach the barricade");
  await windowOf(alice, "breach").waitFor();
  expect(await textOf(alice.page.locator(".dig-in"))).not.toContain("House 1");
});

test("a token between two barricaded houses breaches the one that was chosen last", async () => {
  const [table, gm] = await tableFor({ edit: totals({ Raider: { athletics: 40 } }) }, "gm");
  const house = plan("house", { barricades: true }, { capacity: 1 });
  const alpha = await placeFinished(gm, "Alpha", house, { i: 8, j: 4 });
  const bravo = await placeFinished(gm, "Bravo", house, { i: 8, j: 6 });
  await stand(gm, { "Raider 1": { i: 8, j: 5 } });
  for (const work of [alpha, bravo]) {
    await (await gm.openHud("Raider 1")).locator(`[data-dig-in="breach-${work}"]`).click();
    await table.settle();
    await gm.evaluate(() => canvas.tokens.hud.close());
  }
  await gm.rolls(5);
  await windowOf(gm, "breach").getByRole("button", { name: "Roll", exact: true }).click();
  await table.settle();
  const hud = await gm.openHud("Raider 1");
  const stillOffered = await hud
    .locator("[data-dig-in^=breach]")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.digIn));
  expect(stillOffered).toEqual([`breach-${alpha}`]);
});

test("on v14 a storey's art, wire and traps are on its own level", async () => {
  const [ground, upper] = ["defaultLevel0000", idFor("upper")];
  const edit = (world) => {
    totals({ Raider: { awareness: 40 } })(world);
    world.scenes[0].levels.push({ _id: upper, name: "Loft", elevation: { bottom: 6, top: 12 } });
  };
  const [table, gm] = await tableFor({ generation: 14, edit }, "gm");
  await change(gm, "regions", idFor("Farmhouse"), { levels: [ground] });
  await draw(gm, { name: "Loft", shapes: box(1000, 200, 400, 300), levels: [upper] });
  await fortifyFarm(gm, plan("house", { "grenade-traps": 1, wire: { window: 1 } }));
  const work = await openWork(gm);
  await work.getByRole("group", { name: "Other storeys" }).getByLabel("Loft").check();
  await work.getByLabel("Place on").selectOption("Loft");
  await gm.dropOnMap(work.locator("[data-kind=trap]"), { i: 3, j: 12 });
  await gm.dropOnMap(work.locator("[data-kind=wire]"), { i: 2, j: 11 });
  expect(wireOn(table).map(({ levels }) => levels)).toEqual([[upper]]);
  const onLevel = (level) => table.scene().tiles.filter(({ levels }) => levels.join() === level).length;
  expect(onLevel(upper)).toBe(onLevel(ground) + 1);

  await gm.rolls(99);
  await stand(gm, { "Raider 1": { i: 3, j: 12 } });
  expect((await workOf(gm)).hazards[0].state).toBe("set");
  await change(gm, "tokens", idFor("Raider 2"), { level: upper });
  await stand(gm, { "Raider 2": { i: 3, j: 12, elevation: 6 } });
  await expect.poll(async () => (await workOf(gm)).hazards[0].state).toBe("spent");
});
