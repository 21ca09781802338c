// Traps, mines and grenades go off through the card of a blast.
import { expect, test } from "vitest";
import { d100, read, send, spotAt } from "../../steps/api.js";
import { openBareTable } from "../../steps/bare.js";
import {
  aimWeapon,
  caughtIn,
  lastBlastCard,
  openBlastPage,
  pressOnCard,
  rowsOf,
  sheetValue,
} from "../../steps/blasts.js";
import { put, stand } from "../../steps/documents.js";
import { cardsOf, choose, goTo, press, roll, textOf, windowOf } from "../../steps/interface.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { openWork, placeWork, plan, space, TRAPPED_HOUSE, workOf } from "../../steps/works.js";
import { createTable } from "../../table/headless/bare-table.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const TRAP = space(5, 6);

async function withTrap(options) {
  const [table, gm, alice] = await tableFor({ system: "dark-heresy", ...options }, "gm", "alice");
  const work = await placeWork(gm, TRAPPED_HOUSE, TRAP);
  await send(gm, "placeHazard", { work, kind: "trap", at: await gm.centre(TRAP) });
  await stand(gm, { "Raider 1": space(5, 4), "Raider 2": space(4, 6) });
  return { table, gm, alice, work };
}

test("a trap goes off as a frag grenade, on one card that names its victim", async () => {
  const { table, gm, alice } = await withTrap();
  await gm.rolls(99, 6, 7);
  await gm.moveToken("Raider 1", space(5, 9));
  expect(await textOf(lastBlastCard(alice))).toMatch(
    /^Frag grenade Raider 1 sets off a grenade trap\. 14 explosive damage/,
  );
  expect([await rowsOf(alice), await sheetValue(gm, "Raider 1", "wounds.value")]).toEqual([["2 × Raider | – | 14"], 0]);
  await pressOnCard(gm, "Apply to all sheets");
  expect([await sheetValue(gm, "Raider 1", "wounds.value"), table.world.messages.length]).toEqual([7, 1]);
});

test("undoing the move gives the trap's damage back", async () => {
  const { table, gm } = await withTrap();
  await gm.rolls(99, 6, 7);
  await gm.moveToken("Raider 1", TRAP);
  await pressOnCard(gm, "Apply to all sheets");
  await gm.undo();
  expect([
    await sheetValue(gm, "Raider 1", "wounds.value"),
    table.world.messages,
    (await workOf(gm)).hazards[0].state,
  ]).toEqual([0, [], "set"]);
});

test("the GM chooses a trap's weapon on the work's page, and a layout keeps it", async () => {
  const { table, gm, alice } = await withTrap();
  expect(await (await openWork(alice)).getByLabel("Goes off as").count()).toBe(0);
  await choose((await openWork(gm)).getByLabel("Goes off as"), "Demolition charge");
  await goTo(gm, "Works", "Your library");
  await windowOf(gm, "library").locator("[data-key=new-layout] summary").click();
  await press(windowOf(gm, "library"), "Save the layout");
  await table.settle();
  const copy = await send(gm, "placeLayout", { layout: "Farm", spot: await spotAt(gm, space(15, 9)) });
  const [{ id: hazard }] = (await read(gm, "worksOf")).find(({ id }) => id === copy).hazards;
  const request = await send(gm, "meetTrap", { work: copy, hazard, token: idFor("Raider 1") });
  await gm.rolls(1, 1, 1, 1);
  await send(gm, "answerRequest", { request, token: idFor("Raider 1"), check: d100(99) });
  // The victim suffers the blast although it stands far from the trap.
  expect(await textOf(lastBlastCard(gm))).toMatch(/^Demolition charge .* Raider 1 – 9 pen\. 7/);
});

test("a hidden token's trap is shown to go off, but not whom it caught", async () => {
  const { gm, alice } = await withTrap();
  await put(gm, { "Raider 1": { hidden: true, name: "Secret" } });
  await stand(gm, { "Raider 2": space(17, 5) });
  await gm.rolls(99, 6, 7);
  await gm.moveToken("Secret", TRAP);
  expect(await textOf(lastBlastCard(alice))).toBe(
    "Frag grenade Someone sets off a grenade trap. 14 explosive damage, rolled on 2d10+1.",
  );
  expect(await rowsOf(gm)).toEqual(["Secret | – | 14"]);
});

test("a trap goes off once among two GM tabs, and a pasted copy of its work does not go off again", async () => {
  const { world, placeWork, order, works } = await openBareTable();
  const work = await placeWork({ blueprint: "minefield" }, 6, 5);
  const token = idFor("Raider 1");
  const request = await order("meetTrap", { work, hazard: works()[0].hazards[0].id, token });
  const table = createTable(world, { latency: () => 20 });
  const [gm] = await table.seat("gm", "gm");
  await table.outcome(gm.send("answerRequest", { request, token, check: d100(99) }));
  const copy = { ...gm.scene.regions.get(work).toObject(), _id: null };
  await table.outcome(gm.game.scenes.getName("Camp").createEmbeddedDocuments("Region", [copy]));
  const landed = table.writes
    .flatMap(({ data }) => entriesOf(flagsOf(data[0]).journal))
    .filter(({ type }) => type === "blast");
  expect([landed.length, table.errors]).toEqual([1, []]);
});

test("a sumped grenade is set off from its card, once, and meets the cover of all inside", async () => {
  const [table, gm, alice] = await tableFor({ system: "dark-heresy" }, "gm", "alice");
  const work = await placeWork(gm, plan("trench", { "grenade-sumps": true }), space(5, 7));
  await put(gm, { Sergeant: space(6, 7), Gunner: space(8, 7) });
  await send(alice, "landGrenade", { work, at: await gm.centre(space(7, 7)) });
  await alice.rolls(5);
  await roll(windowOf(alice, "rolls"));
  await table.settle();
  expect(await cardsOf(alice, "note").getByRole("button").count()).toBe(0);
  await gm.rolls(10, 9);
  await cardsOf(gm, "note").getByRole("button", { name: "Set it off: Frag grenade" }).dblclick();
  expect(await rowsOf(alice)).toEqual(["Sergeant | 12 | 8", "Gunner | 12 | 8"]);
  expect([await cardsOf(gm, "note").getByRole("button").count(), await cardsOf(gm, "blast").count()]).toEqual([0, 1]);
});

test("undoing a trap's blast arms the trap again", async () => {
  const { table, gm } = await withTrap();
  await gm.rolls(99, 6, 7);
  await gm.moveToken("Raider 1", TRAP);
  await pressOnCard(gm, "Undo this blast");
  expect([(await workOf(gm)).hazards.map(({ state }) => state), await cardsOf(gm, "blast").count()]).toEqual([
    ["set"],
    0,
  ]);
  expect(table.errors).toEqual([]);
});

async function offerGrenade() {
  const [table, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await placeWork(gm, plan("trench", { "grenade-sumps": true }), space(5, 7));
  await put(gm, { Sergeant: space(6, 7) });
  const page = await openBlastPage(gm);
  await aimWeapon(gm, "Frag grenade", space(7, 7));
  await press(page, "Let them react");
  await table.settle();
  await gm.rolls(5);
  await roll(windowOf(gm, "rolls"));
  await table.settle();
  return { table, gm, page, setOff: cardsOf(gm, "note").getByRole("button", { name: "Set it off: Frag grenade" }) };
}

test("the page lets go of a grenade that is set off from its card", async () => {
  const { table, page, setOff } = await offerGrenade();
  await setOff.click();
  await table.settle();
  expect([await caughtIn(page), await page.locator("[data-do=apply]").count()]).toEqual([[], 0]);
});

test("a grenade that the page sets off in a later turn is gone from its card", async () => {
  const { table, gm, page, setOff } = await offerGrenade();
  await gm.evaluate(
    async () => void (await Combat.create({ scene: canvas.scene.id, active: true, round: 2, turn: 0 })),
  );
  await page.locator("[data-do=apply]").click();
  await table.settle();
  expect([await cardsOf(gm, "blast").count(), await setOff.count()]).toEqual([1, 0]);
});
