// A world that was saved in format 2 must open with the same figures in every later release.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { registerHealthAdapter } from "../../steps/blasts.js";
import { PASS, SERGEANT, spot } from "../../steps/fight-in-progress.js";
import { entriesOf, flagsOf, JOURNALS_OF } from "../../steps/stored-world.js";
import { createTable, viewOf } from "../../table/headless/bare-table.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

/** Commit 1fd52fb saved this world, with the `figures` and the `library` that its API gave. It is never made again. */
const SAVED = JSON.parse(readFileSync("test/fixtures/format-2.json", "utf8"));

const ENTRY_TYPES = {
  work: `abandon amend answer breach call cancel decline demolish edit finish grenade hazard hit ladder lift link move
    open plan position reopen repair restore strike test trap`,
  sitrep: `answer archive arrive attach brief cancel deed event interact open opponents pause pcs presence recall reset
    start undo unrecord wave`,
  scene: "blast clock receipt scale undo-blast",
  preparation: "allow assign attack clock enlist kept propose rank set settle",
};

const CARD_KINDS = "blast breach clock closing event grenade hit interact opening preparation round trap wave work";

const savedEntries = (journal) => SAVED.world.scenes.flatMap(JOURNALS_OF[journal]).flatMap(entriesOf);
const setOf = (words) => new Set(words.split(/\s+/));

async function open() {
  const table = createTable(structuredClone(SAVED.world));
  const [gm] = await table.seat("gm");
  const sceneNamed = (name) => gm.game.scenes.get(idFor(name));
  const order = (name, ...command) => table.outcome(gm.api.send(sceneNamed(name), ...command));
  return { table, gm, sceneNamed, order };
}

test.each(Object.keys(ENTRY_TYPES))("the saved world has every type of %s entry of format 2", (journal) => {
  expect(new Set(savedEntries(journal).map(({ type }) => type))).toEqual(setOf(ENTRY_TYPES[journal]));
});

test("the saved world has entries that name no format but have fields of format 2", () => {
  const unnamed = Object.keys(JOURNALS_OF)
    .flatMap(savedEntries)
    .filter(({ format }) => !format);
  const fields = "nth prepared counting outright floor twin turn stop blast look worked".split(" ");
  expect(unnamed.flatMap(Object.keys)).toEqual(expect.arrayContaining(fields));
});

test.each(Object.keys(SAVED.figures))("the scene %s opens with the figures that it was saved with", async (name) => {
  const { table, gm, sceneNamed } = await open();
  const scene = sceneNamed(name);
  // Later releases may add fields.
  expect({ ...viewOf({ api: gm.api, scene }), zones: gm.api.zonesOf(scene) }).toMatchObject(SAVED.figures[name]);
  expect([table.errors, gm.notices]).toEqual([[], []]);
});

test("the library opens whole", async () => {
  const { gm } = await open();
  expect(gm.api.library()).toMatchObject(SAVED.library);
});

test("opening the world changes no token, Region, wall or actor, and only restacks the art", async () => {
  const { table } = await open();
  const writes = table.writes.filter(({ type }) => !["Scene", "ChatMessage", "Setting"].includes(type));
  const changes = writes.flatMap(({ action, type, data }) =>
    data.map((one) => [action, type, ...Object.keys(one)].join(" ")),
  );
  expect(new Set(changes)).toEqual(new Set(["update Tile sort _id"]));
});

test("no saved card is deleted, or shown to others than before", async () => {
  const { table } = await open();
  const audiences = ({ messages }) => Object.fromEntries(messages.map(({ _id, whisper }) => [_id, whisper]));
  expect(audiences(table.world)).toMatchObject(audiences(SAVED.world));
});

test("opening the world a second time writes nothing", async () => {
  const table = createTable((await open()).table.world);
  await table.seat("gm");
  expect(table.writes).toEqual([]);
});

test("every kind of saved card is drawn from its facts", async () => {
  function edit(world) {
    Object.assign(world, structuredClone(SAVED.world));
    for (const message of world.messages) message.content = '<div class="dig-in-card">stored text</div>';
  }
  const [, gm] = await tableFor({ edit }, "gm");
  const kinds = SAVED.world.messages.map((message) => JSON.parse(flagsOf(message).card.facts).kind);
  expect(new Set(kinds)).toEqual(setOf(CARD_KINDS));
  expect(await gm.page.locator("#chat .dig-in-card:not(.dig-in-sight-card)").count()).toBe(kinds.length);
  expect(await gm.page.locator("#chat .chat-message", { hasText: "stored text" }).count()).toBe(0);
});

test("the preparation can be played on, with a layout from the library", async () => {
  const { gm, sceneNamed, order } = await open();
  const scene = sceneNamed("Orchard");
  const hoursSpent = () => gm.api.preparationOf(scene).builders.find(({ name }) => name === "Sergeant").spent;
  const before = hoursSpent();
  const work = gm.api.worksOf(scene).find(({ name }) => name === "Flank pit").id;
  await order("Orchard", "contribute", { work, token: SERGEANT, skill: "athletics", check: PASS });
  expect(hoursSpent()).toBe(before + 2);
  expect(await order("Orchard", "placeLayout", { layout: "Outpost", spot: spot(12, 8) })).toHaveProperty("id");
});

test("a saved blast has no Apply, because its damage was entered by hand, and no saved trap goes off again", async () => {
  const table = createTable(structuredClone(SAVED.world), { onReady: registerHealthAdapter });
  const [gm] = await table.seat("gm");
  const listBlasts = ({ scenes }) =>
    scenes.flatMap((scene) =>
      entriesOf(flagsOf(scene).journal)
        .filter(({ type }) => type === "blast")
        .map(({ id }) => ({ scene: scene._id, source: id })),
    );
  expect(listBlasts(table.world)).toEqual(listBlasts(SAVED.world));
  const codes = [];
  for (const { scene, source } of listBlasts(table.world))
    codes.push((await table.outcome(gm.api.send(gm.game.scenes.get(scene), "applyDamage", { source }))).code);
  expect(codes).toContain("applied-by-hand");
  expect(codes).not.toContain(undefined);
});

test("the sitrep over zones can be played on", async () => {
  const { table, gm, sceneNamed } = await open();
  await table.outcome(gm.game.combats.get(idFor("RidgeCombat")).nextRound());
  expect(gm.api.sitrepOf(sceneNamed("Ridge"))).toMatchObject({ round: 4, unrecorded: null });
});
