import { expect, test } from "vitest";
import { contribute, d100, read, refusalOf, send, slowDown } from "../steps/api.js";
import { encounter, put, withSkills } from "../steps/documents.js";
import {
  answer,
  fromSheet,
  lastWarning,
  openTool,
  press,
  roll,
  shows,
  startTyping,
  sumIn,
  textOf,
  type,
  windowOf,
} from "../steps/interface.js";
import { begin, placeObjective, scoreOf, toolsOf } from "../steps/sitrep.js";
import { FOXHOLE, openWork, placeSite, plan, testsOf, TRENCH, workOf } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const AT = { i: 6, j: 6 };
/** Longer than the headless table waits for, so that a save is still on its way during the next step. */
const LAG_MS = 1500;

async function setupOf(gm) {
  await openTool(gm, "sitrep");
  return windowOf(gm, "setup");
}

test("an error goes once the field is typed as it was, and the window's buttons work", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeObjective(gm, "Gate", AT);
  const setup = await setupOf(gm);
  const pcs = setup.getByLabel("Number of PCs", { exact: true });
  const found = await pcs.inputValue();
  await type(pcs, `${found}r`);
  expect(await setup.getByRole("alert").count()).toBe(1);
  await type(pcs, found);
  expect(await setup.getByRole("alert").count()).toBe(0);
  await press(setup, "Begin the fight");
  expect(await read(gm, "sitrepOf")).toMatchObject({ setup: { pcs: Number(found) } });
});

test("a field that was retyped as it was follows the game, and one being typed in is saved against what is now so", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm, { mode: "holdout" });
  const rate = (await toolsOf(gm)).getByLabel("Points a round");
  const lower = () => send(gm, "recordEvent", { event: { type: "set-rate", rate: 3 } });
  await type(rate, "4");
  await lower();
  expect(await rate.inputValue()).toBe("3");
  await type(rate, "4");
  await startTyping(rate, "4");
  await lower();
  await gm.page.keyboard.press("Tab");
  expect((await read(gm, "sitrepOf")).events.map((event) => event.rate)).toEqual([3, 4, 3, 4]);
});

test("the PC count and the combat that the GM chose outlast the window, but not the sitrep", async () => {
  const [, gm] = await tableFor({}, "gm");
  await encounter(gm, "Sergeant");
  await type((await setupOf(gm)).getByLabel("Number of PCs", { exact: true }), "6");
  await windowOf(gm, "setup").getByLabel("Fight it in").selectOption("");
  await gm.reload();
  await shows(await setupOf(gm)).toContain("Medium: 12 to win");
  expect(await windowOf(gm, "setup").getByLabel("Fight it in").inputValue()).toBe("");
  await send(gm, "newSitrep", {});
  await shows(windowOf(gm, "setup")).not.toContain("Medium: 12 to win");
});

test("a plan that is saved untouched does not bring back what another player dropped", async () => {
  const [, gm, alice, bob] = await tableFor({}, "gm", "alice", "bob");
  await placeSite(gm, "Alpha", plan("trench", { concealment: true }), AT);
  for (const player of [alice, bob]) await press(await openWork(player), "Change the add-ons");
  await windowOf(bob, "plan").getByLabel("Sandbags").check();
  await windowOf(alice, "plan").getByLabel("Concealment").uncheck();
  for (const player of [alice, bob]) await press(windowOf(player, "plan"), "Save the plan");
  expect((await workOf(gm)).plan.addons).toEqual({ sandbags: true });
});

test("with lag, two fields of one test are both saved, and neither shows its old value meanwhile", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await contribute(gm, await placeSite(gm, "Alpha", TRENCH, AT), "Sergeant", d100(30));
  const window = await openWork(gm);
  await slowDown(gm, LAG_MS);
  await type(window.getByLabel("Sergeant's roll"), "12");
  await type(window.getByLabel("Sergeant's target"), "60");
  await gm.select("Gunner");
  expect(await window.getByLabel("Sergeant's roll").inputValue()).toBe("12");
  await table.wait(6 * LAG_MS);
  expect(await testsOf(gm)).toMatchObject([{ roll: 12, target: 60 }]);
});

test("a roll says that it waits for the GM, and counts once however often it is pressed", async () => {
  const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  await placeSite(gm, "Alpha", FOXHOLE, AT);
  const window = await fromSheet(alice, "Sergeant");
  await slowDown(gm, LAG_MS + 900);
  await roll(window);
  await shows(alice.page.locator(".dig-in-waiting")).toBe("Waiting for the GM…");
  await roll(window);
  await table.wait(10 * LAG_MS);
  expect([await testsOf(gm), await alice.page.locator(".dig-in-waiting, [aria-busy]").count()]).toMatchObject([
    { length: 1 },
    0,
  ]);
});

test("when the works that a form was for are finished, it says so and carries nothing to others", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const work = await placeSite(gm, "Alpha", FOXHOLE, AT);
  const other = await placeSite(gm, "Bravo", FOXHOLE, { i: 8, j: 8 });
  const window = await fromSheet(alice, "Sergeant");
  await type(window.getByLabel("Modifier"), "+20");
  await send(gm, "finishWork", { work, outright: true });
  await shows(window).toContain("“Alpha” needs no more tests.");
  expect(await window.getByRole("button", { name: "Roll" }).count()).toBe(0);
  await window.getByLabel("Works").selectOption(other);
  expect(await sumIn(window)).toBe("Athletics 40 Target 40");
});

test("a question follows the score while it is open, and cannot rewrite a round that has been scored", async () => {
  const [, gm] = await tableFor({}, "gm");
  const { objectives } = await begin(gm);
  await press(await toolsOf(gm), "Call the retreat");
  await send(gm, "recordEvent", { event: { type: "adjust", points: 4 } });
  expect(await answer(gm, "Cancel")).toBe("If the PCs retreated now: Partial victory.");

  await put(gm, { "Raider 1": { i: 7, j: 6 }, Sergeant: { i: 7, j: 4, hidden: true } });
  const event = await send(gm, "interact", { token: idFor("Raider 1"), objective: objectives.Gate });
  await press(await toolsOf(gm), "Contest it after all");
  await gm.combat("Next Round");
  expect(await windowOf(gm, "ask").count()).toBe(0);
  expect(await refusalOf(gm, "contestInteract", { event, opponents: [idFor("Sergeant")] })).toBe("moved-on");
  await scoreOf(gm).toBe("6 of 12");
});

test("an empty or zero adjustment keeps its dialog open, and says why", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm);
  await press(await toolsOf(gm), "Adjust the score");
  await gm.page.keyboard.press("Enter");
  await lastWarning(gm).toBe("Type a number first.");
  await type(windowOf(gm, "ask").getByLabel("Points"), "0");
  await shows(windowOf(gm, "ask").getByRole("alert")).toBe("0 would change nothing.");
});

test("a trench has no doors or windows, whatever was typed for a house", async () => {
  const [, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByRole("radio", { name: "House" }).check();
  await type(builder.getByLabel("doors"), "2");
  await builder.getByRole("radio", { name: "Trench" }).check();
  expect([
    await textOf(builder.locator(".dig-in-entrances")),
    await textOf(builder.locator("[data-figure=dos] dd")),
  ]).toEqual(["openings", "10"]);
});
