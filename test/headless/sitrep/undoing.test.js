// These tests cover what a reset, an undo or a removal would otherwise leave behind.
import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { openBareTable, spotOf } from "../../steps/bare.js";
import { changeCombat, put } from "../../steps/documents.js";
import { answer, cardsOf, goTo, markOn, openTool, press, textOf, windowOf } from "../../steps/interface.js";
import { openPlanning } from "../../steps/preparation.js";
import { begin, fight, placeObjective, placeZone, toolsOf } from "../../steps/sitrep.js";
import { flagsOf } from "../../steps/stored-world.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const MEDIC = { token: idFor("Medic") };

/** The Medic has hold of the crate, which lies east of her. Bob plays the Gunner, and Carol the Medic. */
async function carry(...logins) {
  const [table, gm, ...players] = await tableFor({}, "gm", ...logins);
  await placeObjective(gm, "Crate", { i: 6, j: 3 });
  await placeZone(gm, "extraction", { i: 4, j: 0 }, 3);
  await fight(gm, { mode: "transport" });
  await send(gm, "handle", MEDIC);
  return [table, gm, ...players];
}

const countHandlers = async (client) => (await read(client, "sitrepOf")).handlers.length;

test("after a reset in round 7, waves count from the new start and the arrived one is recalled", async () => {
  const [, gm] = await tableFor({}, "gm");
  const { combat } = await begin(gm, { pcs: 20 });
  const wave = await send(gm, "setWave", { round: 2, tokens: [idFor("Raider 2")] });
  await send(gm, "setWave", { round: 4, tokens: [idFor("Raider 3")] });
  await changeCombat(gm, combat, { round: 7 });
  await send(gm, "sendWave", { wave });
  await press(await toolsOf(gm), "Restart the sitrep");
  expect(await textOf(windowOf(gm, "ask"))).toContain("Also recall the wave that has arrived");
  await answer(gm, "Restart the sitrep");
  await send(gm, "startSitrep", { pcs: 4, combat });
  expect((await read(gm, "sitrepOf")).waves).toMatchObject([{ round: 8, arrived: false }, { round: 10 }]);
  expect(await cardsOf(gm, "wave").count()).toBe(0);
});

test.each([
  ["Reveal", false],
  ["Keep hidden", true],
])("removing a wave asks about its tokens: %s", async (button, hidden) => {
  const [table, gm] = await tableFor({}, "gm");
  await begin(gm);
  await send(gm, "setWave", { round: 2, tokens: [idFor("Raider 2")] });
  await toolsOf(gm);
  await goTo(gm, "Enemy", "Waves");
  await press(windowOf(gm, "waves"), "Remove this wave");
  expect(await answer(gm, button)).toContain("Raider 2 is hidden because of this wave");
  expect(table.scene().tokens.find(({ name }) => name === "Raider 2").hidden).toBe(hidden);
});

test("undoing an extraction gives no hold back to a token that is out of reach", async () => {
  const { order, stand, startTransport, sitrep, run, gm } = await openBareTable();
  const { crate } = await startTransport();
  await order("handle", MEDIC);
  await stand("Raider 1", 6, 4);
  await order("handle", { token: idFor("Raider 1") });
  const event = await order("extract", MEDIC);
  await run(gm.scene.tokens.get(crate).update({ x: 900 }));
  await order("undoEvent", { event });
  expect(sitrep().handlers).toEqual([]);
});

test("a carrier who walks off with no GM connected is not shown as carrying", async () => {
  const [table, gm, carol] = await carry("carol");
  expect(await markOn(carol, "Crate")).toContain("Carried by");
  await gm.leave();
  await table.settle();
  await carol.moveToken("Medic", { i: 0, j: 2 });
  expect(await markOn(carol, "Crate")).not.toContain("Carried by");
  const back = await table.join("gm");
  await table.settle();
  expect((await read(back, "sitrepOf")).events.at(-1).type).toBe("release");
});

test("Ctrl+Z of a move that lost the hold gives it back", async () => {
  const [, gm] = await carry();
  await put(gm, { "Raider 1": { i: 6, j: 4 } });
  await send(gm, "handle", { token: idFor("Raider 1") });
  await gm.moveToken("Medic", { i: 0, j: 2 });
  expect(await countHandlers(gm)).toBe(1);
  await gm.undo();
  expect(await countHandlers(gm)).toBe(2);
});

test("a victory that is won again is posted after the extraction that won it", async () => {
  const { order, startTransport, cards } = await openBareTable();
  await startTransport();
  for (const name of ["Sergeant", "Gunner", "Medic"]) await order("extract", { token: idFor(name) });
  await order("undoEvent", { event: await order("extract", { token: idFor("Sapper") }) });
  await order("extract", { token: idFor("Sapper") });
  expect(cards().slice(-2)).toMatchObject([{ event: { who: { name: "Sapper" } } }, { kind: "closing", state: "shut" }]);
});

test("a player whose only token is extracted can be lent the squad's sight, until the token is back", async () => {
  const [table, gm] = await carry();
  const readLevel = () => table.world.actors[0].ownership[idFor("bob")];
  const event = await send(gm, "extract", { token: idFor("Gunner") });
  await press(cardsOf(gm, "sight"), "Let Bob see what the squad sees");
  await table.settle();
  expect([readLevel(), await cardsOf(gm, "sight").count()]).toEqual([2, 0]);
  await send(gm, "undoEvent", { event });
  expect(readLevel()).toBe(0);
});

test("the setup lists the markers that a mode over zones does not use, and clears them", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeObjective(gm, "Gate", { i: 7, j: 5 });
  await send(gm, "briefSitrep", { changes: { mode: "core-control" } });
  await openTool(gm, "sitrep");
  expect(await textOf(windowOf(gm, "setup"))).toContain("not used in this sitrep: Gate");
  await press(windowOf(gm, "setup"), "Remove these from the map");
  await table.settle();
  expect(table.scene().tokens.map(({ name }) => name)).not.toContain("Gate");
});

test("a question closes when another GM has answered it", async () => {
  const [, gm, second] = await tableFor({}, "gm", "gm2");
  await send(gm, "setPreparation", { hours: 0 });
  await send(gm, "beginAttack", {});
  for (const client of [gm, second]) await press(await openPlanning(client), "Give the squad its hours again");
  await answer(gm, "Give the squad its hours again");
  expect(await windowOf(second, "ask").count()).toBe(0);
});

test("an archived sitrep can be deleted, with the record of its cards", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await begin(gm);
  const next = await send(gm, "newSitrep", {});
  await openTool(gm, "sitrep");
  await windowOf(gm, "setup").locator("summary").click();
  await press(windowOf(gm, "setup"), "Delete from the archive");
  await answer(gm, "Delete the sitrep");
  const { sitreps, posted } = flagsOf(table.scene());
  expect([Object.keys(sitreps), posted, await cardsOf(gm, "opening").count()]).toEqual([[next], {}, 1]);
});

test("a sitrep with a full journal still scores its rounds, and says why it takes no action", async () => {
  const first = await openBareTable();
  await first.order("placeZone", { role: "control", spot: spotOf(2, 2) });
  await first.start("core-control");
  const [{ log }] = Object.values(flagsOf(first.world.scenes[0]).sitreps);
  for (let seq = 3; seq <= 10_000; seq++) log[idFor(`entry${seq}`)] = { [seq]: { type: "pcs", pcs: 4 } };
  const { run, gm, table, sitrep } = await openBareTable({ edit: (world) => Object.assign(world, first.world) });
  await run(gm.game.combats.contents[0].nextRound());
  expect(sitrep()).toMatchObject({ unrecorded: null, rounds: [{ round: 1 }] });
  expect(await table.outcome(gm.send("recordEvent", { event: { type: "adjust", points: 1 } }))).toMatchObject({
    code: "log-full",
  });
});

test.each([
  ["the sitrep ends", ({ order }) => order("recordEvent", { event: { type: "retreat" } })],
  ["the GM reveals the token", ({ run, token }) => run(token("Gunner").update({ hidden: false }))],
  ["the scene is deleted", ({ run, gm }) => run(gm.scene.delete())],
])("lent sight is taken back when %s", async (_, happen) => {
  const steps = await openBareTable();
  await steps.startTransport();
  await steps.order("extract", { token: idFor("Gunner") });
  await steps.order("shareSight", { user: idFor("bob") });
  await happen(steps);
  expect(steps.world.actors[0].ownership[idFor("bob")]).toBe(0);
});
