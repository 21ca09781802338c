import { describe, expect, test } from "vitest";
import { MODES } from "../../src/rules/index.js";
import { read, send } from "../steps/api.js";
import { makeCombat, withSkills } from "../steps/documents.js";
import {
  answer,
  cardsOf,
  goBack,
  lastWarning,
  mainWindowOf,
  openTool,
  openWindows,
  press,
  shows,
  type,
  windowOf,
} from "../steps/interface.js";
import { openPlanning, planningOf } from "../steps/preparation.js";
import { begin, chooseSitrep, placeObjective, retreat } from "../steps/sitrep.js";
import { FOXHOLE, placeSite, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

const primaryOf = (client) => shows(mainWindowOf(client).locator(".dig-in-main"));

async function pressPrimary(client, label) {
  await primaryOf(client).toMatch(label);
  await mainWindowOf(client).locator(".dig-in-main").click();
  await client.table.wait(400);
}

test("the one primary button leads from an empty plan to the fight, and on to the next", async () => {
  const [, gm] = await tableFor({ edit: withSkills }, "gm");
  await type((await openPlanning(gm)).getByLabel("Hours each"), "8");
  await gm.rolls(1, 1, 1, 1, 1, 1, 1, 1);
  const labels = [/^Choose what to build$/, /^Place$/, /^Open the plan$/, /^Suggest who works where$/];
  labels.push(/^Use the suggested shifts$/, /^Roll all \d shifts$/, /^Set up the sitrep$/, /^Lay it out$/);
  for (const label of [...labels, /^Begin the fight$/]) await pressPrimary(gm, label);
  await answer(gm, "Begin the fight");
  expect(await read(gm, "worksOf")).toMatchObject([{ condition: "finished" }]);
  expect(await openWindows(gm)).toEqual(["scoreboard"]);
  await retreat(gm);
  await primaryOf(gm).toBe("Prepare for the next fight");
});

test("without a deadline, the primary button leads to a work's rolls and then finishes it", async () => {
  const [, gm] = await tableFor({ edit: withSkills }, "gm");
  await placeSite(gm, "Alpha", FOXHOLE, { i: 5, j: 5 });
  await openTool(gm, "works");
  await gm.rolls(40, 40, 99, 99);
  for (const label of [/^Go to its rolls$/, /^Roll for 4 builders$/]) await pressPrimary(gm, label);
  await goBack(gm);
  await pressPrimary(gm, /^Finish it$/);
  await primaryOf(gm).toBe("Set up the sitrep");
});

test("the plan asks for skill totals before it offers a suggestion", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeSite(gm, "Alpha", TRENCH, { i: 5, j: 5 });
  await send(gm, "setPreparation", { hours: 8 });
  await shows((await openPlanning(gm)).locator("footer")).toContain("Next, type the skill totals above.");
  await type(planningOf(gm).getByLabel("Sergeant's total"), "40");
  await primaryOf(gm).toBe("Suggest who works where");
});

describe("Begin the fight", () => {
  async function laidOut() {
    const [table, gm] = await tableFor({}, "gm");
    await send(gm, "layOutSitrep", {});
    await openTool(gm, "sitrep");
    return { table, gm };
  }

  test.each([
    ["has not begun", {}, 1],
    ["is in its third round", { round: 3, turn: 0 }, 3],
  ])("uses the GM's own combat that %s, and adds nobody to it", async (_, state, round) => {
    const { table, gm } = await laidOut();
    const combat = await makeCombat(gm, ["Sergeant", "Raider 1"], state);
    await pressPrimary(gm, "Begin the fight");
    expect(table.world.combats).toMatchObject([{ round, combatants: { length: 2 } }]);
    expect(await read(gm, "sitrepOf")).toMatchObject({ combat, round });
  });

  test("makes a new combat if the GM chooses that over their own", async () => {
    const { table, gm } = await laidOut();
    await makeCombat(gm, ["Sergeant"]);
    await windowOf(gm, "setup").getByLabel("Fight it in").selectOption("A new combat");
    await pressPrimary(gm, "Begin the fight");
    expect(await read(gm, "sitrepOf")).toMatchObject({ combat: table.world.combats[1]._id });
  });

  test("changes nothing if the sitrep cannot start, and shows the setup with the reason", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await send(gm, "briefSitrep", { changes: { mode: "core-escort" } });
    await placeObjective(gm, "Crate", { i: 5, j: 5 });
    await send(gm, "setPreparation", { hours: 4 });
    await press(cardsOf(gm, "preparation"), "Begin the fight");
    await answer(gm, "Begin the fight");
    await lastWarning(gm).toContain("needs an extraction zone");
    expect(await openWindows(gm)).toEqual(["setup"]);
    const { attacked } = await read(gm, "preparationOf");
    expect([attacked, table.world.combats, table.world.settings["core.time"]]).toEqual([false, [], 0]);
  });

  test("uses the active one of two combats", async () => {
    const { gm } = await laidOut();
    const active = await makeCombat(gm, ["Sergeant"], { active: true });
    await makeCombat(gm, ["Gunner"], { active: false });
    await pressPrimary(gm, "Begin the fight");
    expect(await read(gm, "sitrepOf")).toMatchObject({ combat: active });
  });

  test("makes one combat when two GMs press it at once", async () => {
    const [table, gm, other] = await tableFor({}, "gm", "gm2");
    await begin(gm, { fighters: null });
    const pressAtOnce = () => void document.querySelector("[data-id=begin]").click();
    await Promise.all([gm, other].map(({ page }) => page.evaluate(pressAtOnce)));
    await table.settle();
    expect(table.world.combats).toMatchObject([{ round: 1, combatants: { length: 13 } }]);
  });

  test("resumes a paused sitrep without a further question", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await begin(gm);
    await gm.combat("Next Round");
    await gm.combat("End Combat");
    await answer(gm, "Pause the sitrep");
    await openTool(gm, "sitrep");
    await pressPrimary(gm, "Begin the fight");
    expect(await openWindows(gm)).toEqual(["scoreboard"]);
    expect(await read(gm, "sitrepOf")).toMatchObject({ combat: table.world.combats[0]._id, round: 2, score: 3 });
  });

  test("first archives a sitrep that is over, and does not reuse its combat", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await begin(gm);
    await send(gm, "recordEvent", { event: { type: "retreat" } });
    await send(gm, "setPreparation", { hours: 4 });
    await press(cardsOf(gm, "preparation"), "Begin the fight");
    for (const button of ["Keep them", "Begin the fight"]) await answer(gm, button);
    expect(await read(gm, "sitrepOf")).toMatchObject({ outcome: null, combat: table.world.combats[1]._id });
  });

  test("gives way to Lay it out when the map was laid out for another sitrep", async () => {
    const { gm } = await laidOut();
    await chooseSitrep(gm, "holdout");
    await primaryOf(gm).toBe("Lay it out");
  });

  test("warns that nothing will be scored if no sitrep is laid out", async () => {
    const [table, gm] = await tableFor({}, "gm");
    await send(gm, "setPreparation", { hours: 4 });
    await press(cardsOf(gm, "preparation"), "Begin the fight");
    expect(await answer(gm, "Begin the fight")).toContain("the fight will not be scored");
    expect([table.world.combats[0].round, await read(gm, "sitrepOf")]).toEqual([1, null]);
    await gm.combat("End Combat");
    await openPlanning(gm);
    await pressPrimary(gm, "Prepare for the next fight");
    expect((await read(gm, "preparationOf")).attacked).toBe(false);
  });
});

test("the sitreps are listed by what the PCs must do, each with one line, and the GM's own among their kind", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "saveToLibrary", { presets: [{ name: "Long watch", mode: "core-holdout", numbers: {} }] });
  await openTool(gm, "sitrep");
  await press(windowOf(gm, "setup"), "Choose another sitrep");
  const choice = windowOf(gm, "choice");
  await shows(choice.locator(".dig-in-choices").first()).toMatch(
    /^The PCs defend what they hold Fortify Keep .* Holdout \(Valkyrion\) .* Holdout \(Massif Press\) .* Long watch Your copy/,
  );
  expect(await choice.locator("[data-do=choose] small").count()).toBe(MODES.length + 1);
  await press(choice, "Long watch");
  await shows(windowOf(gm, "setup").locator(".dig-in-preset")).toBe("Long watch");
});
