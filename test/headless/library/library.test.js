import { expect, test } from "vitest";
import { read, refusalOf, send, spotAt } from "../../steps/api.js";
import { totals } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  choose,
  figuresIn,
  goTo,
  openTool,
  press,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { openPlanning } from "../../steps/preparation.js";
import { flagsOf } from "../../steps/stored-world.js";
import {
  artOn,
  fortifyFarm,
  FOXHOLE,
  placeSite,
  placeWork,
  plan,
  space,
  TRAPPED_HOUSE,
  wireOn,
} from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const libraryOf = (client) => client.evaluate(() => game.modules.get("dig-in").api.library());

async function openMore(client) {
  await openTool(client, "builder");
  await windowOf(client, "builder").locator("summary").click();
  return windowOf(client, "builder");
}

async function openLibrary(gm) {
  await openTool(gm, "builder");
  await goTo(gm, "Works", "Your library");
  return windowOf(gm, "library");
}

test("the builder opens on greendoor's three, and the rest are one click away", async () => {
  const [, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const shown = () => windowOf(gm, "builder").getByRole("radio", { name: "DoS" }).count();
  expect(await shown()).toBe(3);
  await windowOf(gm, "builder").locator("summary").click();
  expect(await shown()).toBe(15);
});

test("a GM's blueprint works wherever ours do, and editing or deleting it changes nothing that is placed", async () => {
  const [table, gm, alice] = await tableFor({ edit: totals({ Sergeant: { technomat: 40 } }) }, "gm", "alice");
  const library = await openLibrary(gm);
  await choose(library.getByLabel("Start from"), "A copy of Sandbag wall");
  await press(library, "New blueprint");
  const editor = windowOf(gm, "editor");
  const name = '<b>"Hesco"</b>: 2';
  const typed = {
    Name: name,
    "Price in DoS": "7",
    "Length in spaces": "4",
    Cover: "14",
    Athletics: "",
    Technomat: "+10",
    Sandbags: "",
    Wire: "2",
  };
  for (const [label, text] of Object.entries(typed))
    await type(editor.getByLabel(label, { exact: true }).first(), text);
  await type(editor.getByLabel("Concealment").first(), "10");
  expect([await figuresIn(editor), await editor.locator("image").count()]).toEqual(["7 2 14 −10", 4]);
  await press(editor, "Save the blueprint");

  await send(gm, "setPreparation", { hours: 10, stores: { wire: 5 } });
  const builder = await openMore(alice);
  await builder.getByRole("radio", { name }).check();
  expect(await textOf(builder)).toMatch(/2 spools of wire.*Sergeant Technomat Target 50/);
  await alice.dropOnMap(builder.locator(".dig-in-chip"), space(6, 7));
  await press(cardsOf(gm, "preparation"), "Accept");
  expect(await textOf(await openPlanning(alice))).toContain(`${name} 1`);
  await goTo(alice, "Works", "New works");
  await press(builder, "Rules");
  expect(await textOf(windowOf(alice, "reference"))).toContain(
    `${name} the GM's own 7 DoS, 2 hours a shift, by Technomat +10.`,
  );
  await placeWork(gm, { blueprint: name.toUpperCase() }, space(6, 9));
  const placed = async () => [(await read(gm, "worksOf")).map(({ plan }) => plan), artOn(table)];
  const before = await placed();
  expect(before[0].map(({ blueprint }) => blueprint.cover)).toEqual([14, 14]);

  await library.getByRole("button", { name, exact: true }).click();
  await type(editor.getByLabel("Name"), "Gabion");
  await type(editor.getByLabel("Cover", { exact: true }), "2");
  await press(editor, "Save the blueprint");
  expect((await libraryOf(alice)).blueprints).toMatchObject([{ name: "Gabion", cover: 2 }]);
  await press(library, "Delete: Gabion");
  await answer(gm, "Delete");
  await table.restart();
  expect([(await libraryOf(alice)).blueprints, await placed()]).toEqual([[], before]);
});

test("a blueprint that is only renamed stays chosen in the builder, and is otherwise saved as it was", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "saveToLibrary", { blueprints: [SANGAR] });
  const builder = await openMore(gm);
  await builder.getByRole("radio", { name: "Sangar" }).check();
  const library = await openLibrary(gm);
  await library.getByRole("button", { name: "Sangar", exact: true }).click();
  await type(windowOf(gm, "editor").getByLabel("Name"), "Breastwork");
  await press(windowOf(gm, "editor"), "Save the blueprint");
  await openTool(gm, "builder");
  expect(await builder.getByRole("radio", { name: "Breastwork" }).isChecked()).toBe(true);
  expect((await libraryOf(gm)).blueprints).toEqual([{ ...SANGAR, name: "Breastwork" }]);
});

test("the editor says what is wrong, and saves nothing until it is put right", async () => {
  const [, gm] = await tableFor({}, "gm");
  await press(await openLibrary(gm), "New blueprint");
  const editor = windowOf(gm, "editor");
  const errors = () => textOf(editor.locator(".dig-in-error"));
  await type(editor.getByLabel("Hours a shift"), "1,5");
  expect(await errors()).toBe("Hours a shift: “1,5” is not a whole number.");
  await type(editor.getByLabel("Hours a shift"), "3");
  await type(editor.getByLabel("Cover", { exact: true }), "11");
  for (const form of ["wall", "enclosure"]) await editor.getByLabel("Kind").selectOption(form);
  expect(await editor.getByLabel("Cover", { exact: true }).inputValue()).toBe("11");
  await editor.getByLabel("Kind").selectOption("obstacle");
  await type(editor.getByLabel("Mines", { exact: true }), "9");
  expect(await errors()).toBe("It has more mines than spaces.");
  await press(editor, "Save the blueprint");
  expect((await libraryOf(gm)).blueprints).toEqual([]);
  await type(editor.getByLabel("Width"), "3");
  await editor.getByLabel("spare their own side").uncheck();
  await press(editor, "Save the blueprint");
  expect((await libraryOf(gm)).blueprints).toMatchObject([
    { hours: 3, form: "obstacle", mines: { count: 9, radius: 0, sparesOwnSide: false } },
  ]);
});

test("every art can be drawn on every form, in the preview and on the map", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await press(await openLibrary(gm), "New blueprint");
  const editor = windowOf(gm, "editor");
  const optionsOf = (label) =>
    editor
      .getByLabel(label, { exact: false })
      .first()
      .evaluate(({ options }) => [...options].map(({ value }) => value));
  const { BLUEPRINTS } = await gm.evaluate(() => ({ BLUEPRINTS: game.modules.get("dig-in").api.rules.BLUEPRINTS }));
  for (const form of await optionsOf("Kind")) {
    await editor.getByLabel("Kind").selectOption(form);
    for (const art of await editor
      .locator("[name=art]")
      .evaluate(({ options }) => [...options].map(({ value }) => value))) {
      await editor.locator("[name=art]").selectOption(art);
      const blueprint = { ...Object.values(BLUEPRINTS).find((one) => one.form === form), name: "Own", art };
      const work = await placeWork(gm, { blueprint, building: { cover: 8, capacity: 4 } }, space(6, 7));
      expect([form, art, (await editor.locator("image").count()) > 0, artOn(table).length > 0]).toEqual([
        form,
        art,
        true,
        true,
      ]);
      await send(gm, "demolishWork", { work });
    }
  }
});

test("a player cannot propose prices of their own under the name of the GM's blueprint", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "saveToLibrary", { blueprints: [SANGAR] });
  await send(gm, "setPreparation", { hours: 10 });
  const propose = async (blueprint) =>
    refusalOf(alice, "proposeWork", { name: "A", plan: { blueprint }, spot: await spotAt(gm, space(6, 7)) });
  expect([await propose({ ...SANGAR, dos: 0 }), await propose("sangar"), await propose(SANGAR)]).toEqual([
    "gm-only",
    null,
    null,
  ]);
});

test("a plan is kept under a name and placed again in one drag", async () => {
  const [, gm] = await tableFor({}, "gm");
  const builder = await openMore(gm);
  await builder.getByLabel("Firing step").check();
  await builder.getByLabel("Already finished").check();
  await type(builder.getByLabel("Name"), "Stepped");
  await press(builder, "Save this plan to your library");
  await press(builder, "Save this plan to your library");
  expect(await answer(gm, "Replace it")).toBe("Your library already has “Stepped”.");
  await goTo(gm, "Works", "Your library");
  for (const row of [7, 9]) await gm.dropOnMap(windowOf(gm, "library").locator(".dig-in-chip"), space(6, row));
  const built = { blueprint: "trench", addons: { "firing-step": true } };
  expect(await read(gm, "worksOf")).toMatchObject([
    { name: "Stepped", built },
    { name: "Stepped 2", built },
  ]);
});

test.each(["square", "hex-rows", "gridless"])(
  "on a %s scene a layout keeps its shape, sides, secrets and wire",
  async (grid) => {
    const [table, gm] = await tableFor({ grid }, "gm");
    const work = await placeWork(gm, plan("trench", { wire: { opening: 1 } }), space(3, 1), { steps: [0, 0, 60, 60] });
    await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre(space(2, 1)) });
    await placeWork(gm, { blueprint: "minefield" }, space(6, 2), { name: "Bravo", side: "npc", hidden: true });
    await placeSite(gm, "Left behind", FOXHOLE, space(0, 0));
    await fortifyFarm(gm, TRAPPED_HOUSE, { name: "Farm" });
    const library = await openLibrary(gm);
    await library.locator("[data-key=new-layout] summary").click();
    await library.getByLabel("Left behind").uncheck();
    await type(library.locator("[name=layoutName]"), "Outpost");
    await press(library, "Save the layout");
    await gm.dropOnMap(library.locator(".dig-in-chip"), space(12, 9));

    const copies = (await read(gm, "worksOf")).slice(-2);
    expect(copies.map(({ name, side, hidden, hazards }) => [name, side, hidden, hazards.length])).toEqual([
      ["Alpha 2", "pc", false, 1],
      ["Bravo 2", "npc", true, 4],
    ]);
    const start = (name) => flagsOf(table.scene().regions.find((region) => region.name === name)).laid.start;
    const apart = (one, other) => ["x", "y"].map((axis) => Math.round(start(one)[axis] - start(other)[axis]));
    expect([apart("Alpha 2", "Bravo 2"), wireOn(table).length]).toEqual([apart("Alpha", "Bravo"), 2]);
  },
);

test.each([
  ["{", "library-damaged"],
  ['{"module":"dig-in","format":99}', "library-newer"],
])("a library stored as %s is never written over", async (stored, code) => {
  const [table, gm] = await tableFor({ edit: ({ settings }) => (settings["dig-in.library"] = stored) }, "gm");
  expect([
    await refusalOf(gm, "saveToLibrary", { blueprints: [SANGAR] }),
    table.world.settings["dig-in.library"],
  ]).toEqual([code, stored]);
  expect(await (await openLibrary(gm)).locator(".dig-in-error").count()).toBe(1);
});
