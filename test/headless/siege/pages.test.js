import { expect, test } from "vitest";
import { read, refusalOf, send } from "../../steps/api.js";
import { lastBlastCard } from "../../steps/blasts.js";
import { stand, totals, withSkills } from "../../steps/documents.js";
import {
  cardsOf,
  choose,
  goTo,
  hudAction,
  hudLabels,
  openTool,
  pinsOn,
  press,
  roll,
  shows,
  type,
  windowOf,
} from "../../steps/interface.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { openPlanning } from "../../steps/preparation.js";
import { screenOf } from "../../steps/secrets.js";
import { GATE, PALISADE, wallLinesOf, workWallsOf } from "../../steps/siege.js";
import { artName, chooseBlueprint, FOXHOLE, openWork, placeSite, placeWork, workOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const WALL_PLACE = { i: 6, j: 5 };

test("the HUD offers each action only where it applies", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, PALISADE, WALL_PLACE, { side: "npc" });
  await placeWork(gm, { blueprint: "wire-belt" }, { i: 0, j: 5 }, { side: "npc" });
  await placeWork(gm, { blueprint: "minefield" }, { i: 8, j: 13 }, { side: "npc" });
  await placeWork(gm, { blueprint: "minefield" }, { i: 0, j: 0 }, { side: "npc", hidden: true });
  await placeWork(gm, { blueprint: "pit-trap" }, { i: 3, j: 3 }, { side: "npc" });
  await placeWork(gm, GATE, { i: 11, j: 8 });
  async function listActionsAt(i, j) {
    await stand(gm, { Sergeant: { i, j } });
    return (await hudLabels(alice, "Sergeant")).filter((label) => label !== "Take a hit");
  }
  const attack = "Attack a fortification (half action)";
  expect(await listActionsAt(3, 2)).toEqual([]);
  expect(await listActionsAt(7, 7)).toEqual([
    attack,
    "Climb over the wall (full action)",
    "Set a charge (full action)",
  ]);
  expect(await listActionsAt(1, 7)).toEqual([attack, "Cut the wire (full action)", "Set a charge (full action)"]);
  expect(await listActionsAt(7, 14)).toEqual(["Search for mines and traps (half action)"]);
  expect(await listActionsAt(10, 8)).toEqual([
    "Open the gate (half action)",
    "Bar the gate (half action)",
    "Climb over the wall (full action)",
  ]);
  expect(await listActionsAt(6, 7)).toContain("Step off the wall");
});

test("an unfound pit or a hidden wall adds nothing to a player's page", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, { i: 0, j: 0 });
  await hudAction(alice, "Sergeant", "Dig In");
  const before = await screenOf(alice);
  await placeWork(gm, { blueprint: "pit-trap" }, { i: 2, j: 3 }, { side: "npc" });
  await placeWork(gm, PALISADE, { i: 0, j: 2 }, { side: "npc", hidden: true });
  expect(await screenOf(alice)).toBe(before);
  expect(before).toContain("Search for mines");
});

test("a minefield without art, or a work behind a stone wall, is not offered to a player", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeWork(gm, { blueprint: "minefield" }, { i: 8, j: 13 }, { side: "npc" });
  await send(gm, "editWork", { work, switches: { art: false } });
  await stand(gm, { Sergeant: { i: 7, j: 14 } });
  expect(await hudLabels(alice, "Sergeant")).not.toContain("Search for mines and traps (half action)");
  await placeWork(gm, { blueprint: "palisade", length: 2 }, { i: 11, j: 13 }, { side: "npc" });
  await hudAction(alice, "Sergeant", "Dig In");
  expect(await screenOf(alice)).toContain("Attack a fortification");
  await placeWork(gm, { blueprint: "stone-wall" }, { i: 10, j: 11 });
  expect(await screenOf(alice)).not.toContain("Attack a fortification");
});

test("a player types a blow, and the GM undoes it from its card", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, PALISADE, WALL_PLACE, { side: "npc" });
  await stand(gm, { Sergeant: { i: 7, j: 7 } });
  await hudAction(alice, "Sergeant", "Attack a");
  const page = windowOf(alice, "strike");
  await type(page.getByLabel("Damage, as"), "2D6 plus 3");
  await shows(page.getByRole("alert")).toContain("plus");
  await type(page.getByLabel("Damage, as"), " 2D6 + 3 ");
  await gm.rolls(4, 5);
  await press(page, "Deal the damage");
  await shows(page.getByRole("status")).toBe("Last blow: 12 damage. One section is damaged.");
  const story = "Sergeant attacks a fortification. 12 damage, rolled on 2d6+3.";
  await shows(cardsOf(alice, "action")).toBe(`${story} One section is damaged.`);
  await shows(cardsOf(gm, "action")).toBe(
    `${story} Alpha: One section is damaged. It took 10 after armour, and has 10 of 20 HP. Undo`,
  );
  expect([await pinsOn(gm, "hit-points"), await pinsOn(alice, "hit-points")]).toEqual([["750,685 10 of 20 HP"], []]);
  await press(cardsOf(gm, "action"), "Undo");
  await shows(cardsOf(alice, "action")).toBe("");
});

test("a player's charge is marked on the map until it goes off", async () => {
  const [table, gm, alice] = await tableFor({ edit: totals({ Sergeant: { demolition: 50 } }) }, "gm", "alice");
  await placeWork(gm, PALISADE, WALL_PLACE, { side: "npc" });
  await stand(gm, { Sergeant: { i: 7, j: 7 } });
  await hudAction(alice, "Sergeant", "Set a charge");
  await alice.rolls(20);
  await roll(windowOf(alice, "attempt"));
  await shows(cardsOf(alice, "action")).toContain("It goes off when the GM sets it off.");
  expect(await pinsOn(alice, "charge")).toEqual(["750,750 A charge that is about to go off"]);
  await gm.rolls(9, 9, 9, 9);
  await press(cardsOf(gm, "action"), "Set it off now");
  await table.settle();
  await shows(lastBlastCard(alice)).toContain("3 sections fall.");
  expect([await pinsOn(alice, "charge"), await cardsOf(gm, "action").getByRole("button").count()]).toEqual([[], 1]);
});

test("a player who lacks the timber is told so before any die is rolled", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const work = await placeWork(gm, PALISADE, WALL_PLACE);
  await send(gm, "strikeWork", { work, at: await gm.centre(WALL_PLACE), damage: 12 });
  await send(gm, "setPreparation", { stores: { timber: 0 } });
  await stand(gm, { Sergeant: { i: 7, j: 5 } });
  await hudAction(alice, "Sergeant", "Mend");
  const page = windowOf(alice, "attempt");
  await shows(page.getByRole("status")).toBe("The stores are short of 1 timber.");
  await send(gm, "setPreparation", { stores: { timber: 1 } });
  await alice.rolls(40);
  await roll(page);
  await shows(cardsOf(alice, "action").last()).toContain("Alpha: that section now has 15 of 20 HP. It used 1 timber.");
});

test.each([
  ["dnd5e", "Trench Palisade Gate"],
  ["pf2e", "Trench Palisade Gate"],
  ["sf2e", "Foxhole Trench House"],
  ["lancer", "Foxhole Trench House"],
])("in %s the builder opens on: %s", async (system, names) => {
  const [, gm] = await tableFor({ system }, "gm");
  await openTool(gm, "builder");
  await shows(windowOf(gm, "builder").locator(".dig-in-blueprints").first().locator("b")).toBe(names);
});

test("a gate that is dropped on a wall turns to run along it", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeWork(gm, PALISADE, { i: 3, j: 7 }, { direction: 90 });
  await openTool(gm, "builder");
  await chooseBlueprint(gm, "Gate");
  await windowOf(gm, "builder").getByLabel("Already finished").check();
  await gm.dropOnMap(windowOf(gm, "builder").locator("[draggable=true]"), { i: 4, j: 7 });
  await table.settle();
  const listRows = async (name) => (await workOf(gm, name)).sections.map(({ x, y }) => `${x},${y}`);
  expect([await listRows("Alpha"), await listRows("Gate 1")]).toEqual([
    ["750,350", "750,650", "750,750"],
    ["750,450", "750,550"],
  ]);

  await placeWork(gm, PALISADE, { i: 10, j: 2 }, { name: "Bravo" });
  await openWork(gm, "Gate 1");
  await gm.dropOnMap(windowOf(gm, "work").locator("[draggable=true]"), { i: 10, j: 3 });
  await table.settle();
  expect(await listRows("Gate 1")).toEqual(["350,1050", "450,1050"]);
});

test("the GM's own Palisade keeps its name, and wins over the shipped one", async () => {
  const [, gm] = await tableFor({}, "gm");
  const earlier = await placeSite(gm, "Earlier", PALISADE, { i: 0, j: 5 });
  await send(gm, "saveToLibrary", { blueprints: [{ ...SANGAR, name: "Palisade" }] });
  await placeSite(gm, "Alpha", PALISADE, WALL_PLACE);
  expect((await workOf(gm)).plan.blueprint).toMatchObject({ name: "Palisade", form: SANGAR.form });
  await send(gm, "replan", { work: earlier, plan: { ...PALISADE, addons: { "half-time": true } } });
  await openTool(gm, "builder");
  await windowOf(gm, "builder").locator("summary").click();
  const tiles = windowOf(gm, "builder").getByRole("radio", { name: "Palisade" });
  expect([await tiles.count(), await tiles.getAttribute("value")]).toEqual([1, "own:Palisade"]);
});

test("the GM's blueprint can have its own figures, material and picture", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  await goTo(gm, "Works", "Your library");
  await choose(windowOf(gm, "library").getByLabel("Start from"), "A copy of Palisade");
  await press(windowOf(gm, "library"), "New blueprint");
  const editor = windowOf(gm, "editor");
  for (const [label, text] of [
    ["Name", "Hedge"],
    ["HP of a section", "7"],
    ["Timber", ""],
    ["Another material", "2.5 m canes"],
  ])
    await type(editor.getByLabel(label, { exact: true }), text);
  await shows(editor.getByRole("alert")).toContain("has no full stop");
  await type(editor.getByLabel("Another material"), "  Thorn  <b>Bushes ");
  await table.settle();
  await type(editor.getByLabel("Thorn <b>bushes"), "4");
  await editor.getByLabel("Blocks").selectOption("sight");
  await type(editor.getByLabel("Your own picture"), "C:\\maps\\hedge.png");
  await shows(editor.getByRole("alert")).toContain("Foundry's own folders");
  await press(editor, "Browse");
  await press(gm.page.locator(".file-picker"), "farm.svg");
  await press(editor, "Save the blueprint");
  await table.settle();

  const work = await placeSite(gm, "Alpha", { blueprint: "Hedge" }, WALL_PLACE);
  const readTiles = () =>
    table
      .scene()
      .tiles.map((tile) => `${artName(tile)} ${tile.alpha}`)
      .sort();
  expect(readTiles()).toEqual(Array(5).fill("farm 0.4"));
  await send(gm, "setPreparation", { hours: 8, stores: { "Thorn <b>Bushes": 9 } });
  const board = await openPlanning(gm);
  await shows(board.locator("[data-key=figures] label")).toBe("Hours each Thorn <b>bushes");
  await send(gm, "finishWork", { work, outright: true });
  await send(gm, "strikeWork", { work, at: await gm.centre(WALL_PLACE), damage: 9 });
  await send(gm, "strikeWork", { work, at: await gm.centre({ i: 6, j: 6 }), damage: 3 });
  expect(readTiles()).toEqual(["cracks 1", ...Array(4).fill("farm 1"), "rubble 1"]);
  expect(workWallsOf(table.world).map(({ sight }) => sight)).toEqual([20, 20, 20, 20]);
});

test("the board shows the stores that are in use, and a misspelt one is refused", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeSite(gm, "Wall", { blueprint: "stone-wall" }, WALL_PLACE);
  await placeSite(gm, "Theirs", { blueprint: "wire-belt" }, { i: 0, j: 5 }, { side: "npc" });
  await send(gm, "setPreparation", { stores: { timber: 3, stone: 12 } });
  const board = await openPlanning(gm);
  await shows(board.locator("[data-key=figures] label")).toBe("Hours each Timber Stone");
  expect((await read(gm, "preparationOf")).stores).toEqual({
    timber: { left: 3, claimed: 0 },
    stone: { left: 12, claimed: 10 },
  });
  expect(await refusalOf(gm, "setPreparation", { stores: { timbre: 3 } })).toBe("bad-argument");
});

test("in dnd5e an attack on a wall takes two clicks, with the damage of a weapon from the sheet", async () => {
  const [table, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
  await placeWork(gm, PALISADE, WALL_PLACE, { side: "npc" });
  await stand(gm, { Brakka: { i: 7, j: 7 } });
  await gm.evaluate(async () => {
    const system = {
      type: { value: "martialM" },
      equipped: true,
      damage: { base: { number: 2, denomination: 6, types: ["bludgeoning"] } },
    };
    await game.actors.getName("Brakka").createEmbeddedDocuments("Item", [{ name: "Maul", type: "weapon", system }]);
  });
  await hudAction(alice, "Brakka", "Attack a");
  await gm.rolls(4, 5);
  await press(windowOf(alice, "strike"), "Deal the damage");
  await table.settle();
  await shows(cardsOf(alice, "action")).toMatch(
    /^Brakka attacks a fortification with Maul. \d+ damage, rolled on 2d6\+\d/,
  );
});

test("a token next to a wall attacks it with a melee weapon, although its sheet lists a bow first", async () => {
  const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
  await placeWork(gm, PALISADE, WALL_PLACE);
  await stand(gm, { "Goblin 1": { i: 7, j: 7 } });
  await hudAction(gm, "Goblin 1", "Attack a");
  await shows(windowOf(gm, "strike").locator(".dig-in-weapons [aria-pressed=true]")).toBe("Sword");
});

test("a layout keeps which works make walls, and where a bunker's entrance is", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const bunker = await placeWork(gm, { blueprint: "bunker" }, { i: 6, j: 5 });
  const palisade = await placeWork(gm, PALISADE, { i: 9, j: 5 });
  await send(gm, "editWork", { work: bunker, switches: { entrance: 270 } });
  await send(gm, "editWork", { work: palisade, switches: { walls: false } });
  await openTool(gm, "works");
  await goTo(gm, "Works", "Your library");
  const library = windowOf(gm, "library");
  await library.locator("[data-key=new-layout] summary").click();
  await type(library.locator("[name=layoutName]"), "Outpost");
  await press(library, "Save the layout");
  const before = wallLinesOf(table.world);
  for (const work of [bunker, palisade]) await send(gm, "demolishWork", { work });
  await send(gm, "placeLayout", { layout: "Outpost", spot: { x: 650, y: 850, elevation: 0 } });
  await table.settle();
  expect(wallLinesOf(table.world)).toEqual(before);
});

test("a player is not offered a distant work that lies in the dark", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, PALISADE, WALL_PLACE, { side: "npc" });
  await hudAction(alice, "Sergeant", "Dig In");
  expect(await screenOf(alice)).toContain("Attack a fortification");
  await alice.evaluate(() => void (canvas.visibility.testVisibility = () => false));
  await stand(gm, { Sergeant: { i: 3, j: 3 } });
  expect(await screenOf(alice)).not.toContain("Attack a fortification");
  await stand(gm, { Sergeant: { i: 5, j: 5 } });
  expect(await screenOf(alice)).toContain("Attack a fortification");
});
