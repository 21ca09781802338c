import { expect, test } from "vitest";
import { read, send } from "../steps/api.js";
import { put } from "../steps/documents.js";
import { cardsOf, openTool, press, shut, windowOf } from "../steps/interface.js";
import { boardOf, placeZone, toolsOf } from "../steps/sitrep.js";
import { tableFor } from "./table-for.js";

test("on v13 a zone is dragged and resized by its handles, which only the arranging GM has, and Escape gives up", async () => {
  const [table, gm, alice] = await tableFor({ generation: 13 }, "gm", "alice");
  await placeZone(gm, "control", { i: 6, j: 12 }, 2, "Hill");
  const handle = (client, kind) => client.page.locator(`[data-handle=${kind}]`);
  expect([await handle(gm, "move").isVisible(), await handle(alice, "move").count()]).toEqual([false, 0]);
  await openTool(gm, "sitrep");
  const { mouse, keyboard } = gm.page;
  const space = (await gm.page.locator(".dig-in-zone path").boundingBox()).width / 2.07;

  async function drag(kind, columns, rows, before = () => {}) {
    const { x, y, width, height } = await handle(gm, kind).boundingBox();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width / 2 + columns * space, y + height / 2 + rows * space, { steps: 4 });
    await gm.page.locator(".dig-in-outline").waitFor({ state: "attached" });
    await before();
    await mouse.up();
    await table.settle();
    const [left, top, , , right, bottom] = table.scene().regions.at(-1).shapes[0].points;
    return [left, top, right, bottom];
  }
  expect(await drag("move", 2, -1)).toEqual([1400, 500, 1600, 700]);
  expect(await drag("resize", 1, 2)).toEqual([1400, 500, 1700, 900]);
  expect(await drag("move", -2, 0, () => keyboard.press("Escape"))).toEqual([1400, 500, 1700, 900]);
  expect([await windowOf(gm, "setup").count(), await gm.page.locator(".dig-in-outline").count()]).toEqual([1, 0]);
});

test("the windows and cards of a sitrep over zones are accessible, and leave the tracker free", async () => {
  const [table, gm] = await tableFor({ grid: "hex-rows" }, "gm");
  const faults = [];
  async function inspect(kind, locator = windowOf(gm, kind)) {
    await table.settle();
    await gm.screenshot(`zones-${kind}`);
    faults.push(...(await gm.axe(locator)).map((fault) => `${kind}: ${fault}`));
  }
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  await setup.getByLabel("More sitreps").selectOption("core-recon");
  await press(setup, "Lay it out");
  await inspect("setup");
  await send(gm, "setWave", { tokens: [(await gm.token("Raider 1")).id] });
  for (const [button, kind] of [
    ["Zones", "zones"],
    ["Waves", "waves"],
    ["Change its numbers", "preset"],
  ]) {
    await press(setup, button);
    await inspect(kind);
    await shut(gm, kind);
  }
  await press(setup, "Begin the fight");
  await put(gm, {
    Sergeant: { i: 2, j: 6 },
    Gunner: { i: 8, j: 6 },
    "Raider 3": { i: 8, j: 5 },
    "Raider 4": { i: 8, j: 13 },
  });
  await gm.combat("Next Round");
  await gm.evaluate(async () => void (await game.combat.update({ round: 7 })));
  await gm.tab("chat");
  await press(boardOf(gm), "Enter it");
  await inspect("record");
  await shut(gm, "record");
  await toolsOf(gm);
  await inspect("scoreboard");
  await press(boardOf(gm), "Score as they stand now");
  await inspect("debrief", cardsOf(gm, "closing"));
  expect([faults, (await read(gm, "sitrepOf")).rounds.length]).toEqual([[], 6]);
});
