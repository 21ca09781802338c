import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { changeCombat, makeCombat, markToken } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  lastWarning,
  markOn,
  openTool,
  press,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { begin, boardOf, chooseSitrep, scoreOf, toolsOf } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const NAME = `<Alpha> "Bob's" & Co`;

async function openSetup(gm) {
  await openTool(gm, "sitrep");
  await windowOf(gm, "setup").waitFor();
  return windowOf(gm, "setup");
}

test("marked tokens, their names, their art and the stakes wait for days, and the tokens are given back as they were", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const stored = () => table.scene().tokens.find(({ _id }) => _id === idFor("Guardsman 4"));
  const ownArt = stored().texture.src;
  await openTool(alice, "sitrep");
  await lastWarning(alice).toBe("No sitrep has started on this scene.");
  const setup = await openSetup(gm);
  expect(await textOf(setup.getByRole("button"))).not.toContain("Begin the fight");
  await press(setup, "Use the selected tokens");
  await lastWarning(gm).toBe("Select one or more tokens first.");
  await gm.select("Guardsman 4", "Guardsman 5");
  await press(setup, "Use the selected tokens");
  await shows(setup).toContain("Fortify is meant for 3 or 4 objectives.");
  await type(setup.getByLabel("Objective's name").first(), NAME);
  const art = setup.getByLabel("Objective's art").first();
  await art.selectOption("Relay");
  await expect.poll(() => stored().texture.src).toContain("objective-relay");
  await art.selectOption("Its own art");
  await expect.poll(() => stored().texture.src).toBe(ownArt);
  await art.selectOption("Crate");
  await type(setup.getByLabel("Stakes"), `Save ${NAME}`);
  await setup.getByRole("radio", { name: "Short" }).check();
  await shows(setup).toContain(
    "takes 4 points, at the end of round 2 at the earliest. Partial victory is out of reach",
  );
  await setup.getByRole("radio", { name: "Long" }).check();
  await shows(setup).toContain("round 6 at the earliest. A retreat with 4 points is a partial victory.");

  await table.restart();
  expect(table.world.messages).toEqual([]);
  await openSetup(gm);
  expect(await setup.getByLabel("Stakes").inputValue()).toBe(`Save ${NAME}`);
  await type(setup.getByLabel("Number of PCs"), "2.5");
  await setup.getByRole("alert").waitFor();
  await type(setup.getByLabel("Number of PCs"), "3");
  await press(setup, "Begin the fight");
  await scoreOf(alice).toBe("0 of 9");
  await shows(boardOf(alice)).toContain(`${NAME} Held Guardsman 5 Held`);
  await shows(cardsOf(alice, "opening")).toContain(`Save ${NAME}`);

  await press(await toolsOf(gm), "New sitrep");
  await answer(gm, "Clear them");
  await shows(setup.locator("summary")).toBe("Earlier sitreps");
  expect([stored().texture.src, await markOn(gm, NAME)]).toEqual([ownArt, null]);
});

test.each([
  { grid: "square", size: 4, spaces: 64 },
  { grid: "hex-rows", size: 3, spaces: 37 },
  { grid: "hex-columns", size: 4, spaces: 48 },
])("one click lays out Holdout, with a zone two spaces deep ($grid, Size $size)", async ({ grid, size, spaces }) => {
  const [table, gm] = await tableFor({ grid }, "gm");
  const setup = await openSetup(gm);
  await chooseSitrep(gm, "holdout");
  await type(setup.getByLabel("Width in spaces"), String(size));
  await press(setup, "in the middle");
  await shows(setup).toContain("Total victory takes 8 points, at the end of round 2 at the earliest.");
  const { width, centre } = await gm.token("Reactor");
  expect(width).toBe(size);
  expect(Math.hypot(centre.x - 1000, centre.y - 600)).toBeLessThan(75);
  const inZone = await gm.evaluate(() => {
    const { grid: spacing, regions } = canvas.scene;
    const all = Array.from({ length: 900 }, (_, at) => spacing.getCenterPoint({ i: Math.floor(at / 30), j: at % 30 }));
    return all.filter((point) => regions.getName("Allied deployment zone").testPoint({ ...point, elevation: 0 }))
      .length;
  });
  expect(inZone).toBe(spaces);
  await press(setup, "Remove this objective");
  await expect.poll(() => table.scene().regions.map(({ name }) => name)).toEqual(["Farmhouse"]);
});

test("a sitrep with no combat takes the next to begin on its scene, and no other", async () => {
  const [, gm] = await tableFor({}, "gm");
  const old = await makeCombat(gm, ["Gunner"], { round: 2 });
  await begin(gm, { fighters: null });
  await shows(boardOf(gm)).toContain("Scoring starts when a combat begins on this scene.");
  await changeCombat(gm, old, { round: 1 });
  const away = await makeCombat(gm, ["Sergeant"], { scene: "Camp" });
  await changeCombat(gm, away, { round: 1 });
  await changeCombat(gm, away, { round: 4 });
  await shows(boardOf(gm)).toContain("Follow this combat: Combat 2, in round 4 (on another scene)");
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: null, score: 0 });

  // It is begun while empty, and gets its combatants afterwards.
  const own = await makeCombat(gm, ["Sergeant"], { round: 1 });
  await changeCombat(gm, own, { round: 2 });
  await changeCombat(gm, old, { round: 9 });
  await gm.evaluate(async (id) => void (await game.combats.get(id).delete()), away);
  await scoreOf(gm).toBe("3 of 12");
  expect(await read(gm, "sitrepOf")).toMatchObject({ combat: own, round: 2 });
  expect(await windowOf(gm, "ask").count()).toBe(0);
});

test("a reset starts again from the present round, and a new sitrep archives the old and counts the PCs again", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const setup = await openSetup(gm);
  await makeCombat(gm, ["Sergeant"], { round: 3 });
  const chosenCombat = () => setup.getByLabel("Fight it in").evaluate((list) => list.selectedOptions[0].textContent);
  await expect.poll(chosenCombat).toBe("Combat 1, in round 3");
  for (const art of ["Flag", "Crate", "Relay"]) await press(setup, `Place: ${art}`);
  // A linked PC who is placed twice is one PC, and the five guardsmen are none.
  await gm.evaluate(async () => {
    const twin = { ...canvas.scene.tokens.getName("Medic").toObject(), _id: null, name: "Twin", x: 0 };
    await canvas.scene.createEmbeddedDocuments("Token", [twin]);
  });
  await shows(setup).toContain("Total victory takes 8 points, at the end of round 5 at the earliest.");
  await press(setup, "Begin the fight");
  await scoreOf(alice).toBe("0 of 8");
  await gm.combat("Next Round");
  await shows(cardsOf(alice, "round")).toContain("Round 3: 3 points");

  await press(await toolsOf(gm), "Restart the sitrep");
  await answer(gm, "Restart the sitrep");
  await expect.poll(() => boardOf(alice).count()).toBe(0);
  expect(table.world.messages).toEqual([]);
  await press(setup, "Begin the fight");
  await gm.combat("Next Round");
  await markToken(gm, "Gunner", { turncoat: true });
  await scoreOf(alice).toBe("3 of 8");
  await send(gm, "recordEvent", { event: { type: "retreat" } });

  await press(boardOf(gm), "New sitrep");
  await answer(gm, "Keep them");
  await gm.combat("Next Round");
  await setup.locator("summary").click();
  await shows(setup.locator("details p")).toBe("Fortify: Defeat, 3 of 8");
  await press(setup, "Begin the fight");
  await scoreOf(alice).toBe("0 of 6");
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat 3 of 8/);
});
