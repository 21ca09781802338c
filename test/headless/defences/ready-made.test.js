import { expect, test } from "vitest";
import { onScene, read } from "../../steps/api.js";
import { openReadyMade, startReadyMade } from "../../steps/defences.js";
import {
  answer,
  cardsOf,
  chatOf,
  choose,
  expectNoWarnings,
  hudLabels,
  markOn,
  openTool,
  openWindows,
  press,
  recordGestures,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { onBoard, planningOf } from "../../steps/preparation.js";
import { boardOf, toolsOf } from "../../steps/sitrep.js";
import { ENEMY } from "../../steps/crowds.js";
import { tableFor } from "../table-for.js";

const DEFENCES = [
  ["Harrow Farm", "dark-heresy"],
  ["The Saltpan Gun", "lancer"],
  ["Alder Ford", "dnd5e"],
];

function emptyWorld(world) {
  Object.assign(world, { scenes: [], actors: [] });
  for (const user of world.users) user.character = null;
}

test.each([13, 14])(
  "three clicks lead from an empty world to a defence with the players' board open (v%i)",
  async (generation) => {
    const [table, gm, alice] = await tableFor({ generation, edit: emptyWorld }, "gm", "alice");
    await gm.evaluate(recordGestures);
    await startReadyMade(gm);
    expect(await gm.evaluate(() => globalThis.gestures.length)).toBe(3);
    expect([await openWindows(gm), await openWindows(alice)]).toEqual([["board"], ["board"]]);
    await shows(planningOf(alice)).toMatch(/hours left.*Defender 4.*North trench/);
    expect(table.world.scenes).toMatchObject([{ name: "Harrow Farm", active: true }]);
    await expectNoWarnings(gm, alice);
  },
);

async function readExpectedShare(gm) {
  await onBoard(gm, "Suggest");
  const [, finished, works] = /about ([\d.]+) of (\d+) works/.exec(await textOf(planningOf(gm)));
  return finished / works;
}

test.each(DEFENCES)("a squad of any size can expect to finish about half of %s", async (name, system) => {
  const [table, gm] = await tableFor({ system }, "gm");
  await startReadyMade(gm, name);
  const shares = [await readExpectedShare(gm)];
  for (const pcs of [2, 4, 6]) {
    await table.wait(400);
    const page = await openReadyMade(gm);
    await page.locator("[data-key=squad] summary").click();
    for (const box of await page.locator("[data-key=squad] [type=checkbox]").all()) await box.uncheck();
    await type(page.getByLabel("Number of PCs"), String(pcs));
    await press(page, `Start: ${name}`);
    await table.settle();
    shares.push(await readExpectedShare(gm));
  }
  expect(shares.filter((share) => share < 0.35 || share > 0.65)).toEqual([]);
});

/** Presses the board's primary button until it offers to begin the fight. */
async function buildBySuggestion(gm) {
  const next = planningOf(gm).locator("footer .dig-in-main");
  for (let presses = 0; (await textOf(next)) !== "Begin the fight"; presses++) {
    expect(presses).toBeLessThan(60);
    await next.click();
    await gm.table.wait(400);
  }
}

async function beginFight(gm) {
  await onBoard(gm, "Begin the fight");
  await windowOf(gm, "ask").locator("[data-do=answer]").first().click();
  await gm.table.wait(400);
}

async function bringOnWaves(gm) {
  for (const button of (await boardOf(gm).locator("[data-do=sendWave]").all()).reverse()) {
    await button.click();
    await gm.table.wait(400);
  }
}

test.each(DEFENCES)("%s is played to its debrief by clicks, in %s", async (name, system) => {
  const [table, gm, alice] = await tableFor({ system }, "gm", "alice");
  const page = await openReadyMade(gm);
  const section = page.locator("section[data-key]", { hasText: name });
  await section.locator("summary").click();
  await section.locator("select").first().selectOption(`Actor.${ENEMY}`);
  await press(page, `Start: ${name}`);
  await table.settle();
  expect(await openWindows(alice)).toEqual(["board"]);

  await buildBySuggestion(gm);
  await beginFight(gm);
  expect((await read(gm, "worksOf")).filter(({ built }) => built).length).toBeGreaterThan(1);
  while (!(await read(gm, "sitrepOf")).outcome) {
    await bringOnWaves(gm);
    await gm.combat("Next Round");
  }
  await shows(cardsOf(alice, "closing")).toMatch(/Total victory.*waves/);
  const enemies = table.scene(name).tokens.filter(({ disposition }) => disposition === -1);
  expect(new Set(enemies.map(({ actorId }) => actorId === ENEMY))).toEqual(new Set([true, false]));
  await expectNoWarnings(gm, alice);
});

test("the farm's tour says what to press through a whole evening, which the GM can try alone", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const step = (window) => shows(windowOf(gm, window).locator("[data-key=tour]"));
  await startReadyMade(gm, "Harrow Farm", { blank: true });
  expect(await markOn(gm, "Defender 1")).toContain("Yard trench");
  await step("board").toMatch(/1 of 4.*get a suggestion/);
  await buildBySuggestion(gm);
  await step("board").toMatch(/2 of 4.*Press Begin the fight/);
  await beginFight(gm);
  await gm.reload();
  await gm.viewScene("Harrow Farm");
  await step("scoreboard").toContain("3 of 4");
  await shows(boardOf(gm)).toMatch(/Bring on Scouts: 4 × Raider Aim this round's Mortar shell/);
  expect(await hudLabels(gm, "Defender 1")).toContain("Take a hit");
  await bringOnWaves(gm);
  for (let round = 1; round <= 6; round++) await gm.combat("Next Round");
  await step("scoreboard").toMatch(/4 of 4.*Play it again/);

  await press(await toolsOf(gm), "Play it again");
  expect(await answer(gm, "Play it again")).toMatch(
    /building rolls are discarded.*4 tokens.*archived.*combat is ended/,
  );
  await shows(planningOf(gm)).toMatch(/44 hours left, and nothing is finished/);
  expect([table.world.combats, await chatOf(alice), await alice.notifications()]).toEqual([[], [], []]);
});

test("a blank actor is replaced in every wave at once", async () => {
  const [table, gm] = await tableFor({ system: "dnd5e" }, "gm");
  await startReadyMade(gm, "Alder Ford");
  await openTool(gm, "enemy");
  await choose(windowOf(gm, "waves").getByLabel("Marauder has no actor."), "Goblin");
  await table.settle();
  const { waves } = await read(gm, "exportDefence");
  expect(waves.map(({ actors }) => actors.map(({ actor }) => actor.name))).toEqual([
    ["Goblin"],
    ["Goblin", "Brute"],
    ["Goblin", "Chieftain"],
  ]);
});

test("in Lancer the squad is the mechs, and not their pilots too", async () => {
  const [table, gm] = await tableFor({ system: "lancer" }, "gm");
  await startReadyMade(gm, "The Saltpan Gun");
  const types = table
    .scene("The Saltpan Gun")
    .tokens.flatMap(({ actorId, actorLink }) =>
      actorLink ? table.world.actors.find(({ _id }) => _id === actorId).type : [],
    );
  expect(types).toEqual(["mech", "mech", "mech", "mech"]);
});

const TOKENS = 5;

test.each([
  ["as it was made", () => {}, undefined],
  ["renamed", async (scene) => void (await scene.update({ name: "Mine" })), TOKENS - 1],
  [
    "with the GM's own token",
    async (scene) => void (await scene.createEmbeddedDocuments("Token", [{ name: "Boss" }])),
    TOKENS,
  ],
])("the clean-up deletes a ready-made scene only if it is not the GM's by now: %s", async (_, meddle, tokens) => {
  const [table, gm] = await tableFor({}, "gm");
  await startReadyMade(gm, "Harrow Farm", { blank: true });
  await onScene(gm, meddle);
  await (await gm.tab("settings")).locator('[data-key="dig-in.cleanUp"]').click();
  await answer(gm, "Remove Dig In");
  expect(table.world.scenes[2]?.tokens.length).toBe(tokens);
  expect(JSON.stringify(table.world)).not.toContain('"dig-in"');
});

test("a squad of two meets every wave of the Saltpan before it can win in round 2", async () => {
  const [, gm] = await tableFor({ system: "lancer", players: 2 }, "gm");
  await startReadyMade(gm, "The Saltpan Gun");
  expect((await read(gm, "exportDefence")).waves.map(({ round }) => round)).toEqual([1, 2, 2]);
});
