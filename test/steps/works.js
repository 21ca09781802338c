// Steps and readings that the tests of fortifications share.
import { expect } from "vitest";
import { idFor } from "../table/store/seed.js";
import { read, send, spotAt } from "./api.js";
import { openTool, panelOf, press, textOf, type, windowOf } from "./interface.js";

export const FOXHOLE = { blueprint: "foxhole" };

export const TRENCH = { blueprint: "trench" };

export const TRAPPED_HOUSE = {
  blueprint: "house",
  building: { cover: 12, capacity: 4 },
  addons: { "grenade-traps": 2 },
};

export const plan = (blueprint, addons = {}, building = {}) => ({
  blueprint,
  addons,
  ...(blueprint === "house" && { building: { cover: 16, capacity: 6, ...building } }),
});

/** Places a site, which runs east from `place`. Gives its id. */
export const placeSite = async (gm, name, plan, place, more) =>
  send(gm, "placeWork", { name, plan, spot: await spotAt(gm, place), ...more });

export const placeFinished = (gm, name, plan, place, more) =>
  placeSite(gm, name, plan, place, { finished: true, ...more });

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

/** Finishes the first work, whose pool must cover its cost. */
export const finishFirst = async (client) =>
  send(client, "finishWork", { work: (await read(client, "worksOf"))[0].id });

export const workOf = async (client, name = "Alpha") => (await read(client, "worksOf")).find((w) => w.name === name);

export const testsOf = async (client) =>
  (await read(client, "worksOf"))[0].progress.tests.map(({ name, check, dos }) => ({ name, ...check, dos }));

/** Opens a work's page from the list. */
export async function openWork(client, name = "Alpha") {
  await openTool(client, "works");
  await press(panelOf(client, "works"), name);
  await windowOf(client, "work").last().waitFor();
  return windowOf(client, "work");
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

/** Presses one of the hit dialog's buttons, and waits for what it should then say. */
export async function enterHit(window, { damage, penetration = 0, location = "body", kind = "Shot" }, result) {
  await type(window.getByLabel("Damage"), `${damage}`);
  await type(window.getByLabel("Penetration"), `${penetration}`);
  await window.getByLabel("Location").selectOption(location);
  await press(window, kind);
  await expect.poll(() => textOf(window.getByRole("status"))).toBe(result);
}

export const WALL = { blueprint: "sandbag-wall" };

/** A space by its column and row, as the rulebooks' examples name them. */
export const space = (j, i, more) => ({ i, j, ...more });

/** Has the GM roll, on a work's page, until the work is paid for. */
export async function rollUntilPaid(page) {
  await page.getByLabel("Keep rolling until it is paid for").check();
  await press(page, /^Roll for/);
}

/** Chooses a blueprint on the open builder page, and unfolds the further ones first if it is among them. */
export async function chooseBlueprint(client, name) {
  const tile = windowOf(client, "builder").getByRole("radio", { name });
  if ((await tile.count()) === 0) await windowOf(client, "builder").locator("summary").click();
  await tile.check();
}
