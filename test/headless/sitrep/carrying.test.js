import { expect, test } from "vitest";
import { d100, onScene, read, refusalOf, send } from "../../steps/api.js";
import { changeCombat, put, stand, toggleStatus } from "../../steps/documents.js";
import { answer, cardsOf, hudAction, hudLabels, markOn, shows, type, windowOf } from "../../steps/interface.js";
import { boardOf, fight, placeObjective, placeZone, undo } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

/** The objective is in row 8, and the extraction zone is columns 18 and 19 of rows 8 and 9. */
async function haul(mode, column, { size, ...options } = {}) {
  const [table, gm, alice, bob] = await tableFor(options, "gm", "alice", "bob");
  const objective = await placeObjective(gm, "Crate", { i: 8, j: column }, { size });
  await placeZone(gm, "extraction", { i: 8, j: 18 }, 2);
  const combat = await fight(gm, { mode });
  const stored = (name) => table.scene().tokens.find((token) => token.name === name);
  /** As "column,row". */
  const placeOf = (name) => [stored(name).x / 100, stored(name).y / 100].join();
  return { table, gm, alice, bob, objective, combat, stored, placeOf };
}

const at = (j, i = 8) => ({ i, j });
const walk = (client, name, place) => stand(client, { [name]: { ...place, action: "walk" } });

test("Escort 1: a PC in the zone takes along an objective that is outside it, which wins, and that can be undone", async () => {
  const { gm, alice, stored } = await haul("core-escort", 17);
  await put(gm, { Sergeant: at(16), "Raider 1": at(15), "Raider 3": at(15, 2), "Raider 4": at(15, 3) });
  expect(await hudLabels(alice, "Sergeant")).toEqual(["Handle Crate: it goes along on your ordinary move"]);
  await put(gm, { Sergeant: at(18) });
  await hudAction(alice, "Sergeant", "Extract with Crate");
  await shows(cardsOf(alice, "closing")).toMatch(/^Total victory 1 of 4 PCs out.*Sergeant extracted with Crate/);
  await shows(boardOf(alice)).toContain("Crate Extracted");
  expect([stored("Sergeant").hidden, stored("Crate").hidden]).toEqual([true, true]);

  await hudAction(gm, "Sergeant", "Undo the extraction");
  expect([stored("Sergeant").hidden, stored("Crate").hidden, await cardsOf(alice, "closing").count()]).toEqual([
    false,
    false,
    0,
  ]);
});

test("Escort 2: with an enemy next to the objective the PC leaves alone, and comes back for the next sitrep", async () => {
  const { gm, alice, combat, stored } = await haul("core-escort", 17);
  await put(gm, { Sergeant: at(18), "Guardsman 1": at(19) });
  expect(await refusalOf(gm, "extract", { token: idFor("Guardsman 1") })).toBe("not-a-pc");
  expect(await refusalOf(gm, "extract", { token: idFor("Gunner") })).toBe("not-in-zone");
  await hudAction(alice, "Sergeant", "Extract without the objective");
  expect([
    stored("Sergeant").hidden,
    stored("Crate").hidden,
    await refusalOf(alice, "extract", { token: idFor("Sergeant") }),
  ]).toEqual([true, false, "extracted"]);
  await changeCombat(gm, combat, { round: 9 });
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat .* Time is up/);
  await send(gm, "newSitrep", {});
  expect(stored("Sergeant").hidden).toBe(false);
});

test("Escort 3: an objective of Size 2 has 20 HP, and the GM damages it from its HUD", async () => {
  const { gm, alice } = await haul("core-escort", 8, { size: 2 });
  await shows(cardsOf(alice, "opening")).toContain("The objective has 20 HP.");
  for (const [points, left] of [
    ["12", "8 of 20 HP"],
    ["8", "0 of 20 HP"],
  ]) {
    await hudAction(gm, "Crate", "Damage it");
    await type(windowOf(gm, "ask").getByRole("textbox"), points);
    await answer(gm, "OK");
    await shows(boardOf(alice)).toContain(left);
  }
  await shows(cardsOf(alice, "closing")).toMatch(/^Draw .* The objective was destroyed/);
});

test("Extraction 1: it keeps its place beside its carrier, and stays behind once they let go or teleport", async () => {
  const { gm, alice, placeOf } = await haul("core-extraction", 14);
  await put(gm, { Sergeant: at(13) });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await walk(alice, "Sergeant", at(9));
  expect([placeOf("Crate"), await markOn(alice, "Crate")]).toEqual(["10,8", "Carried by Sergeant"]);
  await hudAction(alice, "Sergeant", "Let go of Crate");
  await walk(alice, "Sergeant", at(5));
  await walk(alice, "Sergeant", at(9));
  await hudAction(alice, "Sergeant", "Handle Crate");
  await stand(gm, { Sergeant: at(5) });
  await walk(alice, "Sergeant", at(9));
  expect([placeOf("Crate"), await markOn(alice, "Crate")]).toEqual(["10,8", "Not carried"]);
});

test("Extraction 2: it stops as soon as an enemy is adjacent, and is free again once they are pushed off", async () => {
  const { gm, alice, placeOf } = await haul("core-extraction", 14);
  await put(gm, { Sergeant: at(13), "Raider 1": at(10, 9), "Raider 2": { ...at(13, 9), hidden: true } });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await walk(alice, "Sergeant", at(5));
  expect([placeOf("Crate"), await markOn(alice, "Crate")]).toEqual(["11,8", "Not carried"]);

  await walk(alice, "Sergeant", at(10));
  expect(await markOn(alice, "Crate")).toBe("Cannot move while both sides contest it");
  await hudAction(alice, "Sergeant", "Handle Crate");
  await walk(alice, "Sergeant", at(10, 7));
  await put(gm, { "Raider 1": at(9, 10) });
  expect([placeOf("Crate"), await markOn(alice, "Crate")]).toEqual(["11,8", "Carried by Sergeant"]);
  await toggleStatus(gm, "Sergeant", "dead");
  expect((await read(gm, "sitrepOf")).handlers).toEqual([]);
});

test.each([{ grid: "hex-columns", generation: 14 }, { grid: "gridless" }])(
  "it follows quick steps, and goes back with an undone one ($grid)",
  async (options) => {
    const { table, gm, alice, stored } = await haul("transport", 8, options);
    const apart = () => ["x", "y"].map((axis) => stored("Crate")[axis] - stored("Sergeant")[axis]);
    await put(gm, { Sergeant: at(8, 7) });
    const before = apart();
    await hudAction(alice, "Sergeant", "Handle Crate");
    await onScene(alice, async (scene) => {
      const token = scene.tokens.getName("Sergeant");
      for (let step = 0; step < 4; step++)
        await token.move({ x: token._source.x, y: token._source.y - 100, action: "walk" });
    });
    expect(apart()).toEqual(before);
    await alice.evaluate(() => canvas.tokens.undoHistory().then(() => {}));
    await walk(alice, "Sergeant", at(5, 3));
    await table.settle();
    apart().forEach((gap, axis) => expect(gap).toBeCloseTo(before[axis], -1));
    expect(await markOn(alice, "Crate")).toBe("Carried by Sergeant");
  },
);

test("Transport: only handlers freeze it and contest it, and whoever wins the contest has it alone", async () => {
  const { gm, alice, placeOf } = await haul("transport", 10);
  await put(gm, { Sergeant: at(9), "Raider 1": at(11, 7), "Raider 2": at(11, 9) });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await walk(alice, "Sergeant", at(10));
  await hudAction(gm, "Raider 1", "Handle Crate");
  await walk(alice, "Sergeant", at(10, 7));
  expect([placeOf("Crate"), await markOn(alice, "Crate")]).toEqual(["11,8", "Cannot move while both sides contest it"]);

  await hudAction(alice, "Sergeant", "Wrest Crate");
  const [{ id: request, tokens }] = await read(gm, "requestsOf");
  expect(tokens).toEqual(["Sergeant", "Raider 1"].map(idFor));
  for (const [token, roll] of [
    [tokens[0], 5],
    [tokens[1], 90],
  ])
    await send(gm, "answerRequest", { request, token, check: d100(roll) });
  await shows(cardsOf(alice, "interact")).toContain("Sergeant wrested Crate free.");
  await walk(alice, "Sergeant", at(8, 7));
  expect(placeOf("Crate")).toBe("9,8");
});

test("Transport 1 and 2: an enemy who only stands by does not keep it, a handler does, and the last PC out wins", async () => {
  const { gm, alice } = await haul("transport", 17);
  const pcs = ["Sergeant", "Gunner", "Medic", "Sapper"];
  await put(gm, {
    ...Object.fromEntries(pcs.map((name, nth) => [name, at(18 + (nth >> 1), 8 + (nth % 2))])),
    "Raider 1": at(16),
  });
  await hudAction(gm, "Raider 1", "Handle Crate");
  expect(await hudLabels(alice, "Sergeant")).toContain("Extract without the objective (free, as your turn ends)");
  await hudAction(gm, "Raider 1", "Let go");
  await hudAction(alice, "Sergeant", "Extract with Crate");
  await shows(boardOf(alice)).toMatch(/1 of 4 PCs out Crate Extracted If the PCs retreated now: Partial victory/);
  for (const name of pcs.slice(1)) await send(gm, "extract", { token: idFor(name) });
  await shows(cardsOf(alice, "closing")).toMatch(/^Total victory 4 of 4 PCs out/);

  await undo(gm, "Sapper extracted");
  await undo(gm, "Medic extracted");
  await toggleStatus(gm, "Sapper", "dead");
  await send(gm, "extract", { token: idFor("Medic") });
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 3 of 4 PCs out/);
});

const ctrlZ = async (table, client) => {
  await client.evaluate(() => canvas.tokens.undoHistory().then(() => {}));
  await table.settle();
};

test("an undone move takes back an objective that stopped part of the way", async () => {
  const { table, gm, alice, placeOf } = await haul("core-extraction", 14);
  await put(gm, { Sergeant: at(13), "Raider 1": at(10, 9) });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await walk(alice, "Sergeant", at(5));
  await ctrlZ(table, alice);
  expect([placeOf("Sergeant"), placeOf("Crate")]).toEqual(["13,8", "14,8"]);
});

test("it moves once when the GM drags it with its carrier, and stops at the edge of the map", async () => {
  const { gm, alice, placeOf } = await haul("transport", 10);
  await put(gm, { Sergeant: at(9) });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await put(gm, { Sergeant: at(8), Crate: at(9) });
  expect(placeOf("Crate")).toBe("9,8");
  await walk(alice, "Sergeant", at(19));
  expect(placeOf("Crate")).toBe("19,8");
});

test("a hold is not lost in a round that the combat has stepped back to", async () => {
  const { gm, alice } = await haul("transport", 10);
  await put(gm, { Sergeant: at(9) });
  await hudAction(alice, "Sergeant", "Handle Crate");
  await gm.combat("Next Round");
  await hudAction(alice, "Sergeant", "Let go");
  await walk(alice, "Sergeant", at(5));
  await gm.combat("Previous Round");
  await walk(gm, "Raider 1", at(15, 3));
  expect((await read(gm, "sitrepOf")).events.map(({ type, round }) => `${type} ${round}`)).toEqual([
    "handle 1",
    "release 2",
  ]);
});

test("a hidden objective is left behind, and once it is out Transport ends when the last PC falls", async () => {
  const { gm, alice } = await haul("transport", 17);
  await put(gm, { Sergeant: at(18), Gunner: at(18, 9), Medic: at(19, 9), Crate: { hidden: true } });
  await hudAction(alice, "Sergeant", "Extract without");
  expect((await read(gm, "sitrepOf")).secured).toBe(false);
  await put(gm, { Crate: { hidden: false } });
  for (const name of ["Gunner", "Medic"]) await send(gm, "extract", { token: idFor(name) });
  await toggleStatus(gm, "Sapper", "dead");
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 3 of 4 PCs out/);
});
