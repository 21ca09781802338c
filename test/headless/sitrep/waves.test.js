import { expect, test } from "vitest";
import { onScene, read, refusalOf, send } from "../../steps/api.js";
import { changeCombat, changeToken, makeCombat, put } from "../../steps/documents.js";
import { answer, cardsOf, goTo, lastWarning, openTool, press, shows, type, windowOf } from "../../steps/interface.js";
import { screenOf } from "../../steps/secrets.js";
import { boardOf, fight, placeObjective, placeZone, toolsOf } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const RAIDERS = ["Raider 1", "Raider 2", "Raider 3"];

test.each([{ grid: "square" }, { grid: "hex-rows", generation: 14 }, { grid: "gridless" }])(
  "players learn nothing of a wave until one click places it, reveals it and adds it to the combat ($grid)",
  async (options) => {
    const [table, gm, alice] = await tableFor(options, "gm", "alice");
    await placeObjective(gm, "Gate", { i: 7, j: 5 });
    const combat = await fight(gm, { duration: "long" });
    await put(gm, { ...Object.fromEntries(RAIDERS.map((name) => [name, { hidden: true }])), Gunner: { i: 7, j: 11 } });
    await changeToken(gm, "Raider 3", { width: 2, height: 2 });
    const raiders = () => table.scene().tokens.filter(({ name }) => RAIDERS.includes(name));
    const waiting = structuredClone(raiders());
    await changeCombat(gm, combat, { round: 2 });
    const before = await screenOf(alice);

    await placeZone(gm, "ingress", { i: 6, j: 10 }, 4, "Secret gully");
    await gm.select(...RAIDERS);
    await toolsOf(gm);
    await goTo(gm, "Enemy", "Waves");
    const waves = windowOf(gm, "waves");
    await press(waves, "New wave");
    await expect.poll(() => waves.getByLabel("Round").inputValue()).toBe("3");
    expect(await cardsOf(gm, "wave").count()).toBe(0);
    await type(waves.getByLabel("Round"), "2");
    await shows(cardsOf(gm, "wave")).toContain("Round 2's wave can come on now: 3 tokens.");
    expect(await screenOf(alice)).toBe(before);

    await press(boardOf(gm), "Bring on round 2's wave");
    await shows(waves).toContain("came on: Raider 1, Raider 2, and Raider 3");
    const spaces = await onScene(
      gm,
      (scene, names) =>
        names.flatMap((name) => {
          const token = scene.tokens.getName(name);
          const points = scene.grid.isGridless
            ? [token.getCenterPoint()]
            : token.getOccupiedGridSpaceOffsets().map((at) => scene.grid.getCenterPoint(at));
          return points.map(({ x, y }) =>
            [x, y, scene.regions.getName("Secret gully").testPoint({ x, y, elevation: 0 }), token.hidden].join(),
          );
        }),
      [...RAIDERS, "Gunner"],
    );
    expect([new Set(spaces).size, spaces.filter((space) => !space.endsWith("true,false"))]).toEqual([
      spaces.length,
      [],
    ]);
    expect([table.world.combats[0].combatants.length, await cardsOf(gm, "wave").count()]).toEqual([4, 0]);

    await press(waves, "Take it back");
    await table.settle();
    expect([raiders(), await screenOf(alice)]).toEqual([waiting, before]);
    await press(cardsOf(gm, "wave"), "Bring it on now");
    await expect.poll(() => raiders().map(({ hidden }) => hidden)).toEqual([false, false, false]);
  },
);

test("planning hides its tokens, takes them from the combat and from another wave, and recalls the book's rule", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await send(gm, "briefSitrep", { changes: { mode: "core-escort" } });
  await send(gm, "layOutSitrep", {});
  await makeCombat(gm, ["Sergeant", "Raider 1"]);
  await openTool(gm, "sitrep");
  await goTo(gm, "Enemy", "Waves");
  const waves = windowOf(gm, "waves");
  for (const names of [["Sergeant"], ["Raider 1", "Raider 2"], ["Raider 2", "Raider 3"]]) {
    await gm.select(...names);
    await press(waves, "New wave");
    await table.wait(400);
  }
  await lastWarning(gm).toContain("Sergeant is a player's");
  await press(waves, "Leave Raider 3 out");
  await answer(gm, "Keep hidden");
  await send(gm, "startSitrep", { pcs: 4 });
  const ingress = (await read(gm, "zonesOf")).filter(({ role }) => role === "ingress").map(({ id }) => id);
  const planned = (await read(gm, "sitrepOf")).waves;
  expect(planned).toMatchObject([
    { round: 2, zone: ingress[0], tokens: [idFor("Raider 1")] },
    { round: 3, zone: ingress[1], tokens: [idFor("Raider 2")] },
  ]);
  expect([
    table.scene().tokens.filter(({ hidden }) => hidden).length,
    table.world.combats[0].combatants.length,
  ]).toEqual([3, 1]);
  await send(gm, "clearZones", { zones: ingress });
  expect(await refusalOf(gm, "sendWave", { wave: planned[0].id })).toBe("wave-without-zone");
});

test("those for whom a zone has no room come on beside it", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeObjective(gm, "Gate", { i: 7, j: 5 });
  await fight(gm, {});
  const zone = await placeZone(gm, "ingress", { i: 0, j: 0 }, 1);
  await send(gm, "sendWave", { wave: await send(gm, "setWave", { zone, tokens: RAIDERS.map(idFor) }) });
  const places = table
    .scene()
    .tokens.filter(({ name }) => RAIDERS.includes(name))
    .map(({ x, y }) => [x, y].join());
  expect(places.sort()).toEqual(["0,0", "0,100", "100,0"]);
});

test("a wave keeps its zone when the sitrep is laid out again", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "briefSitrep", { changes: { mode: "core-holdout" } });
  await send(gm, "layOutSitrep", {});
  const zone = (await read(gm, "zonesOf")).find(({ role }) => role === "ingress").id;
  const wave = await send(gm, "setWave", { zone, tokens: [idFor("Raider 1")] });
  await send(gm, "layOutSitrep", {});
  await fight(gm, {});
  expect(await refusalOf(gm, "sendWave", { wave })).toBeFalsy();
});
