import { describe, expect, test } from "vitest";
import { startReadyMade } from "../../steps/defences.js";
import { changeActor, put } from "../../steps/documents.js";
import {
  cardsOf,
  expectNoWarnings,
  fromSheet,
  hudAction,
  markOn,
  press,
  roll,
  shows,
  sumIn,
  textOf,
  windowOf,
} from "../../steps/interface.js";
import { fight, formOf, inZone, placeObjective, placeQuadrants, startSitrep, zonesOn } from "../../steps/sitrep.js";
import { cardWith, promptOf, useWeapon } from "../../steps/systems.js";
import { FOXHOLE, placeFinished, placeSite, testsOf, TRENCH } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const HOLE = { i: 5, j: 5 };

describe("in pf2e", () => {
  test("a player digs against the DC for their level, and a Hero Point replaces the test", async () => {
    const [table, gm, alice] = await tableFor({ system: "pf2e", variant: "8" }, "gm", "alice");
    const actors = structuredClone(table.world.actors);
    await placeSite(gm, "Foxhole", FOXHOLE, HOLE);
    const window = await fromSheet(alice, "Harsk");
    expect(await sumIn(window)).toBe("Athletics +9 d20 +9 against DC 18");
    await alice.rolls(3, 14);
    await roll(window);
    expect(await testsOf(gm)).toMatchObject([{ total: 12, dc: 18, dos: 0 }]);
    await press(cardWith(alice, "Athletics: Foxhole"), "Hero Point");
    await table.settle();
    expect([await testsOf(gm), table.world.actors]).toMatchObject([[{ total: 23, dc: 18, dos: 3 }], actors]);
    await expectNoWarnings(gm, alice);
  });

  test("a Hero Point also replaces Dig In's own re-roll", async () => {
    const [table, gm, alice] = await tableFor({ system: "pf2e" }, "gm", "alice");
    await placeSite(gm, "Foxhole", FOXHOLE, HOLE);
    const window = await fromSheet(alice, "Harsk");
    await alice.rolls(1, 2, 14);
    await roll(window);
    await press(window, "Re-roll");
    await press(cardWith(alice, "= 11"), "Hero Point");
    await table.settle();
    expect(await testsOf(gm)).toMatchObject([{ total: 23 }]);
  });

  test("a check that is made blind in the system's prompt is not shown to its roller", async () => {
    const [table, gm, alice] = await tableFor({ system: "pf2e" }, "gm", "alice");
    await placeSite(gm, "Foxhole", FOXHOLE, HOLE);
    const window = await fromSheet(alice, "Harsk");
    await alice.rolls(12);
    await press(window, "Roll with the game system's prompt");
    await promptOf(alice, "Check").getByLabel("Blind").check();
    await roll(promptOf(alice, "Check"));
    await table.settle();
    expect(await textOf(alice.page.locator(".dig-in"))).not.toContain("21");
    expect(await textOf(cardsOf(gm, "work"))).toContain("21");
  });

  test("a Hero Point turns a lost contest into a won one", async () => {
    const [table, gm, alice] = await tableFor({ system: "pf2e" }, "gm", "alice");
    await put(gm, { Harsk: HOLE, "Kobold 1": { i: 6, j: 6 } });
    await placeObjective(gm, "Gate", { i: 5, j: 6 });
    await startSitrep(gm);
    await hudAction(gm, "Kobold 1", "Interact with Gate (one action)");
    await gm.rolls(10);
    await roll(formOf(gm, "Kobold 1"));
    await alice.rolls(2, 19);
    await roll(formOf(alice, "Harsk"));
    await table.settle();
    expect(await markOn(gm, "Gate")).toBe("Lost");
    await press(cardWith(alice, "Hero Point"), "Hero Point");
    await table.settle();
    expect(await markOn(gm, "Gate")).toBe("Held");
    await shows(cardsOf(gm, "interact")).toContain("Rolled a total of 24");
  });

  test("badges and a Strike's card name the degree of cover, and a save from the sheet is only told of it", async () => {
    const [, gm] = await tableFor({ system: "sf2e" }, "gm");
    await placeFinished(gm, "Trench", TRENCH, HOLE);
    await put(gm, { Harsk: HOLE });
    expect(await markOn(gm, "Harsk")).toMatch(/^Greater cover \(\+4\)/);
    await gm.target("Harsk");
    await useWeapon(gm, "Kobold 1", "Shortbow");
    await gm.rolls(14);
    await roll(promptOf(gm, "Check"));
    await shows(cardWith(gm, "Shortbow")).toMatch(/Greater cover from fortifications \+4.*DC 22, failure/);
    await useWeapon(gm, "Harsk", "Reflex save");
    expect(await gm.notifications()).toEqual([expect.stringMatching(/^Greater cover \(\+4\) was left out.*of \+4\.$/)]);
  });

  test("who holds a zone follows the alliances, and a Secret token's is not given away", async () => {
    const [, gm] = await tableFor({ system: "pf2e" }, "gm");
    await placeQuadrants(gm);
    await put(gm, {
      Harsk: inZone("A"),
      Kyra: inZone("A", 1),
      "Guard 1": inZone("A", 2),
      "Kobold 1": { ...inZone("A", 3), disposition: 1 },
    });
    await fight(gm, { mode: "core-control" }, ["Harsk"]);
    const headcount = async () => (await zonesOn(gm))[0];
    expect(await headcount()).toContain("3 against 1");
    await changeActor(gm, "Guard", { "system.details.alliance": "opposition" });
    await changeActor(gm, "Kyra", { "system.details.alliance": null });
    expect(await headcount()).toContain("1 against 2");
    await put(gm, { "Kobold 1": { disposition: -2 } });
    expect(await headcount()).toContain("1 against 1");
  });

  test("a blank squad is on the PCs' side, and an objective is neutral and keeps its size", async () => {
    const [, gm] = await tableFor({ system: "pf2e" }, "gm");
    await placeObjective(gm, "Gate", HOLE, { size: 3 });
    expect(
      await gm.evaluate(() =>
        [canvas.scene.tokens.getName("Gate")].map(({ width, disposition }) => [width, disposition]),
      ),
    ).toEqual([[3, 0]]);
    await startReadyMade(gm, "Harrow Farm", { blank: true });
    await shows(windowOf(gm, "board")).toMatch(/Defender 1.*Defender 4/);
  });
});
