// A scene that nobody views is left alone until it is needed, and a scene that is as it was last checked is not
// checked.
import { describe, expect, test } from "vitest";
import { onScene, send } from "../steps/api.js";
import { cardsOf } from "../steps/interface.js";
import { begin } from "../steps/sitrep.js";
import { FOXHOLE, placeFinished, placeSite, plan } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const UNTIL_CHECKED_MS = 11_000;

/** Makes an empty scene the active one, and reloads everyone, so that nobody views the Farm or sees a card of it. */
async function leaveFarm(table, gm) {
  await gm.evaluate(async () => {
    await (await Scene.create({ name: "Camp" })).activate();
    await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id));
  });
  await table.wait(UNTIL_CHECKED_MS);
  await table.restart();
}

const sendToFarm = (client, ...order) =>
  client.evaluate((given) => game.modules.get("dig-in").api.send(game.scenes.getName("Farm"), ...given), order);

/** Returns a function that counts the calls of a public hook in a client from now on. */
async function countCalls(client, hook) {
  await client.evaluate((name) => void Hooks.on(name, () => (globalThis.calls = (globalThis.calls ?? 0) + 1)), hook);
  return () => client.evaluate(() => globalThis.calls ?? 0);
}

/** Changes the stored world while the module is off, as another browser might while this one is closed. */
async function changeWhileAway(table, gm, change) {
  await table.restart({ moduleOff: true });
  await gm.evaluate(`(${change})(game.scenes.getName("Farm")).then(() => {})`);
  await table.settle();
  await table.restart({ moduleOff: false });
}

const deleteTiles = (scene) =>
  scene.deleteEmbeddedDocuments(
    "Tile",
    scene.tiles.map(({ id }) => id),
  );

describe("a scene that nobody views", () => {
  test("is mended when it is first viewed, and not before", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await placeFinished(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
    const { length } = table.scene().tiles;
    await leaveFarm(table, gm);
    await changeWhileAway(table, gm, deleteTiles);
    expect(table.scene().tiles).toEqual([]);
    await gm.viewScene("Farm");
    expect(table.scene().tiles).toHaveLength(length);
  });

  test("is mended at the next load if the GM's browser closed during its upkeep", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await leaveFarm(table, gm);
    const spot = { x: 450, y: 250, elevation: 0 };
    await sendToFarm(gm, "placeWork", { name: "Pit", plan: FOXHOLE, spot, finished: true });
    await changeWhileAway(table, gm, deleteTiles);
    expect(table.scene().tiles).not.toEqual([]);
  });

  test("fires the hook of a finished work for every GM", async () => {
    const [table, gm, assistant] = await tableFor({}, "gm", "gm2");
    const work = await placeSite(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
    await leaveFarm(table, gm);
    const counters = await Promise.all([gm, assistant].map((client) => countCalls(client, "dig-in.workFinished")));
    await sendToFarm(gm, "finishWork", { work, outright: true });
    await table.settle();
    for (const count of counters) expect(await count()).toBe(1);
  });

  test("scores a round of its combat, with a card and a hook for every GM", async () => {
    const [table, gm, assistant] = await tableFor({}, "gm", "gm2");
    await begin(gm, { mode: "fortify" });
    await leaveFarm(table, gm);
    const counters = await Promise.all([gm, assistant].map((client) => countCalls(client, "dig-in.roundScored")));
    await gm.evaluate(async () => void (await game.combats.contents[0].nextRound()));
    await table.settle();
    for (const count of counters) expect(await count()).toBe(1);
    expect(await cardsOf(gm, "round").count()).toBe(1);
  });

  test("gives a macro the cover that a token has since its actor changed", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await placeFinished(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
    await gm.moveToken("Sergeant", { i: 2, j: 4 });
    await leaveFarm(table, gm);
    const covers = await gm.evaluate(async (id) => {
      const token = game.scenes.getName("Farm").tokens.get(id);
      const readCover = () => game.modules.get("dig-in").api.protectionOf(token)?.cover ?? null;
      const before = readCover();
      await token.actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
      return [before, readCover()];
    }, idFor("Sergeant"));
    expect(covers).toEqual([8, null]);
  });
});

describe("a scene that was checked", () => {
  const readCheck = (gm) => gm.evaluate(() => game.settings.get("dig-in", "lastChecks")[canvas.scene.id]);

  async function openChecked() {
    const [table, gm] = await tableFor({}, "gm");
    await placeFinished(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
    await placeFinished(gm, "Belt", plan("wire-belt"), { i: 9, j: 4 });
    await placeFinished(gm, "Fence", plan("palisade"), { i: 12, j: 4 });
    await begin(gm, { mode: "fortify" });
    await table.wait(UNTIL_CHECKED_MS);
    return [table, gm];
  }

  test("is not checked again by a load, but is by a command", async () => {
    const [, gm] = await openChecked();
    const fingerprint = await readCheck(gm);
    await gm.reload();
    expect([fingerprint, await readCheck(gm)]).toEqual([expect.stringMatching(/^\w{16}$/), fingerprint]);
    await send(gm, "recordEvent", { event: { type: "adjust", points: 1 } });
    expect(await readCheck(gm)).toBe("");
  });

  test("is recorded as checked again after a token has entered a work", async () => {
    const [table, gm] = await openChecked();
    await gm.reload();
    await gm.moveToken("Sergeant", { i: 2, j: 4 });
    await table.wait(UNTIL_CHECKED_MS);
    expect(await readCheck(gm)).toMatch(/^\w{16}$/);
  });

  test("is recorded as checked again after a card has been taken back", async () => {
    const [table, gm] = await openChecked();
    const event = await send(gm, "recordEvent", { event: { type: "adjust", points: 1 } });
    await send(gm, "undoEvent", { event });
    await table.wait(UNTIL_CHECKED_MS);
    expect(await readCheck(gm)).toMatch(/^\w{16}$/);
  });

  test("is checked again once the owners of a token's actor have changed, because cards are whispered to them", async () => {
    const [table, gm] = await openChecked();
    await changeWhileAway(table, gm, () => game.actors.getName("Sergeant").update({ ownership: { default: 3 } }));
    expect(await readCheck(gm)).toBe("");
  });

  const countParts = (table) => {
    const { tiles, walls, regions } = table.scene();
    return [tiles.length, walls.length, regions.length];
  };

  test.each([
    ["Tiles", deleteTiles],
    ["wire", (scene) => scene.regions.getName("Wire").delete()],
    ["wall", (scene) => scene.walls.find(({ flags }) => flags["dig-in"]).delete()],
  ])("gets back the %s that it lost while the GM was away", async (_what, change) => {
    const [table, gm] = await openChecked();
    const before = countParts(table);
    await changeWhileAway(table, gm, change);
    expect(countParts(table)).toEqual(before);
  });

  test("gets back a Tile that was deleted just before the check would have been recorded", async () => {
    const [table, gm] = await openChecked();
    const before = countParts(table);
    await send(gm, "recordEvent", { event: { type: "adjust", points: 1 } });
    await onScene(gm, async (scene) => void (await scene.tiles.contents[0].delete()));
    await table.wait(UNTIL_CHECKED_MS);
    await gm.reload();
    expect(countParts(table)).toEqual(before);
  });

  test("gets the card of a round that ended while the GM was away", async () => {
    const [table, gm] = await openChecked();
    await changeWhileAway(table, gm, () => game.combats.contents[0].nextRound());
    expect(await cardsOf(gm, "round").count()).toBe(1);
  });
});
