// Worlds that were saved in format 3 must open with the same figures in every later release.
import { tableFor } from "../table-for.js";
import { expect, test } from "vitest";
import { registerHealthAdapter } from "../../steps/blasts.js";
import { readSavedWorlds } from "../../steps/saved-worlds.js";
import { entriesOf, flagsOf, JOURNALS_OF } from "../../steps/stored-world.js";
import { createTable, viewOf } from "../../table/headless/bare-table.js";

/** Version 2.0.0 saved these worlds, each with the `figures` and the `library` that its API gave. */
const SAVED = readSavedWorlds(3);
const WORLDS = Object.values(SAVED).map(({ world }) => world);

const ENTRY_TYPES = {
  work: `abandon amend answer blow breach call cancel charge clear climb cut decline demolish edit find finish gate
    grenade hazard hit ladder lift link mend move notice-wire open plan position reopen repair reroll restore
    reveal-hits strike test trap trap-weapon undo-action`,
  sitrep: `answer archive arrive attach brief cancel deed event fall interact open opponents pause pcs presence recall
    reroll reset set-out start undo unrecord wave`,
  scene: `blast clock defence dodge play-again receipt reminder saves scale search sheets undo-blast undo-defence
    undo-search undo-victim undo-volley used-combats volley`,
  preparation: "allow assign attack clock enlist group kept propose rank set settle",
};

const CARD_KINDS = `attempt blast blow breach clock closing event grenade hit interact opening preparation round sight trap
  volley wave work`;

test.each(Object.keys(ENTRY_TYPES))("the saved worlds have every type of %s entry of format 3", (journal) => {
  const entries = WORLDS.flatMap(({ scenes }) => scenes.flatMap(JOURNALS_OF[journal])).flatMap(entriesOf);
  const types = entries.filter(({ format }) => format === 3).map(({ type }) => type);
  expect(new Set(types)).toEqual(new Set(ENTRY_TYPES[journal].split(/\s+/)));
});

test.each(Object.keys(SAVED))("%s opens whole, with the figures that it was saved with", async (name) => {
  const { world, figures, library } = SAVED[name];
  const table = createTable(structuredClone(world), { onReady: registerHealthAdapter });
  const [{ api, game, notices }] = await table.seat("gm");
  const figuresOf = (scene) => [scene.id, { ...viewOf({ api, scene }), zones: api.zonesOf(scene) }];
  // Later releases may add fields.
  expect(JSON.parse(JSON.stringify(Object.fromEntries(game.scenes.map(figuresOf))))).toMatchObject(figures);
  expect(api.library()).toMatchObject(library);
  expect([table.errors, notices, table.writes]).toEqual([[], [], []]);
});

test("every kind of saved card is drawn from its facts", async () => {
  const kindOf = (message) => JSON.parse(flagsOf(message).card.facts).kind;
  const undrawnKinds = new Set(CARD_KINDS.split(/\s+/));
  for (const saved of WORLDS) {
    const messages = saved.messages
      .filter((message) => flagsOf(message).card && undrawnKinds.delete(kindOf(message)))
      .map((message) => ({ ...message, content: '<div class="dig-in-card">stored text</div>' }));
    if (messages.length === 0) continue;
    const edit = (world) => Object.assign(world, structuredClone({ ...saved, messages }));
    const [, gm] = await tableFor({ edit }, "gm");
    expect(await gm.page.locator("#chat .chat-message", { hasText: "stored text" }).count()).toBe(0);
  }
  expect([...undrawnKinds]).toEqual([]);
});
