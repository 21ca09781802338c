import { describe, expect, test } from "vitest";
import { contribute, send, shot, spotAt } from "../../steps/api.js";
import { changeActor, put, totals } from "../../steps/documents.js";
import {
  cardsOf,
  choose,
  expectNoWarnings,
  fromSheet,
  hudAction,
  hudLabels,
  lastWarning,
  mainWindowOf,
  markOn,
  openTool,
  press,
  roll,
  shows,
  sumIn,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { formOf, startSitrep } from "../../steps/sitrep.js";
import { cardWith, promptOf, useWeapon } from "../../steps/systems.js";
import { chooseBlueprint, FOXHOLE, placeFinished, placeSite, plan, testsOf, TRENCH } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const HOLE = { i: 5, j: 5 };
const d20 = (total, dc = 15) => ({ dice: "d20", total, dc, bonus: 0 });

async function set(gm, key, value) {
  await gm.evaluate((change) => void game.settings.set("dig-in", ...change), [key, value]);
  await gm.table.settle();
}

describe("in dnd5e", () => {
  test("a player digs with the system's roll, a cancelled one records nothing, and no actor is written to", async () => {
    const [table, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
    const actors = structuredClone(table.world.actors);
    await placeSite(gm, "Foxhole", FOXHOLE, HOLE);
    const window = await fromSheet(alice, "Brakka");
    await choose(window.getByLabel("Dice"), "Advantage");
    expect(await sumIn(window)).toBe("Athletics +5 d20 +5 against DC 15");
    await press(window, "Roll with the game system's prompt");
    expect(await textOf(promptOf(alice, "Skill Check"))).toContain("Suggested: Advantage");
    await press(promptOf(alice, "Skill Check"), "Cancel");
    expect(await testsOf(gm)).toEqual([]);

    await alice.rolls(2, 9);
    await roll(window);
    expect(await testsOf(gm)).toMatchObject([{ ...d20(14), dos: 0 }]);
    expect(await cardWith(gm, "Athletics Check").count()).toBe(1);

    // A re-roll has the DC and the advantage of the test that it replaces.
    await set(gm, "dc", 25);
    await alice.rolls(3, 15);
    await press(window, "Re-roll");
    expect(await testsOf(gm)).toMatchObject([{ ...d20(20), dos: 3 }]);
    expect(table.world.actors).toEqual(actors);
    await expectNoWarnings(gm, alice);
  });

  test("the odds take advantage from the sheet, or as the planner supposes", async () => {
    const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
    await gm.select("Brakka");
    await openTool(gm, "builder");
    const builder = windowOf(gm, "builder");
    await chooseBlueprint(gm, "Foxhole");
    const chance = () => shows(builder.locator("[data-figure=chance] dd"));
    await chance().toBe("45%");
    await changeActor(gm, "Brakka", { "system.modes.ath": -1 });
    await chance().toBe("20.3%");
    await choose(builder.getByLabel("Suppose that Brakka rolls with"), "Advantage");
    await chance().toBe("69.8%");
  });

  test("a player's card says why an AC is raised, without a name that the system keeps from them", async () => {
    const [table, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
    await placeFinished(gm, "Secret pit", FOXHOLE, HOLE, { side: "npc", hidden: true });
    await put(gm, { "Goblin 1": HOLE });
    await alice.target("Goblin 1");
    await useWeapon(alice, "Brakka", "Longbow");
    await alice.rolls(10);
    await press(promptOf(alice, "Attack Roll"), "Normal");
    await shows(cardWith(gm, "Goblin 1")).toMatch(
      /Goblin 1 has half cover from fortifications: \+2 to AC.*AC 15, miss/,
    );
    for (const step of [() => {}, () => alice.reload()]) {
      await step();
      expect(await textOf(alice.page.locator(".dig-in-why"))).toBe(
        "A target has half cover from fortifications: +2 to AC.",
      );
    }
    expect(JSON.stringify(table.world.messages.at(-1))).not.toContain("Secret");
  });

  test.each([
    [13, "5.3"],
    [14, "5.3"],
    [14, "6"],
  ])(
    "on v%i and version %s a Dexterity save has cover against a template outside the works, and none against one inside",
    async (generation, variant) => {
      const [, gm] = await tableFor({ system: "dnd5e", generation, variant }, "gm");
      await placeFinished(gm, "Trench", TRENCH, HOLE);
      await put(gm, { Brakka: HOLE, Ilsa: { i: 5, j: 6 } });
      await useWeapon(gm, "Goblin 1", "Fireball");
      async function saveAgainst(centre) {
        await gm.target(centre);
        await press(cardWith(gm, "Fireball"), "Place template");
        await gm.select("Brakka");
        await press(cardWith(gm, "Fireball"), "Save");
        await gm.rolls(10);
        await press(promptOf(gm, "Saving Throw"), "Normal");
        return textOf(cardWith(gm, "Saving Throw"));
      }
      expect(await saveAgainst("Odo")).toMatch(
        /Three-quarters cover from fortifications: \+5 to this saving throw.*= 16/,
      );
      expect(await saveAgainst("Ilsa")).toMatch(/Saving Throw 1d20.*= 11$/);

      await useWeapon(gm, "Brakka", "Dexterity save");
      expect(await gm.notifications()).toEqual([
        expect.stringMatching(/^Three-quarters cover \(\+5\) was left out.*add 5\.$/),
      ]);
    },
  );

  test("in version 6 an attack's card and the summary of a save say why, after a reload too", async () => {
    const [, gm, alice] = await tableFor({ system: "dnd5e", variant: "6" }, "gm", "alice");
    await placeFinished(gm, "Foxhole", FOXHOLE, HOLE);
    await put(gm, { Brakka: HOLE });
    await gm.target("Brakka");
    await useWeapon(gm, "Goblin 1", "Longbow");
    await press(promptOf(gm, "Attack Roll"), "Normal");
    await useWeapon(gm, "Goblin 1", "Fireball");
    await alice.select("Brakka");
    await press(cardWith(alice, "Fireball"), "Save");
    await press(promptOf(alice, "Saving Throw"), "Normal");
    await alice.table.settle();
    await alice.reload();
    expect(await textOf(cardWith(alice, "Brakka has"))).toContain(
      "Brakka has half cover from fortifications: +2 to AC.",
    );
    expect(await textOf(alice.page.locator(".card-summary .dig-in-why"))).toContain("+2 to this saving throw");
    await expectNoWarnings(gm, alice);
  });

  test("in version 6 an objective keeps its size, also one that was placed before the system was updated", async () => {
    const [table, gm] = await tableFor({ system: "dnd5e", variant: "6" }, "gm");
    const id = await send(gm, "placeObjective", { name: "Gate", spot: await spotAt(gm, HOLE), size: 3 });
    const gate = () => table.scene().tokens.find(({ _id }) => _id === id);
    expect(gate().width).toBe(3);
    delete gate().flags.dnd5e;
    await gm.reload();
    expect(gate()).toMatchObject({ width: 3, flags: { dnd5e: { lockSize: true } } });
  });

  test("a save against a sumped grenade has cover, although its template lies inside the works", async () => {
    const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
    const work = await placeFinished(gm, "Trench", plan("trench", { "grenade-sumps": true }), HOLE);
    await put(gm, { Brakka: HOLE });
    const request = await send(gm, "landGrenade", { work, at: await spotAt(gm, HOLE) });
    await send(gm, "answerRequest", { request, token: idFor("Brakka"), check: d20(20) });
    await useWeapon(gm, "Goblin 1", "Fireball");
    await gm.target("Brakka");
    await press(cardWith(gm, "Fireball"), "Place template");
    await gm.select("Brakka");
    await press(cardWith(gm, "Fireball"), "Save");
    await press(promptOf(gm, "Saving Throw"), "Normal");
    await shows(cardWith(gm, "Saving Throw")).toContain("Three-quarters cover from fortifications");
  });

  test("the odds allow for Reliable Talent and a halfling's Luck", async () => {
    const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
    await gm.select("Brakka");
    await openTool(gm, "builder");
    await chooseBlueprint(gm, "Foxhole");
    const chance = () => shows(windowOf(gm, "builder").locator("[data-figure=chance] dd"));
    await changeActor(gm, "Brakka", { "flags.dnd5e.halflingLucky": true });
    await chance().toBe("47.3%");
    await changeActor(gm, "Brakka", { "flags.dnd5e.reliableTalent": true, "system.mods.str": 5 });
    await chance().toBe("100%");
  });

  test("cover, actions and distances are in its words, and damage is not reduced", async () => {
    const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
    await placeFinished(gm, "Trench", plan("trench", { "firing-step": true }), HOLE);
    await put(gm, { Brakka: HOLE });
    expect(await markOn(gm, "Brakka")).toMatch(/^Three-quarters cover \(\+5\)/);
    await send(gm, "takeHit", { token: idFor("Brakka"), hit: shot(13) });
    expect(await markOn(gm, "Brakka")).toMatch(/^Half cover \(\+2\)/);
    expect(await hudLabels(gm, "Brakka")).toEqual(["Duck (bonus action)", "Wear the cover down"]);
    await hudAction(gm, "Brakka", "Duck");
    expect(await markOn(gm, "Brakka")).toMatch(/^Three-quarters cover \(\+5\)/);

    await hudAction(gm, "Brakka", "Wear the cover down");
    const hit = windowOf(gm, "hit");
    await type(hit.getByLabel("Damage"), "20");
    await press(hit, "Ranged");
    expect(await textOf(hit)).not.toMatch(/Penetration|Location|Melee|From inside/);
    expect(await textOf(cardsOf(gm, "note").last())).toBe(
      "Brakka is hit for 20 damage. The cover there is worn down by 1.",
    );

    const said = await textOf(cardsOf(gm, "note"));
    await gm.reload();
    expect(await textOf(cardsOf(gm, "note"))).toBe(said);

    await openTool(gm, "enemy");
    await press(mainWindowOf(gm).locator(".dig-in-pages"), "Blast");
    const blast = windowOf(gm, "blast");
    await type(blast.getByLabel("Radius (ft)"), "12");
    await shows(blast.getByRole("alert")).toContain("Type a multiple of 5");
    await type(blast.getByLabel("Radius (ft)"), "20");
    await gm.dropOnMap(blast.locator("[draggable]"), { i: 9, j: 5 });
    await shows(blast).toMatch(/Caught in the blast Brakka Three-quarters cover \(\+5\)/);
  });
});

describe("the setting for dice", () => {
  test("gives any system the d20, keeps each kind's totals apart, and leaves rolled tests their worth", async () => {
    const [, gm] = await tableFor({ edit: totals({ Gunner: { athletics: 25 } }) }, "gm");
    const work = await placeSite(gm, "Foxhole", plan("foxhole", { concealment: true, ablative: true }), HOLE);
    await contribute(gm, work, "Medic", { dice: "d100", roll: 20, target: 42, bonus: 0 });
    await set(gm, "dice", "d20");
    const window = await fromSheet(gm, "Gunner");
    expect(await window.getByLabel("Bonus", { exact: true }).inputValue()).toBe("");
    await type(window.getByLabel("Bonus", { exact: true }), "+3");
    await type(window.getByLabel("Modifier"), "2");
    await choose(window.getByLabel("Dice"), "Disadvantage");
    await gm.rolls(19, 12);
    await roll(window);

    await set(gm, "dc", 5);
    await set(gm, "dice", "system");
    expect(await testsOf(gm)).toMatchObject([
      { dice: "d100", dos: 3 },
      { ...d20(17), dos: 2 },
    ]);
    expect(await window.getByLabel("Skill total").inputValue()).toBe("25");
    expect(await window.getByLabel("Dice").count()).toBe(0);
    await press(window, "Re-roll");
    await lastWarning(gm).toContain("before the dice were changed");

    await type(window.getByLabel("Rolled by hand"), "87");
    await set(gm, "dice", "d20");
    expect(await window.getByLabel("Rolled by hand").inputValue()).toBe("");
  });

  test("is not changed under a contest without a word, and a tie goes to whoever began it", async () => {
    const [, gm] = await tableFor({ system: "dnd5e" }, "gm");
    await put(gm, { Brakka: HOLE, "Goblin 1": { i: 6, j: 6 } });
    await send(gm, "placeObjective", { name: "Gate", spot: await spotAt(gm, { i: 5, j: 6 }) });
    await startSitrep(gm);
    await hudAction(gm, "Goblin 1", "Interact with Gate (bonus action)");
    expect(await sumIn(formOf(gm, "Goblin 1"))).toBe("Acrobatics +2 d20 +2");
    await gm.rolls(3, 4);
    await roll(formOf(gm, "Goblin 1"));

    await set(gm, "dice", "d100");
    await roll(formOf(gm, "Brakka"));
    await lastWarning(gm).toContain("before the dice were changed");
    await set(gm, "dice", "system");
    await roll(formOf(gm, "Brakka"));
    expect(await markOn(gm, "Gate")).toBe("Lost");
    expect((await textOf(cardsOf(gm, "interact"))).match(/Rolled a total of 5\./g)).toHaveLength(2);
  });
});
