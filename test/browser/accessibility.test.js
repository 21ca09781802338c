import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { d100, read, send, spotAt } from "../steps/api.js";
import { put, withSkills } from "../steps/documents.js";
import {
  cardsOf,
  choose,
  closeWindows,
  fromSheet,
  goTo,
  hudAction,
  openTool,
  panelOf,
  press,
  shut,
  type,
  windowOf,
} from "../steps/interface.js";
import { SANGAR } from "../steps/own-blueprint.js";
import { onBoard, openPlanning } from "../steps/preparation.js";
import { begin, boardOf, chooseSitrep, toolsOf } from "../steps/sitrep.js";
import { FOXHOLE, placeSite, placeWork, plan, space, TRENCH, WALL } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { inspect, visit } from "./inspect.js";
import { tableFor } from "./table-for.js";

const HOUSE = {
  blueprint: "house",
  building: { cover: 16, capacity: 6, attic: true },
  addons: { "firing-holes": true, barricades: true, "stairs-removed": true, "grenade-traps": 2, wire: { door: 1 } },
};
const STEPPED_TRENCH = { blueprint: "trench", addons: { "firing-step": true, "grenade-sumps": true } };

const textsIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => readFileSync(join(folder, path), "utf8"));

test("every panel is inspected by a test", () => {
  const classes = textsIn("src", ".ts").flatMap((text) =>
    text.split(/(?=(?:abstract )?class \w+(?:<.*>)? extends )/).slice(1),
  );
  const extending = (base) => classes.filter((text) => new RegExp(`^class .* extends ${base}\\b`).test(text));
  const nameOf = (text) => text.match(/class (\w+)/)[1];
  // A launcher never opens, and the self-check's probe only flashes up.
  expect(extending("foundry").map(nameOf).sort()).toEqual(["Launcher", "PanelWindow"]);
  const kinds = extending("((Editor)?Page|Prompt|StandalonePanel)")
    .flatMap((text) => text.match(/\bkey: "([a-z-]+)"/)?.[1] ?? [])
    .filter((kind) => kind !== "probe");
  const calls = textsIn("test/browser", ".test.js").flatMap((text) => [
    ...text.matchAll(/await (?:inspect|visit)\(\w+, "([a-z-]+)"/g),
  ]);
  expect([...new Set(calls.map(([, kind]) => kind))].sort()).toEqual(kinds.sort());
});

test("the windows and cards of building and of a Fortify are accessible", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const idOf = async (name) => (await gm.token(name)).id;
  const faults = [];

  for (const client of [gm, alice]) {
    await openTool(client, "works");
    await visit(client, "works", { name: "no-works" });
    await openTool(client, "builder");
    await windowOf(client, "builder").getByRole("radio", { name: "House" }).check();
    await type(windowOf(client, "builder").getByLabel("Capacity"), "2,5");
    await visit(client, "builder", { isList: true });
  }

  const site = await send(gm, "placeWork", {
    name: "Dugout",
    plan: { blueprint: "foxhole" },
    spot: await spotAt(gm, { i: 9, j: 8 }),
  });
  await send(gm, "placeWork", {
    name: "Front line",
    plan: STEPPED_TRENCH,
    spot: await spotAt(gm, { i: 2, j: 2 }),
    direction: 90,
    finished: true,
  });
  await send(gm, "applyWork", { name: "Farmhouse", plan: HOUSE, region: idFor("Farmhouse"), finished: true });
  await send(gm, "contribute", { work: site, token: await idOf("Sergeant"), skill: "athletics", check: d100(4, 45) });
  for (const client of [gm, alice]) {
    for (const name of ["Dugout", "Front line", "Farmhouse"]) {
      await openTool(client, "works");
      if (name === "Dugout") await inspect(client, "works");
      await windowOf(client, "works").getByRole("button", { name }).click();
      await visit(client, "work", { name, isList: name !== "Front line" });
    }
    await closeWindows(client);
  }
  await fromSheet(alice, "Sergeant");
  await visit(alice, "character");
  await hudAction(alice, "Sergeant", "Take a hit");
  await type(windowOf(alice, "hit").getByLabel("Damage"), "15");
  await press(windowOf(alice, "hit"), /^Shot/);
  await visit(alice, "hit");
  await press(cardsOf(alice, "work"), "Finish");
  await inspect(alice, "ask");
  await press(windowOf(alice, "ask"), "Buy add-ons");
  await inspect(alice, "plan");
  await press(windowOf(alice, "plan"), "Rules");
  for (const chapter of ["Building", "Deadlines", "Tests", "Cover", "Hazards", "Sitrep"]) {
    await press(panelOf(alice, "reference"), chapter);
    await inspect(alice, "reference", { name: `rules-${chapter}`, isList: true });
  }
  await alice.reload();
  await gm.moveToken("Raider 2", { i: 3, j: 9 });
  await hudAction(gm, "Raider 2", "Breach");
  await visit(gm, "breach");

  await openTool(gm, "sitrep");
  await press(windowOf(gm, "setup"), "Lay it out");
  await gm.table.settle();
  const relay = await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 2, j: 3 }) });
  await inspect(gm, "setup", { isList: true });
  await press(windowOf(gm, "setup"), "Begin the fight");
  await gm.moveToken("Raider 1", { i: 2, j: 4 });
  await send(gm, "interact", { token: await idOf("Raider 1"), objective: relay });
  for (const client of [gm, alice]) await visit(client, "rolls", { isList: true });
  await send(gm, "recordEvent", { event: { type: "adjust", points: 4 } });
  for (const client of [gm, alice]) await inspect(client, "scoreboard", { isList: true });
  await toolsOf(gm);
  await inspect(gm, "running");
  faults.push(...(await alice.axe(cardsOf(alice, "interact"))));
  await send(gm, "recordEvent", { event: { type: "retreat" } });
  await inspect(alice, "scoreboard", { name: "ended", isList: true });
  for (const card of await alice.page.locator("#chat .dig-in-card").all()) {
    await card.scrollIntoViewIfNeeded();
    faults.push(...(await alice.axe(card)));
  }
  expect(faults).toEqual([]);
}, 400_000);

test("the GM's choice of opponents and a Holdout's tools are accessible", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm, { mode: "holdout" });
  await send(gm, "recordEvent", { event: { type: "set-rate", rate: 0 } });
  await gm.combat("Next Round");
  await inspect(gm, "scoreboard", { name: "holdout", isList: true });
  await toolsOf(gm);
  await inspect(gm, "running", { name: "holdout-corrections" });
  await shut(gm, "running");
  await put(gm, {
    Sergeant: { i: 6, j: 7 },
    "Raider 1": { i: 5, j: 7 },
    "Raider 2": { i: 7, j: 7 },
    "Raider 3": { i: 6, j: 6, hidden: true },
  });
  await hudAction(gm, "Sergeant", "Interact with Reactor");
  await windowOf(gm, "rolls").getByLabel("Which opponent rolls").waitFor();
  await inspect(gm, "rolls", { name: "opponents", isList: true });
});

test("the windows of the other works, and of the library, are accessible", async () => {
  const [, gm, alice] = await tableFor({ grid: "hex-rows", players: 6 }, "gm", "alice");
  await placeWork(gm, WALL, space(6, 1), { direction: 60, steps: [0, 0, 60, 60] });
  await placeWork(gm, plan("bunker", { sandbags: true }), space(8, 6), { name: "Bunker" });
  await placeWork(gm, { blueprint: "vehicle-pit" }, space(11, 8), { name: "Pit" });
  await placeWork(gm, { blueprint: "minefield" }, space(15, 6), { name: "Mines", side: "npc" });
  await placeWork(gm, { blueprint: "wire-belt" }, space(13, 0), { name: "Wire", steps: [0, 0, 60, 60, 60] });
  await placeWork(gm, { blueprint: "tank-traps" }, space(7, 10), { name: "Hedgehogs" });
  await placeWork(gm, TRENCH, space(3, 7), { name: "Bent", steps: [0, 0, 300, 300] });
  await put(gm, { Sergeant: space(6, 3), Gunner: space(8, 6), "Raider 1": space(9, 2) });
  await alice.select("Sergeant");
  await alice.hover("Raider 1");
  await alice.screenshot("more-map");

  await gm.evaluate(() => game.modules.get("dig-in").api.open("blast"));
  await type(windowOf(gm, "blast").getByLabel("Radius"), "3");
  await type(windowOf(gm, "blast").getByLabel("Damage"), "12");
  await windowOf(gm, "blast").locator("summary").click();
  await gm.dropOnMap(windowOf(gm, "blast").locator(".dig-in-chip"), space(8, 3));
  await inspect(gm, "blast");
  await press(windowOf(gm, "blast"), "Set it off");
  expect(await gm.axe(cardsOf(gm, "blast"))).toEqual([]);
  await goTo(gm, "Works", "Your library");
  await press(windowOf(gm, "library"), "New weapon");
  await inspect(gm, "weapon-editor");
  await shut(gm, "weapon-editor");

  await send(gm, "saveToLibrary", {
    blueprints: [SANGAR],
    presets: [{ name: "Long watch", mode: "core-holdout", numbers: {} }],
  });
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.locator("summary").click();
  await press(builder, "Save this plan to your library");
  await inspect(gm, "builder", { name: "more-blueprints", isList: true });
  await press(builder, "corner by corner");
  await gm.page.keyboard.press("ArrowRight");
  await inspect(gm, "drawing");
  await press(windowOf(gm, "drawing"), "Cancel");
  await goTo(gm, "Works", "Your library");
  const library = windowOf(gm, "library");
  await library.locator("[data-key=new-layout] summary").click();
  await press(library, "Save the layout");
  await inspect(gm, "library", { isList: true });
  await choose(library.getByLabel("Start from"), "A copy of Bunker");
  await press(library, "New blueprint");
  await inspect(gm, "editor", { isList: true });
});

test("the windows and cards of a sitrep over zones are accessible, and leave the tracker free", async () => {
  const [, gm] = await tableFor({ grid: "hex-rows" }, "gm");
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  await press(setup, "Choose another sitrep");
  await visit(gm, "choice");
  await chooseSitrep(gm, "core-recon");
  await press(setup, "Lay it out");
  for (const name of ["Raider 1", "Raider 2"]) await send(gm, "setWave", { tokens: [idFor(name)] });
  await inspect(gm, "setup", { name: "recon" });
  await press(setup, "Zones");
  await inspect(gm, "zones");
  await goTo(gm, "Enemy", "Waves");
  await inspect(gm, "waves");
  await goTo(gm, "Sitrep", "Setup");
  await press(setup, "Change its numbers");
  await visit(gm, "preset");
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
  await press(boardOf(gm), "Type who stood where");
  await visit(gm, "record", { isList: true });
  await inspect(gm, "scoreboard", { name: "recon-scoreboard", isList: true });
  await press(boardOf(gm), "Score from where they stand now");
  await gm.screenshot("zones-debrief");
  expect([await gm.axe(cardsOf(gm, "closing")), (await read(gm, "sitrepOf")).rounds.length]).toEqual([[], 6]);
});

test("the planning board of six builders, and its card, are accessible", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills, players: 6 }, "gm", "alice");
  await placeSite(gm, "North trench", plan("trench", { sandbags: true }), { i: 1, j: 13 });
  await placeSite(gm, "South trench", plan("trench", { sandbags: true, "half-time": true }), { i: 9, j: 13 });
  await placeSite(gm, "Listening post", FOXHOLE, { i: 6, j: 15 });
  await send(gm, "setPreparation", { hours: 10, stores: { sandbags: 3 } });
  await openPlanning(gm);
  await press(cardsOf(alice, "preparation"), "Open the plan");
  await send(alice, "proposeWork", { name: "Flank pit", plan: FOXHOLE, spot: await spotAt(alice, { i: 11, j: 17 }) });
  await onBoard(alice, "Assign Sergeant to Listening post");
  await alice.rolls(35);
  await onBoard(alice, "Roll for Sergeant at Listening post");
  await onBoard(alice, "Assign Sergeant to North trench");
  await onBoard(gm, "Suggest who works where");
  for (const client of [gm, alice]) {
    await inspect(client, "board", { isList: true });
    expect(await client.axe(cardsOf(client, "preparation"))).toEqual([]);
  }
});
