import { expect, test } from "vitest";
import { onScene, read } from "../steps/api.js";
import {
  answer,
  cardsOf,
  chatOf,
  hudAction,
  hudLabels,
  markOn,
  openWindows,
  press,
  shows,
  windowOf,
} from "../steps/interface.js";
import { onBoard, planningOf } from "../steps/preparation.js";
import { boardOf } from "../steps/sitrep.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

test.each([
  { generation: 13, system: "lancer" },
  { generation: 14, system: "generic" },
])("one click makes a sample scene that is ready to play, in $system on v$generation", async (setup) => {
  const [table, gm] = await tableFor(setup, "gm");
  await press(await gm.tab("settings"), "Make a sample scene");
  expect(await markOn(gm, "Trooper 1")).toContain("Forward trench");
  await onBoard(gm, "Begin the fight");
  await answer(gm, "Begin the fight");
  await gm.combat("Next Round");
  expect(await read(gm, "sitrepOf")).toMatchObject({ score: 3, threshold: 8 });
  expect(table.scene().regions).toHaveLength(1);
  const told = table.world.messages.map(({ whisper }) => whisper.includes(idFor("gm")));
  expect(new Set(told)).toEqual(new Set([true]));
});

test("the sample's tour says what to press through a whole evening, and then ends", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const step = (window) => shows(windowOf(gm, window).locator("[data-key=tour]"));
  await press(await gm.tab("settings"), "Make a sample scene");
  expect(await openWindows(gm)).toEqual(["board"]);
  await step("board").toMatch(/1 of 4.*get a suggestion/);
  await gm.rolls(1, 1, 1);
  for (const button of ["Suggest", "Use the", "Roll all"]) await onBoard(gm, button);
  await step("board").toMatch(/2 of 4.*Press Begin the fight/);
  await onBoard(gm, "Begin the fight");
  expect(await answer(gm, "Begin the fight")).not.toContain("stays unfinished");

  await gm.reload();
  await gm.viewScene("Dig In: sample");
  await step("scoreboard").toContain("3 of 4");
  expect(await hudLabels(gm, "Trooper 1")).toContain("Take a hit");
  await hudAction(gm, "Raider 1", "Interact with Relay");
  const hidden = () => table.world.scenes.at(-1).tokens.filter((token) => token.hidden).length;
  for (const waiting of [4, 2]) {
    await gm.combat("Next Round");
    expect(hidden()).toBe(waiting);
    await press(boardOf(gm), "Bring on");
  }
  for (const round of [3, 4]) {
    expect(await read(gm, "sitrepOf")).toMatchObject({ round, outcome: null });
    await gm.combat("Next Round");
  }
  await step("scoreboard").toMatch(/4 of 4.*Press Prepare for the next fight/);
  await shows(cardsOf(gm, "closing")).toMatch(/Total victory 8 of 8.*Raider 1 took Relay/);

  await press(boardOf(gm), "Prepare for the next fight");
  await answer(gm, "Keep them");
  await shows(planningOf(gm)).toContain("8 hours left, and nothing is planned.");
  expect([hidden(), await chatOf(alice), await alice.notifications()]).toEqual([0, [], []]);
});

const SOLDIERS = 11;

test.each([
  ["as it was made", () => {}, undefined],
  ["renamed", async (scene) => void (await scene.update({ name: "Mine" })), SOLDIERS],
  [
    "with the GM's own token",
    async (scene) => void (await scene.createEmbeddedDocuments("Token", [{ name: "Boss" }])),
    SOLDIERS + 1,
  ],
])("the clean-up deletes a sample scene only if it is not the GM's by now: %s", async (_, meddle, tokens) => {
  const [table, gm] = await tableFor({}, "gm");
  const menu = async (key) => (await gm.tab("settings")).locator(`[data-key="dig-in.${key}"]`).click();
  await menu("sample");
  await table.settle();
  await onScene(gm, meddle);
  await menu("cleanUp");
  await answer(gm, "Remove Dig In");
  expect(table.world.scenes[2]?.tokens.length).toBe(tokens);
  expect(JSON.stringify(table.world)).not.toContain('"dig-in"');
});
