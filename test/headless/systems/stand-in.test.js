// Objectives and blank tokens have an actor, as game systems expect of every token.
import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { startReadyMade } from "../../steps/defences.js";
import { closeWindows, fromSheet, goTo, lastWarning, roll, textOf, windowOf } from "../../steps/interface.js";
import { begin, placeObjective } from "../../steps/sitrep.js";
import { flagsOf } from "../../steps/stored-world.js";
import { cardWith, fromMenu, promptOf, raiderHits, useWeapon, woundsOf } from "../../steps/systems.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const standInsOf = (table) => table.world.actors.filter((actor) => flagsOf(actor).standIn);

const objectiveOn = (table) => table.scene().tokens.find((token) => flagsOf(token).objective);

test("in Lancer an attack on a mech and an objective is rolled", async () => {
  const [table, gm] = await tableFor({ system: "lancer" }, "gm");
  await placeObjective(gm, "Relay", { i: 5, j: 8 }, { size: 3 });
  await gm.target("Anvil");
  await gm.target("Relay", { add: true });
  await useWeapon(gm, "Assault 1", "Rifle");
  await roll(promptOf(gm, "Attack"));
  expect(await textOf(cardWith(gm, "Accuracy"))).toMatch(/Anvil: \d+.*Relay: \d+/);
  expect([standInsOf(table).map(({ type }) => type), objectiveOn(table).width]).toEqual([["deployable"], 3]);
});

test("in Dark Heresy damage reaches those selected after an objective, and a system's skull does not remove it", async () => {
  const [table, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  const { objectives } = await begin(gm);
  await gm.evaluate((id) => canvas.scene.tokens.get(id).actor.toggleStatusEffect("dead"), objectives.Gate);
  await gm.evaluate(() => {
    const copy = { ...canvas.scene.tokens.getName("Gunner").toObject(), name: "Late", x: 900, y: 900 };
    return canvas.scene.createEmbeddedDocuments("Token", [copy]).then(() => {});
  });
  await closeWindows(gm);
  const card = await raiderHits(gm, "Lasgun", 5);
  await gm.select("Gate", "Late");
  await fromMenu(gm, card, "Apply Damage");
  expect(woundsOf(table, "Gunner")).toBe(5);
  expect((await read(gm, "sitrepOf")).removed).toEqual([]);
});

test.each(["lancer", "dark-heresy"])(
  "in %s a blank squad has actors, but keeps its own totals and counts as PCs",
  async (system) => {
    const [table, gm] = await tableFor({ system }, "gm");
    await startReadyMade(gm, "Harrow Farm", { blank: true });
    expect(await gm.evaluate(() => canvas.scene.tokens.filter(({ actor }) => !actor).length)).toBe(0);
    expect(standInsOf(table)).toHaveLength(1);
    await goTo(gm, "Sitrep");
    expect(await windowOf(gm, "setup").locator("[name=pcs]").inputValue()).toBe("4");
    await closeWindows(gm);
    const [soldier] = table.world.scenes.at(-1).tokens;
    const window = await fromSheet(gm, soldier.name);
    expect(await window.locator("[name$=total]").inputValue()).toBe(String(flagsOf(soldier).skills.athletics));
  },
);

test("an objective lies under a character, and no player can select, move or delete it", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const reactor = await placeObjective(gm, "Reactor", { i: 2, j: 2 }, { size: 3 });

  await alice.select("Sergeant");
  expect(await alice.evaluate(() => canvas.tokens.controlled.map(({ name }) => name))).toEqual(["Sergeant"]);
  expect(await alice.evaluate((id) => canvas.tokens.get(id).control(), reactor)).toBe(false);

  // Not even one that is the player's own token.
  await send(gm, "markObjectives", { tokens: [idFor("Sergeant")] });
  await alice.evaluate((id) => canvas.tokens.get(id).control(), idFor("Sergeant"));
  await alice.page.keyboard.press("Delete");
  const sorts = () => ["Reactor", "Sergeant"].map((name) => table.scene().tokens.find((one) => one.name === name).sort);
  expect(sorts()).toEqual([-1, -1]);
  await lastWarning(alice).toBe("Only the GM can delete an objective.");
  await send(gm, "clearObjectives", { tokens: [idFor("Sergeant")] });
  expect(sorts()).toEqual([-1, 0]);
});

test("objectives that have no actor get one, once: in a saved world, and after theirs is deleted", async () => {
  const edit = ({ scenes: [farm] }) =>
    Object.assign(farm.tokens.at(-1), { actorId: null, flags: { "dig-in": { objective: true, made: 1 } } });
  const [table, gm] = await tableFor({ edit }, "gm", "gm");
  const [first] = standInsOf(table);
  expect(objectiveOn(table)).toMatchObject({ actorId: first._id, actorLink: false, sort: -1 });

  await gm.evaluate(
    (id) =>
      game.actors
        .get(id)
        .delete()
        .then(() => {}),
    first._id,
  );
  expect(standInsOf(table).map(({ _id }) => _id)).toEqual([objectiveOn(table).actorId]);
  const writes = table.writes;
  await gm.reload();
  expect(table.writes).toBe(writes);
});

test("a token of the GM's that has no actor has ours only while it is an objective", async () => {
  const [table, gm] = await tableFor({ edit: ({ scenes: [farm] }) => (farm.tokens.at(-1).actorId = null) }, "gm");
  const tokens = [idFor("Raider 4")];
  await send(gm, "markObjectives", { tokens });
  expect(table.scene().tokens.at(-1).actorId).toBe(standInsOf(table)[0]._id);
  await send(gm, "clearObjectives", { tokens });
  expect(table.scene().tokens.at(-1).actorId).toBeNull();
});

test("where no actor can be made, an objective is placed all the same", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await gm.evaluate(() => void Hooks.on("preCreateActor", () => false));
  await placeObjective(gm, "Relay", { i: 5, j: 8 });
  await placeObjective(gm, "Mast", { i: 5, j: 10 });
  expect(objectiveOn(table).actorId).toBeNull();
  expect(await gm.notifications("warn")).toEqual([expect.stringContaining("could not make an actor")]);
});
