import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { change, changeCombat, makeCombat, toggleStatus } from "../../steps/documents.js";
import { answer, goTo, openTool, press, shows, windowOf } from "../../steps/interface.js";
import { begin, boardOf, HOLDOUT, placeObjective, placeZone, startSitrep, toolsOf } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

test("a new sitrep leaves the last one's combat alone, takes the next, and can be given another", async () => {
  const [, gm] = await tableFor({}, "gm");
  const { combat: old } = await begin(gm);
  await changeCombat(gm, old, { round: 4 });
  await press(await toolsOf(gm), "New sitrep");
  await answer(gm, "Keep them");
  const second = await makeCombat(gm, ["Gunner"]);
  await press(windowOf(gm, "setup"), "Begin the fight");
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: second, round: 1 });
  await press(boardOf(gm), "Follow this combat: Combat 1");
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: old, round: 1 });
});

test.each([
  ["Keep them", "Holdout"],
  ["Clear them", "Fortify"],
])("after %s the next sitrep is a %s, and has the wave that never came on", async (choice, mode) => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm, { mode: "holdout" });
  const zone = await placeZone(gm, "ingress", { i: 0, j: 16 }, 2);
  await send(gm, "sendWave", { wave: await send(gm, "setWave", { round: 1, tokens: [idFor("Raider 2")] }) });
  await send(gm, "setWave", { round: 4, zone, tokens: [idFor("Raider 3")] });
  await press(await toolsOf(gm), "New sitrep");
  expect(await answer(gm, choice)).toContain("The wave that has not come on waits for the next sitrep.");
  await shows(windowOf(gm, "setup").locator(".dig-in-preset")).toContain(mode);
  await goTo(gm, "Enemy", "Waves");
  const waves = windowOf(gm, "waves");
  await shows(waves).toContain("Raider 3");
  expect(await waves.getByLabel("Round").inputValue()).toBe("4");
  expect(await waves.getByLabel("Where it arrives").inputValue()).toBe(choice === "Keep them" ? zone : "");
});

test("a sitrep that waits for a combat can be begun from its scoreboard", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm, { fighters: null });
  await shows(boardOf(alice)).not.toContain("Begin the fight");
  await press(boardOf(gm), "Begin the fight");
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: table.world.combats[0]._id, round: 1 });
  await shows(boardOf(gm)).not.toContain("Begin the fight");
});

test("a destroyed objective is left out of the next sitrep and its outlook", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "markObjectives", { tokens: ["Guardsman 1", "Guardsman 2"].map(idFor) });
  await send(gm, "briefSitrep", { changes: { pcs: 2 } });
  await toggleStatus(gm, "Guardsman 1", "dead");
  await openTool(gm, "sitrep");
  await shows(windowOf(gm, "setup")).toMatch(
    /end of round 4 at the earliest.*Guardsman 1 is destroyed, and is left out/,
  );
  await press(windowOf(gm, "setup"), "Begin the fight");
  expect((await read(gm, "sitrepOf")).held).toEqual([idFor("Guardsman 2")]);
});

const zonesOn = (table) => table.scene().regions.filter(({ name }) => name === "Allied deployment zone");

test("deployment zones do not pile up after Reset", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const place = () => placeObjective(gm, "Reactor", HOLDOUT.Reactor, { size: 3, zone: true });
  const first = await place();
  await startSitrep(gm, "holdout");
  await change(gm, "tokens", first, null);
  await send(gm, "resetSitrep", {});
  await place();
  expect(zonesOn(table)).toHaveLength(1);
});

test("removing an objective can be undone, with its zone, and for the GM's own token too", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeObjective(gm, "Reactor", HOLDOUT.Reactor, { size: 3, zone: true });
  await send(gm, "markObjectives", { tokens: [idFor("Guardsman 1")] });
  const onMap = () => structuredClone([table.scene().tokens, zonesOn(table)]);
  const before = onMap();
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  for (let left = 2; left > 0; left--)
    await setup.getByRole("button", { name: "Remove this objective" }).first().click();
  expect(zonesOn(table)).toEqual([]);
  for (const name of ["Reactor", "Guardsman 1"]) await press(setup, `Undo the removal of ${name}`);
  expect(onMap()).toEqual(before);
});
