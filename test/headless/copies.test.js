import { expect, test } from "vitest";
import { d100, onScene, read, send } from "../steps/api.js";
import { encounter, put, withSkills } from "../steps/documents.js";
import { cardsOf, hudAction, markOn, openTool, press, textOf, windowOf } from "../steps/interface.js";
import { placeObjective, scoreOn, startSitrep } from "../steps/sitrep.js";
import { FOXHOLE, openWork, placeFinished, placeSite, TRENCH, workOf } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const GUARDSMEN = [1, 2, 3, 4, 5].map((number) => `Guardsman ${number}`);

/** As Foundry pastes: the same data under a new id. Gives that id. */
const paste = (gm, type, id, changes) =>
  onScene(
    gm,
    async (scene, [kind, original, data]) => {
      const source = scene[`${kind.toLowerCase()}s`].get(original).toObject();
      return (await scene.createEmbeddedDocuments(kind, [{ ...source, ...data }]))[0].id;
    },
    [type, id, changes],
  );

test("five unlinked tokens of one actor are five builders and five occupants", async () => {
  const [table, gm] = await tableFor({ edit: withSkills }, "gm");
  await placeSite(gm, "Line", TRENCH, { i: 10, j: 2 });
  await gm.select(...GUARDSMEN);
  const window = await openWork(gm, "Line");
  await gm.rolls(21, 22, 23, 24, 25);
  await press(window, "Roll for 5 builders");
  const tests = async () => (await workOf(gm, "Line")).progress.tests.map(({ name, check }) => [name, check.roll]);
  await expect.poll(tests).toEqual(GUARDSMEN.map((name, at) => [name, 21 + at]));
  await window.getByRole("button", { name: "Finish", exact: true }).click();
  await expect.poll(() => textOf(window)).toContain("5 of 5 places taken");
  await table.settle();
  for (const name of GUARDSMEN) expect(await markOn(gm, name)).toContain("Cover 12");
});

test("cover belongs to the token in the trench, and a linked PC who is placed twice counts once", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const actors = structuredClone(table.world.actors);
  await placeFinished(gm, "Line", TRENCH, { i: 3, j: 5 });
  const double = await paste(gm, "Token", idFor("Sergeant"), { x: 800, y: 800 });
  await alice.moveToken(idFor("Sergeant"), { i: 3, j: 5 });
  expect(await markOn(alice, idFor("Sergeant"))).toContain("Cover 12");
  expect(await markOn(alice, double)).toBeNull();
  await openTool(gm, "sitrep");
  expect(await windowOf(gm, "setup").getByLabel("Number of PCs").inputValue()).toBe("4");

  // The token on the other scene has the same id, as it would in a copy.
  await gm.viewScene("Camp");
  expect(await markOn(gm, "Sergeant")).toBeNull();
  const protection = (scene) => game.modules.get("dig-in").api.protectionOf(scene.tokens.getName("Sergeant"));
  expect(await onScene(gm, protection)).toBeNull();
  expect(table.world.actors).toEqual(actors);
});

test("playing on a duplicated scene never changes the original", async () => {
  const [table, gm] = await tableFor({ edit: withSkills }, "gm");
  const plan = { blueprint: "house", building: { cover: 12, capacity: 6 }, addons: { barricades: true } };
  await send(gm, "applyWork", { name: "Keep", plan, region: idFor("Farmhouse"), finished: true });
  const work = await placeSite(gm, "Pit", TRENCH, { i: 5, j: 5 });
  await send(gm, "contribute", { work, token: idFor("Gunner"), skill: "athletics", check: d100(20) });
  await placeObjective(gm, "Mast", { i: 7, j: 16 });
  await startSitrep(gm);
  await encounter(gm, "Sergeant");
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
  const door = (scene) => table.scene(scene).walls.find(({ _id }) => _id === idFor("front door")).ds;
  expect(door("Farm")).toBe(2);
  const [farm, cards] = structuredClone([table.scene(), table.world.messages]);

  await onScene(gm, async (scene) => void (await Scene.create({ ...scene.toObject(), name: "Copy", active: false })));
  await gm.viewScene("Copy");
  await hudAction(gm, "Raider 3", "Interact with Mast");
  await expect.poll(() => markOn(gm, "Mast")).toBe("Lost");
  await send(gm, "contribute", { work, token: idFor("Medic"), skill: "athletics", check: d100(30) });
  await send(gm, "demolishWork", { work: idFor("Farmhouse") });
  await expect.poll(() => door("Copy")).toBe(0);
  expect((await workOf(gm, "Pit")).progress.pool).toBe(5);
  expect(table.scene()).toEqual(farm);
  expect(table.world.messages).toEqual(expect.arrayContaining(cards));

  // Nor does the original's combat score for the copy.
  await gm.evaluate(async () => void (await game.combats.contents[0].nextRound()));
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: null, round: 2, score: 1 });
  await gm.viewScene("Farm");
  await expect.poll(() => scoreOn(gm)).toBe("2 of 12");
  expect(await markOn(gm, "Mast")).toBe("Held");
});

test("a pasted objective, soldier or Region is a thing of its own", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const hole = await placeFinished(gm, "Hole", FOXHOLE, { i: 3, j: 5 });
  await put(gm, { "Guardsman 1": { i: 3, j: 5 } });
  const covered = await markOn(gm, idFor("Guardsman 1"));
  expect(covered).toContain("Cover 8");
  expect(await markOn(gm, await paste(gm, "Token", idFor("Guardsman 1"), { x: 800 }))).toBeNull();
  expect(await markOn(gm, await paste(gm, "Token", idFor("Guardsman 1"), {}))).toBe("No cover: these works are full");

  const tiles = structuredClone(table.scene().tiles);
  const shapes = [{ type: "rectangle", x: 500, y: 600, width: 100, height: 100 }];
  const copy = await paste(gm, "Region", hole, { shapes });
  await expect.poll(() => table.scene().tiles.length).toBe(2 * tiles.length);
  await gm.moveToken("Guardsman 2", { i: 6, j: 5 });
  expect(await markOn(gm, "Guardsman 2")).toContain("Cover 8");
  await send(gm, "demolishWork", { work: copy });
  await expect.poll(() => table.scene().tiles).toEqual(tiles);
  expect(await markOn(gm, idFor("Guardsman 1"))).toBe(covered);

  const mast = await placeObjective(gm, "Mast", { i: 8, j: 9 });
  const twin = await paste(gm, "Token", mast, { name: "Twin", x: 1600, y: 700 });
  await startSitrep(gm);
  await hudAction(gm, "Raider 3", "Interact with Twin");
  await expect.poll(() => markOn(gm, twin)).toBe("Lost");
  expect(await markOn(gm, mast)).toBe("Held");

  // One that is pasted after the start is no part of the sitrep, and deleting it takes nothing away.
  const late = await paste(gm, "Token", mast, { x: 1200 });
  expect(await markOn(gm, late)).toBeNull();
  await onScene(gm, async (scene, id) => void (await scene.tokens.get(id).delete()), late);
  expect(await read(gm, "sitrepOf")).toMatchObject({ held: [mast], removed: [], rate: 1 });
  expect(await cardsOf(gm, "interact").count()).toBe(1);
});
