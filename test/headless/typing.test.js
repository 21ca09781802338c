import { expect, test } from "vitest";
import { d100, onScene, read, send } from "../steps/api.js";
import { changeToken, put, withSkills, markToken } from "../steps/documents.js";
import {
  cardsOf,
  closeWindows,
  fromSheet,
  hudAction,
  markOn,
  openTool,
  press,
  textOf,
  type,
  windowOf,
} from "../steps/interface.js";
import { placeObjective, startSitrep } from "../steps/sitrep.js";
import { openWork, placeFinished, placeSite, TRENCH, workOf } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const SUMPED = { blueprint: "trench", addons: { "grenade-sumps": true } };
const GUARDSMEN = [1, 2, 3, 4, 5].map((number) => idFor(`Guardsman ${number}`));

/** How many of the five guardsmen in a row can reach a grenade at the first one's feet. */
async function reach(gm, work) {
  const request = await send(gm, "landGrenade", { work, at: await gm.centre({ i: 10, j: 2 }) });
  const { tokens } = (await read(gm, "requestsOf")).find(({ id }) => id === request);
  expect(GUARDSMEN).toEqual(expect.arrayContaining(tokens));
  await send(gm, "cancelRequest", { request });
  return tokens.length;
}

test.each([
  ["0,5", 5],
  [" 1.5 ", 2],
])("a distance typed as '%s' keeps its separator", async (typed, reached) => {
  const [, gm] = await tableFor({ edit: (world) => (world.scenes[0].grid.units = "paces") }, "gm");
  const work = await placeFinished(gm, "Line", SUMPED, { i: 10, j: 2 });
  await openTool(gm, "works");
  await press(windowOf(gm, "works"), "Set the scene's scale");
  await type(windowOf(gm, "ask").getByRole("textbox"), typed);
  await press(windowOf(gm, "ask"), "OK");
  await windowOf(gm, "ask").waitFor({ state: "detached" });
  await gm.table.settle();
  expect(await reach(gm, work)).toBe(reached);
});

test("the sump's 2 metres are measured in the scene's units", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeFinished(gm, "Line", SUMPED, { i: 10, j: 2 });
  for (const [distance, units, reached] of [
    [1, "m", 3],
    [1.5, "ft", 5],
    [5, "ft", 2],
    [10, "feet", 1],
  ]) {
    await onScene(gm, async (scene, grid) => void (await scene.update({ grid })), { distance, units });
    expect(await reach(gm, work)).toBe(reached);
  }
});

test("a whole-number field refuses a fraction or text beside the field, and the old value stays", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const work = await placeSite(gm, "Pit", TRENCH, { i: 5, j: 5 });
  await send(gm, "contribute", { work, token: idFor("Gunner"), skill: "athletics", check: d100(20) });
  const window = await openWork(gm, "Pit");
  const bonus = window.locator('input[name^="bonus:"]');
  await type(bonus, " +2 ");
  await expect.poll(() => textOf(cardsOf(gm, "work"))).toContain("5 of 10 DoS");
  await table.settle();
  const writes = table.writes;
  for (const typed of ["1,5", "5.5", "five", "1e1", "NaN"]) {
    await type(bonus, typed);
    await expect.poll(() => textOf(window.locator(".dig-in-error"))).toContain(`“${typed}” is not a`);
    await expect.poll(() => bonus.inputValue()).toBe(typed);
  }
  expect(table.writes).toBe(writes);
});

test.each([`<Alpha> "Bob's" & Co`, "[[/r 1d6]] @UUID[x]{name} $& &amp;", "Окоп 塹壕 خندق 🪖"])(
  "the name %s reads exactly so in windows, cards, tooltips and notifications",
  async (name) => {
    const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
    const [work, soldier, objective, stakes] = ["W", "S", "O", "K"].map((letter) => `${letter} ${name} ${letter}`);
    const reads = (locator, ...texts) =>
      Promise.all(texts.map((text) => expect.poll(() => locator.allTextContents().then(String)).toContain(text)));
    await changeToken(gm, "Sergeant", { name: soldier });

    await openTool(gm, "builder");
    const builder = windowOf(gm, "builder");
    await type(builder.locator("[name=name]"), work);
    await gm.dropOnMap(builder.locator("[draggable=true]"), { i: 6, j: 4 });
    await closeWindows(gm);
    await expect.poll(() => alice.page.locator(".dig-in-site").getAttribute("title")).toContain(work);
    const character = await fromSheet(alice, idFor("Sergeant"));
    await reads(character.locator(".window-title"), soldier);
    await reads(character.locator("option"), work);
    await alice.rolls(20);
    await character.getByRole("button", { name: "Roll", exact: true }).click();
    await reads(cardsOf(alice, "work"), work, soldier);
    await closeWindows(alice);
    await press(cardsOf(alice, "work"), "Roll");
    await reads(character, `${soldier} has already`);
    await closeWindows(alice);
    await markToken(gm, "Sergeant", { comrade: true });
    await press(cardsOf(alice, "work"), "Roll");
    await expect.poll(() => alice.notifications("warn")).toEqual([expect.stringContaining(`${soldier} is a Comrade`)]);
    await markToken(gm, "Sergeant", { comrade: false });

    const window = await openWork(gm, work);
    await reads(window.locator(".window-title"), work);
    expect(await window.locator("[name=name]").inputValue()).toBe(work);
    expect(await window.locator('[name^="die:"]').getAttribute("aria-label")).toBe(`${soldier}'s roll`);
    await window.locator("[data-do=demolish]").dispatchEvent("click");
    await reads(windowOf(gm, "ask"), `“${work}”`);
    await closeWindows(gm);
    await send(gm, "finishWork", { work: (await workOf(gm, work)).id, outright: true });
    await put(gm, { Sergeant: { i: 6, j: 4 } });
    expect(await markOn(alice, idFor("Sergeant"))).toContain(work);

    const id = await placeObjective(gm, objective, { i: 7, j: 4 });
    await send(gm, "briefSitrep", { changes: { stakes } });
    await startSitrep(gm);
    await send(gm, "recordEvent", { event: { type: "set-control", objective: id, held: false } });
    await hudAction(alice, idFor("Sergeant"), `Interact with ${objective}`);
    await reads(cardsOf(alice, "interact"), `${soldier} retook ${objective}.`);
    await reads(windowOf(alice, "scoreboard"), objective, stakes);
    await send(gm, "recordEvent", { event: { type: "retreat" } });
    await reads(cardsOf(alice, "closing"), stakes, `${soldier} retook ${objective}.`);
    await openTool(alice, "works");
    await reads(windowOf(alice, "works"), work, soldier);

    for (const { page } of [gm, alice]) expect(await page.locator("alpha").count()).toBe(0);
    // Foundry makes a roll or a link of these wherever they are whole in a message's text.
    for (const { content } of table.world.messages) expect(content.replace(/<[^>]*>/g, "|")).not.toMatch(/\[\[|@\w+\[/);
  },
);
