import { expect, test } from "vitest";
import { onScene, send } from "../../steps/api.js";
import { change, changeToken } from "../../steps/documents.js";
import { fight, placeObjective, placeZone } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const RAIDERS = ["Raider 1", "Raider 2", "Raider 3", "Raider 4"];
const [GROUND, LOFT] = ["defaultLevel0000", idFor("loft")];

const isInFarmhouse = ({ x, y }) => x > 1000 && x < 1400 && y > 200 && y < 500;

/** Gives a GM, and a function that brings the raiders on in a zone, says where they stood, and takes them back. */
async function prepareWave(options = {}) {
  const [, gm] = await tableFor(options, "gm");
  await placeObjective(gm, "Gate", { i: 7, j: 5 });
  await fight(gm, {});
  const wave = await send(gm, "setWave", { tokens: RAIDERS.map(idFor) });
  async function arriveIn(zone) {
    await send(gm, "setWave", { wave, zone });
    await send(gm, "sendWave", { wave });
    const places = await onScene(
      gm,
      (scene, ids) =>
        ids
          .map((id) => scene.tokens.get(id)._source)
          .map((source) => ({ ...scene.tokens.get(source._id).getCenterPoint(source), level: source.level })),
      RAIDERS.map(idFor),
    );
    await send(gm, "recallWave", { wave });
    return places;
  }
  const countInFarmhouse = async (zone) => (await arriveIn(zone)).filter(isInFarmhouse).length;
  return { gm, arriveIn, countInFarmhouse };
}

test.each(["square", "hex-rows", "gridless"])("a wave stays on its zone's side of a wall (%s)", async (grid) => {
  const { gm, countInFarmhouse } = await prepareWave({ grid });
  const outside = await placeZone(gm, "ingress", { x: 950, y: 330 }, 1);
  const inside = await placeZone(gm, "ingress", { x: 1050, y: 250 }, 1);
  expect([await countInFarmhouse(outside), await countInFarmhouse(inside)]).toEqual([0, 4]);
});

test("a door lets a wave through only while it stands open", async () => {
  const { gm, countInFarmhouse } = await prepareWave();
  const zone = await placeZone(gm, "ingress", { i: 3, j: 9 }, 1);
  await change(gm, "walls", idFor("back door"), { ds: 1 });
  const whileOpen = await countInFarmhouse(zone);
  await change(gm, "walls", idFor("back door"), { ds: 0 });
  expect([whileOpen, await countInFarmhouse(zone)]).toEqual([1, 0]);
});

test("a wave arrives in the largest part of a zone that straddles a building", async () => {
  const { gm, countInFarmhouse } = await prepareWave();
  expect(await countInFarmhouse(await placeZone(gm, "ingress", { i: 3, j: 8 }, 4))).toBe(0);
});

test("a large token does not arrive astride a wall", async () => {
  const { gm, arriveIn } = await prepareWave();
  await changeToken(gm, "Raider 1", { width: 2, height: 2 });
  const [{ x, y }] = await arriveIn(await placeZone(gm, "ingress", { i: 3, j: 9 }, 1));
  expect(x <= 900 || y <= 100 || y >= 600).toBe(true);
});

test("on v14 only the walls of its own level hold a wave back", async () => {
  function edit({ scenes: [farm] }) {
    farm.levels.push({ _id: LOFT, name: "Loft", elevation: { bottom: 6, top: 12 } });
    for (const wall of farm.walls) wall.levels = [GROUND];
  }
  const { gm, arriveIn } = await prepareWave({ generation: 14, edit });
  const zone = await placeZone(gm, "ingress", { i: 3, j: 9 }, 1);
  await change(gm, "regions", zone, { levels: [LOFT] });
  expect(await arriveIn(zone)).toContainEqual({ x: 1050, y: 350, elevation: 6, level: LOFT });
});

test("a flier keeps its height only if the zone reaches that high", async () => {
  const { gm, arriveIn } = await prepareWave();
  const zone = await placeZone(gm, "ingress", { i: 7, j: 8 }, 3);
  await change(gm, "regions", zone, { elevation: { bottom: 0, top: 6 } });
  await changeToken(gm, "Raider 1", { elevation: 4 });
  await changeToken(gm, "Raider 2", { elevation: 10 });
  expect((await arriveIn(zone)).map(({ elevation }) => elevation)).toEqual([4, 0, 0, 0]);
});
