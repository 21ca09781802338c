// Holds the map and the chat against what a lone GM would make from the journals, starting from nothing.
import assert from "node:assert/strict";
import { registerHealthAdapter } from "../../steps/blasts.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { createTable, viewOf } from "../../table/headless/bare-table.js";

const isPart = (document) => !!flagsOf(document).part;
const withoutFlags = (document) => ({ ...document, flags: undefined });

const cardsIn = ({ messages }) => new Map(messages.map((message) => [message._id, flagsOf(message).card]));

/** A GM posts only the latest 50 at once, so more GMs load the world until none is left. */
async function everyCardOf(world, known = 0) {
  if (world.messages.length - known < 50) return cardsIn(world);
  const copy = structuredClone(world);
  delete flagsOf(copy.scenes[0]).posted;
  const table = createTable(copy, { onReady: registerHealthAdapter });
  await table.seat("gm");
  return everyCardOf(table.world, world.messages.length);
}

/** The log holds history besides, which nobody would post again. */
function checkCards(found, wanted) {
  for (const [id, { digest, state }] of wanted) {
    assert.deepEqual(
      [found.get(id)?.digest, found.get(id)?.state],
      [digest, state],
      "A card is missing or out of date.",
    );
  }
  const current = new Set([...wanted.values()].map(({ within }) => within));
  for (const [, { state, within }] of [...found].filter(([id]) => !wanted.has(id))) {
    assert(state !== "open", "A card asks for something that is over.");
    assert(state === "withdrawn" || !current.has(within), "A card tells of something that does not count.");
  }
}

function tracesIn({ scenes: [scene] }) {
  const ids = (documents) => documents.map(({ _id }) => _id).sort();
  return {
    tiles: ids(scene.tiles),
    regions: ids(scene.regions),
    walls: scene.walls.map((wall) => ({ ...wall, flags: flagsOf(wall) })).sort((a, b) => (a._id < b._id ? -1 : 1)),
    raised: flagsOf(scene).raised ?? [],
    stairs: scene.regions.filter((region) => !isPart(region)).flatMap(({ behaviors }) => behaviors.map(withoutFlags)),
    places: scene.regions.filter((region) => !isPart(region)).map((region) => flagsOf(region).places ?? []),
  };
}

function stripped(world, pristine) {
  const bare = structuredClone({ ...world, messages: [] });
  const [[scene], [original]] = [bare.scenes, structuredClone(pristine.scenes)];
  Object.assign(scene, { tiles: [], walls: original.walls, regions: scene.regions.filter((one) => !isPart(one)) });
  for (const region of scene.regions)
    region.behaviors = original.regions.find(({ _id }) => _id === region._id)?.behaviors ?? [];
  delete flagsOf(scene).posted;
  return bare;
}

/** Resolves to what a newly loaded tab sees. */
export async function checkUpkeep(world, pristine) {
  const afresh = createTable(stripped(world, pristine), { onReady: registerHealthAdapter });
  const [gm] = await afresh.seat("gm");
  assert.deepEqual(afresh.errors, []);
  const [found, wanted] = [tracesIn(world), tracesIn(afresh.world)];
  for (const kind of Object.keys(wanted)) assert.deepEqual(found[kind], wanted[kind]);

  checkCards(cardsIn(world), await everyCardOf(afresh.world));

  const view = viewOf(gm);
  const [scene] = world.scenes;
  const drawn = new Set(scene.tiles.map((tile) => flagsOf(tile).part.work));
  assert.deepEqual([...drawn].sort(), view.works.map(({ id }) => id).sort(), "Not every work has its art, or no more.");
  const cards = world.messages.map((message) => flagsOf(message).card);
  const slots = cards.map(({ subject, key }) => `${subject}:${key}`);
  assert.equal(new Set(slots).size, slots.length, "A card is posted twice.");
  for (const { id } of view.works.filter(({ progress }) => progress)) {
    const { work } = flagsOf(scene.regions.find(({ _id }) => _id === id));
    const opening = entriesOf(work).findLast(({ type }) => type === "open");
    const isOnPreparation =
      view.preparation && cards.some(({ key, facts }) => key.startsWith("preparation") && facts.includes(id));
    assert(slots.includes(`${id}:${opening.id}`) || isOnPreparation, "A site has no card.");
  }
  return view;
}
