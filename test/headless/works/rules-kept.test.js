// These tests cover rules and limits that the windows and the library must keep.
import { describe, expect, test } from "vitest";
import { preventEnrichment } from "../../../src/cards/chat/enrichment.ts";
import { contribute, d100, refusalOf, send } from "../../steps/api.js";
import { openBareTable } from "../../steps/bare.js";
import { withSkills } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  fromSheet,
  goTo,
  lastWarning,
  openTool,
  press,
  type,
  windowOf,
} from "../../steps/interface.js";
import { hoursSpentBy, openPlanning } from "../../steps/preparation.js";
import { FOXHOLE, openWork, placeSite, rollUntilPaid, testsOf, TRENCH } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const SCRAPE = {
  name: "Scrape",
  form: "enclosure",
  art: "holes",
  dos: 2,
  hours: 2,
  capacity: 2,
  cover: 4,
  tests: { athletics: 0 },
  repeatable: false,
  bareHands: null,
  addons: { concealment: 2, "half-time": 2 },
};

describe("under a deadline", () => {
  async function dig(die) {
    const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
    await send(gm, "setPreparation", { hours: 8 });
    const work = await placeSite(gm, "Pit", FOXHOLE, { i: 6, j: 5 });
    return { gm, alice, work, test: await contribute(alice, work, "Sergeant", d100(die)) };
  }

  test("a Fate re-roll is refused once the attack has begun, unless the GM overrules", async () => {
    const { gm, alice, work, test } = await dig(90);
    const page = await fromSheet(alice, "Sergeant");
    await send(gm, "beginAttack", {});
    await press(page, "Fate re-roll");
    await lastWarning(alice).toContain("The fight has begun");
    const amendment = { work, test, check: d100(1) };
    expect(await refusalOf(alice, "amendTest", amendment)).toBe("attack-begun");
    expect(await refusalOf(gm, "amendTest", { ...amendment, overrule: true })).toBeNull();
  });

  test("Roll on a full pool asks before it spends hours", async () => {
    const { gm, alice } = await dig(1);
    await press(cardsOf(alice, "preparation"), "Roll");
    expect(await answer(alice, "Cancel")).toContain("Pit is paid for already");
    expect(await hoursSpentBy(gm, "Sergeant")).toBe(2);
  });

  test("the Comrade checkbox has one value on the character's page and on the board", async () => {
    const { alice } = await dig(90);
    const inWindow = (await fromSheet(alice, "Sergeant")).getByRole("checkbox", { name: "Comrade" });
    await inWindow.check();
    const onBoard = (await openPlanning(alice)).locator(`[name="comrade:${idFor("pc0")}"]`);
    expect(await onBoard.isChecked()).toBe(true);
    await onBoard.uncheck();
    await alice.table.settle();
    await goTo(alice, "Character");
    expect(await inWindow.isChecked()).toBe(false);
  });
});

test("rolling until it is paid for begins with the PCs who have not tested", async () => {
  const [table, gm] = await tableFor({ edit: withSkills }, "gm");
  const work = await placeSite(gm, "Alpha", FOXHOLE, { i: 6, j: 5 });
  for (const name of ["Sergeant", "Gunner"]) await contribute(gm, work, name, d100(90));
  await gm.rolls(1, 1);
  await rollUntilPaid(await openWork(gm));
  await table.settle();
  expect((await testsOf(gm)).map(({ name }) => name)).toEqual(["Sergeant", "Gunner", "Medic", "Sapper"]);
});

test("the builder sells no add-on that changes nothing", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "saveToLibrary", { blueprints: [{ ...SCRAPE, concealment: -15 }] });
  await openTool(gm, "builder");
  await windowOf(gm, "builder").locator('[name=blueprint][value="own:Scrape"]').dispatchEvent("click");
  await gm.table.settle();
  const names = await windowOf(gm, "builder")
    .locator("[name^=addon]")
    .evaluateAll((all) => all.map(({ name }) => name));
  expect(names).toEqual(["addon:half-time"]);
});

describe("the library", () => {
  async function save(blueprint) {
    const { table, gm } = await openBareTable();
    return {
      ...(await table.outcome(gm.send("saveToLibrary", { blueprints: [blueprint] }))),
      saved: gm.api.library().blueprints,
    };
  }

  test.each(["Trench", "trench", "Sandbag wall", "sandbag-wall"])(
    "refuses the name %s, with the reason",
    async (name) => {
      expect((await save({ ...SCRAPE, name })).message).toContain("comes with Dig In");
    },
  );

  test("takes fixed words in any letter case", async () => {
    expect((await save({ ...SCRAPE, form: "Enclosure", art: "HOLES ", tests: { Athletics: 0 } })).saved).toEqual([
      SCRAPE,
    ]);
  });

  test("lists the allowed values of a field that it refuses", async () => {
    expect((await save({ ...SCRAPE, form: "pit" })).message).toContain("enclosure, line, building, wall, obstacle");
  });

  test("quotes only the start of a very long unknown key", async () => {
    expect((await save({ ...SCRAPE, ["k".repeat(900_000)]: 1 })).message.length).toBeLessThan(600);
  });
});

describe("the blueprint editor", () => {
  async function openEditor() {
    const [table, gm] = await tableFor({}, "gm");
    await send(gm, "saveToLibrary", { blueprints: [SCRAPE] });
    await gm.evaluate(() => game.modules.get("dig-in").api.open("library"));
    await table.settle();
    await windowOf(gm, "library").locator("[data-do=edit]").click();
    await table.settle();
    const readSaved = () => gm.evaluate(() => game.modules.get("dig-in").api.library().blueprints[0]);
    return { table, gm, editor: windowOf(gm, "editor"), readSaved };
  }

  test("asks before Escape discards changes", async () => {
    const { table, gm, editor } = await openEditor();
    await type(editor.locator('[name="figure:hours"]'), "5");
    await table.settle();
    await gm.page.keyboard.press("Escape");
    await answer(gm, "Keep editing");
    expect(await editor.locator('[name="figure:hours"]').inputValue()).toBe("5");
    await editor.getByRole("button", { name: "Close Window" }).click();
    await answer(gm, "Discard the changes");
    expect(await editor.count()).toBe(0);
  });

  test("keeps refused text, and saves nothing until it is corrected", async () => {
    const { table, editor, readSaved } = await openEditor();
    const [hours, price] = ["hours", "dos"].map((name) => editor.locator(`[name="figure:${name}"]`));
    await type(hours, "1.5");
    await type(price, "12,5");
    for (let presses = 0; presses < 2; presses++) await press(editor, "Save").then(() => table.settle());
    expect([await hours.inputValue(), await price.inputValue(), await readSaved()]).toEqual(["1.5", "12,5", SCRAPE]);
    await type(hours, "3");
    await type(price, "12");
    await press(editor, "Save");
    await table.settle();
    expect(await readSaved()).toMatchObject({ hours: 3, dos: 12 });
  });
});

test("the board takes 100 builders and no more, and can assign all of them at once", async () => {
  function edit({ scenes: [{ tokens }] }) {
    for (let count = 0; count < 97; count++) tokens.push({ ...tokens[4], _id: idFor(`digger${count}`) });
  }
  const { table, gm, order, placeWork } = await openBareTable({ edit });
  const tokens = gm.scene.tokens.contents.slice(-97).map(({ id }) => id);
  await order("setPreparation", { hours: 100 });
  expect(await table.outcome(gm.send("enlistBuilders", { tokens }))).toMatchObject({ code: "too-many-builders" });
  await order("enlistBuilders", { tokens: tokens.slice(1) });
  for (let row = 0; row < 11; row++) await placeWork(TRENCH, row, 5, { finished: false });
  const { works, builders } = gm.api.preparationOf(gm.scene);
  await order("assignShifts", {
    assignments: works.flatMap((work) => builders.map(({ key }) => ({ work, builder: key, shifts: 1 }))),
  });
  expect(gm.api.preparationOf(gm.scene).assignments).toHaveLength(1100);
});

test("a name is defused against every enricher, in text but not in an attribute", () => {
  const name = "&amp;Reference[prone] @UUID[x] [[1d6]]";
  expect(preventEnrichment(`<b aria-label="${name}">${name}</b>`)).toBe(
    `<b aria-label="${name}">&amp;<span class="dig-in-gap"></span>Reference[prone] @<span class="dig-in-gap"></span>UUID[x] [<span class="dig-in-gap"></span>[1d6]]</b>`,
  );
});
