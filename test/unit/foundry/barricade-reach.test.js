import { afterEach, expect, test, vi } from "vitest";
import { findReachableBarricade } from "../../../src/state/works/house.js";
import { createClient } from "../../table/client/client.js";
import { idFor, seedWorld } from "../../table/store/seed.js";
import { createStore, directTransport } from "../../table/store/store.js";
import system from "../../table/systems/generic.js";

const [GROUND, LOFT] = ["defaultLevel0000", idFor("loft")];

afterEach(() => vi.unstubAllGlobals());

/** Barricades the farmhouse, whose walls are on the ground level. Gives a test of whether a token reaches its door. */
async function barricadeFarm(elevation) {
  const world = seedWorld(system, { generation: 14 });
  const [farm] = world.scenes;
  Object.assign(farm.regions[0].elevation, elevation);
  for (const wall of farm.walls) wall.levels = [GROUND];
  const store = createStore(world, { channels: [] });
  const client = await createClient({ system, transport: directTransport(store, idFor("gm")) });
  await client.start();
  for (const name of ["game", "CONST"]) vi.stubGlobal(name, client.globals[name]);
  const scene = client.globals.game.scenes.active;
  const region = scene.regions.get(idFor("Farmhouse"));
  const built = { blueprint: "house", addons: { barricades: true } };
  const work = { scene, region, regions: [region], built, links: { escape: new Set() }, breached: new Set() };
  return (place) => {
    const token = new client.globals.TokenDocument({ name: "Raider", x: 900, y: 300, ...place }, { parent: scene });
    return !!findReachableBarricade(work, token);
  };
}

test("a barricade is reached only from between its storey's bottom and its top", async () => {
  const reaches = await barricadeFarm({ bottom: 4, top: 8 });
  expect([3.5, 4, 7.5, 8].filter((elevation) => reaches({ elevation }))).toEqual([4, 7.5]);
});

test("on v14 a barricade is reached only from a level that its door is on", async () => {
  const reaches = await barricadeFarm({});
  expect([GROUND, LOFT].filter((level) => reaches({ level }))).toEqual([GROUND]);
});
