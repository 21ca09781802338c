import { expect, test } from "vitest";
import { put } from "../steps/documents.js";
import {
  choose,
  closeWindows,
  expectNoWarnings,
  fromSheet,
  openTool,
  press,
  roll,
  shows,
  windowOf,
} from "../steps/interface.js";
import { cardWith, promptOf, useWeapon } from "../steps/systems.js";
import { FOXHOLE, finishFirst, placeFinished, placeSite, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

test("a player digs in from their sheet, and a volley meets each target's own AC", async () => {
  const [, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
  await openTool(gm, "builder");
  await windowOf(gm, "builder").getByText("The squad's odds").scrollIntoViewIfNeeded();
  expect(await gm.axe(windowOf(gm, "builder"))).toEqual([]);
  await gm.screenshot("dnd5e-builder");
  await closeWindows(gm);

  await placeSite(gm, "Pit", FOXHOLE, { i: 5, j: 8 });
  const window = await fromSheet(alice, "Brakka");
  await choose(window.getByLabel("Dice"), "Advantage");
  await alice.rolls(4, 15);
  await roll(window);
  await shows(window.getByRole("status")).toContain("Rolled 20 against DC 15: 3 DoS.");
  expect(await alice.axe(window)).toEqual([]);
  await alice.screenshot("dnd5e-check");

  await finishFirst(gm);
  await placeFinished(gm, "Trench", TRENCH, { i: 7, j: 7 });
  await put(gm, { Brakka: { i: 5, j: 8 }, Ilsa: { i: 7, j: 8 } });
  for (const name of ["Brakka", "Ilsa", "Odo"]) await gm.target(name, { add: true });
  await useWeapon(gm, "Goblin 1", "Longbow");
  await gm.rolls(13);
  await press(promptOf(gm, "Attack Roll"), "Normal");
  await shows(cardWith(gm, "Odo:")).toMatch(
    /Ilsa has three-quarters cover.*Brakka: AC 17, hit Ilsa: AC 20, miss Odo: AC 15, hit/,
  );
  await gm.screenshot("dnd5e-attack");
  await expectNoWarnings(gm, alice);
});
