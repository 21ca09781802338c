// Steps and readings that the tests of fortifications share.
import { idFor } from "./harness.js";
import { openTool, press, read, send, spotAt, textOf, windowOf } from "./parts.js";

export const plan = (blueprint, addons = {}, building = {}) => ({
  blueprint,
  addons,
  ...(blueprint === "house" && { building: { cover: 16, capacity: 6, ...building } }),
});

/** Places finished works, or a site with `finished: false`, and gives their id. */
export async function placeWork(gm, design, place, more) {
  const spot = await spotAt(gm, place);
  return send(gm, "placeWork", { name: "Alpha", plan: design, spot, finished: true, ...more });
}

/** Fortifies the seeded farmhouse, whose spaces are rows 2 to 4 and columns 10 to 13. */
export async function fortifyFarm(gm, design, more) {
  await send(gm, "applyWork", { name: "Alpha", plan: design, region: idFor("Farmhouse"), finished: true, ...more });
  return idFor("Farmhouse");
}

export const workOf = async (client, name = "Alpha") => (await read(client, "worksOf")).find((w) => w.name === name);

/** Opens a work's window from the list, which it then closes. */
export async function openWork(client, name = "Alpha") {
  await openTool(client, "works");
  await press(windowOf(client, "works"), name);
  await windowOf(client, "work").waitFor();
  await shut(client, "works");
  return windowOf(client, "work");
}

/** Closes a window, even one that lies under another. */
export async function shut(client, kind) {
  await windowOf(client, kind).getByRole("button", { name: "Close Window" }).dispatchEvent("click");
  await windowOf(client, kind).waitFor({ state: "detached" });
}

/** For `edit`: the skill totals that were typed for these actors, by name. */
export const totals = (byActor) => (world) => {
  for (const actor of world.actors) if (byActor[actor.name]) actor.flags["dig-in"] = { skills: byActor[actor.name] };
};

/** Changes one of the scene's documents as its own sheet would. `list` is "tokens", "regions" or "walls". */
export async function change(client, list, id, data) {
  await client.evaluate(
    async ([from, which, to]) => {
      const document = game.scenes.active[from].get(which);
      await (to ? document.update(to) : document.delete());
    },
    [list, id, data],
  );
  await client.table.settle();
}

/** Puts tokens in spaces, one after another, without walking there. */
export async function stand(gm, places) {
  for (const [name, { i, j, ...more }] of Object.entries(places)) {
    const [{ x, y, centre }, to] = [await gm.token(idFor(name)), await gm.centre({ i, j })];
    const waypoint = {
      x: Math.round(x + to.x - centre.x),
      y: Math.round(y + to.y - centre.y),
      action: "blink",
      ...more,
    };
    await gm.evaluate(([id, at]) => game.scenes.active.tokens.get(id).move(at), [idFor(name), waypoint]);
    await gm.table.settle();
  }
}

export const artName = ({ texture }) => texture.src.match(/[\w-]+(?=\.svg)/)[0];

/** The names of the pictures on the map, each once. */
export const artOn = (table) => [...new Set(table.scene().tiles.map(artName))].sort();

/** The centres of the Tiles with this picture, as "x,y". */
export function tilesAt(table, name) {
  const share = table.world.generation >= 14 ? 0 : 0.5;
  const tiles = table.scene().tiles.filter((tile) => artName(tile) === name);
  return tiles.map(({ x, y, width, height }) => `${x + width * share},${y + height * share}`).sort();
}

export const wireOn = (table) => table.scene().regions.filter(({ name }) => name === "Wire");

export const wallOf = (table, name) => table.scene().walls.find(({ _id }) => _id === idFor(name));

/** The marks of one kind on a user's map ("trap", "grenade" or "site"), as "x,y label". */
export const pinsOn = ({ page }, kind) =>
  page
    .locator(`.dig-in-pin.dig-in-${kind}`)
    .evaluateAll((pins) =>
      pins.map(({ style, ariaLabel }) => `${parseInt(style.left)},${parseInt(style.top)} ${ariaLabel}`),
    );

export const figuresIn = (window) => textOf(window.locator("[data-figure] dd"));

/** The labels of Dig In's buttons on a token's HUD, but for the one that opens its window. */
export async function hudLabels(client, token) {
  const buttons = (await client.openHud(token)).locator('.dig-in:not([data-dig-in="open"])');
  const labels = await buttons.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  await client.evaluate(() => canvas.tokens.hud.close());
  return labels;
}

/** The faces of a client's dice that have not been rolled. */
export const diceLeft = (client) => client.evaluate(() => [...globalThis.practiceTable.env.dice]);
