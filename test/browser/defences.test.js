import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { read, send } from "../steps/api.js";
import { ENEMY } from "../steps/crowds.js";
import { openReadyMade } from "../steps/defences.js";
import { choose, expectNoWarnings, goTo, openTool, press, shows, windowOf } from "../steps/interface.js";
import { placeObjective, placeZone } from "../steps/sitrep.js";
import { placeSite, TRENCH } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { inspect } from "./inspect.js";
import { tableFor } from "./table-for.js";

async function openLibrary(gm) {
  await openTool(gm, "works");
  await goTo(gm, "Works", "Your library");
  return windowOf(gm, "library");
}

async function exportPreparedScene() {
  const [, gm] = await tableFor({}, "gm");
  await placeSite(gm, "Trench", TRENCH, { i: 5, j: 6 });
  await placeObjective(gm, "Mast", { i: 7, j: 7 });
  await placeZone(gm, "ingress", { i: 4, j: 13 }, 2, "Road");
  await send(gm, "briefSitrep", { changes: { mode: "last-stand", stakes: "Hold on." } });
  await send(gm, "setWave", { round: 2, actors: [{ actor: ENEMY, count: 3 }] });
  await send(gm, "setPreparation", { hours: 8 });
  const library = await openLibrary(gm);
  await library.locator("[data-key=new-defence] summary").click();
  await gm.screenshot("defence-saving");
  const download = gm.page.waitForEvent("download");
  await library.getByRole("button", { name: "Export", exact: true }).click();
  expect((await download).suggestedFilename()).toBe("dig-in-farm.json");
  return readFileSync(await (await download).path());
}

test("an exported defence is previewed on another map, moved by a click, laid and undone", async () => {
  const buffer = await exportPreparedScene();
  const edit = (world) => {
    Object.assign(
      world.actors.find(({ _id }) => _id === ENEMY),
      { _id: idFor("ork"), name: "Ork" },
    );
    Object.assign(world.scenes[0], { tokens: [], regions: [] });
  };
  const [table, gm, alice] = await tableFor({ grid: "hex-rows", edit }, "gm", "alice");
  const chooser = gm.page.waitForEvent("filechooser");
  await press(await openLibrary(gm), "Import a file");
  await (await chooser).setFiles({ name: "farm.json", mimeType: "application/json", buffer });

  const page = windowOf(gm, "lay");
  await shows(page).toMatch(/This world has no Raider.*Last stand.*Hold on\..*Trench.*Mast.*Road.*8 hours/);
  await choose(page.getByLabel("Raider"), "Ork");
  await page.getByLabel("Mirror").check();
  const readPin = () =>
    gm.page
      .locator(".dig-in-on-spot[aria-label=Mast]")
      .evaluate(({ style }) => [style.left, style.top].map(parseFloat));
  const before = await readPin();
  const [{ x, y }] = await gm.onScreen({ i: 4, j: 12 });
  await gm.page.mouse.click(x, y);
  await expect.poll(readPin).not.toEqual(before);
  await inspect(gm, "lay", { isList: true });
  expect([table.scene().regions, await alice.page.locator(".dig-in-on-spot").count()]).toEqual([[], 0]);

  const previewed = await readPin();
  await page.getByRole("button", { name: "Lay it here" }).dblclick();
  await shows(windowOf(gm, "library")).toContain("You have laid the defence “Farm”");
  const centre = await gm.evaluate(() => canvas.scene.tokens.getName("Mast").getCenterPoint());
  expect([centre.x - previewed[0], centre.y - previewed[1]].map(Math.abs).every((gap) => gap < 2)).toBe(true);
  expect(await read(gm, "exportDefence")).toMatchObject({
    works: [{ name: "Trench" }],
    waves: [{ actors: [{ actor: { name: "Ork" } }] }],
  });
  await gm.screenshot("defence-laid");

  await table.wait(400);
  await press(windowOf(gm, "library"), "Undo");
  await expect.poll(() => ["regions", "tokens", "tiles"].flatMap((list) => table.scene()[list])).toEqual([]);
  await expectNoWarnings(gm, alice);
});

test("the ready-made defences are offered in a page that fits the screen", async () => {
  const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
  await (await openReadyMade(gm)).locator("[data-key=cast-farm] summary").first().click();
  await inspect(gm, "ready-made", { isList: true });
});
