import { expect, test } from "vitest";
import { contribute, d100, read, refusalOf, send } from "../../steps/api.js";
import { answer, cardsOf, openTool, press, shows, textOf, type, windowOf } from "../../steps/interface.js";
import { openPlanning, planningOf, refusalTextOf, rowOf, showOtherStores } from "../../steps/preparation.js";
import { secretsShownTo } from "../../steps/secrets.js";
import { placeFinished, placeSite, plan, workOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const BAGGED = plan("trench", { sandbags: true, wire: { opening: 2 } });
const storesOn = async (client) => (await read(client, "preparationOf")).stores;

/** A site whose pool is full. */
async function paidFor(gm, name, row, more) {
  const work = await placeSite(gm, name, BAGGED, { i: row, j: 4 }, more);
  await contribute(gm, work, "Gunner", { ...d100(1, 60), bonus: 7 });
  return work;
}

test("plans claim the stores, everyone sees what they lack, and a finish spends them or names what is short", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "setPreparation", { stores: { sandbags: 3, wire: 2 } });
  const [first, second] = [await paidFor(gm, "First", 6), await paidFor(gm, "Second", 8)];
  await shows(cardsOf(alice, "preparation")).toContain("Sandbags: 4 needed, but only 3 in store");
  await openPlanning(alice);
  await shows(rowOf(alice, "Second")).toContain("Short of 1 sandbag and 2 spools of wire");
  await shows(rowOf(alice, "First")).not.toContain("Short");

  await send(alice, "finishWork", { work: first });
  expect(await refusalTextOf(alice, "finishWork", { work: second })).toBe(
    "The stores are short of 1 sandbag and 2 spools of wire.",
  );
  await send(gm, "demolishWork", { work: first });
  expect(await storesOn(gm)).toEqual({ sandbags: { left: 1, claimed: 2 }, wire: { left: 0, claimed: 2 } });

  await press(cardsOf(gm, "preparation"), "Finish: Second");
  await answer(gm, "Do it anyway");
  expect((await workOf(gm, "Second")).condition).toBe("finished");
  await shows(cardsOf(alice, "preparation")).toContain("Sandbags: 0 free of 0");
});

test("the card warns of a shortage only while there is time to build", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "setPreparation", { stores: { wire: 1 } });
  await paidFor(gm, "Line", 6);
  await send(gm, "beginAttack", {});
  await shows(cardsOf(alice, "preparation")).toContain("Wire: 1 left");
  await shows(cardsOf(alice, "preparation")).not.toContain("needed");

  await send(gm, "undoAttack", {});
  await shows(cardsOf(alice, "preparation")).toContain("Wire: 2 needed, but only 1 in store");
});

test("a blank store, enemy works, and works that the GM finishes draw nothing", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "setPreparation", { stores: { sandbags: 2 } });
  await send(gm, "finishWork", { work: await paidFor(gm, "Theirs", 5, { side: "npc" }) });
  await send(gm, "finishWork", { work: await paidFor(gm, "Gift", 6), outright: true });
  await placeFinished(gm, "Old", BAGGED, { i: 7, j: 4 });
  expect(await storesOn(gm)).toEqual({ sandbags: { left: 2, claimed: 0 } });
  await send(gm, "finishWork", { work: await paidFor(gm, "Ours", 8) });
  expect(await storesOn(gm)).toEqual({ sandbags: { left: 0, claimed: 0 } });
});

test("an upgrade draws only what it adds, and a figure that is typed is what there is now", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "setPreparation", { stores: { sandbags: 20, wire: 9 } });
  const work = await paidFor(gm, "Line", 6);
  await send(gm, "finishWork", { work });
  await send(gm, "setPreparation", { stores: { wire: 5 } });
  await send(gm, "replan", { work, plan: plan("trench", { sandbags: true, wire: { opening: 3 } }) });
  await contribute(gm, work, "Gunner", d100(99));
  await send(gm, "finishWork", { work });
  expect(await storesOn(gm)).toEqual({ sandbags: { left: 18, claimed: 0 }, wire: { left: 4, claimed: 0 } });
});

test("hidden works are in the GM's sums and not in the players'", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "setPreparation", { stores: { sandbags: 3 } });
  await openPlanning(alice);
  const before = await textOf(planningOf(alice));
  await send(gm, "finishWork", { work: await paidFor(gm, "Secret line", 5, { hidden: true }) });
  await paidFor(gm, "Secret site", 6, { hidden: true });
  expect(await textOf(planningOf(alice))).toBe(before);
  await shows(await openPlanning(gm)).toContain("Sandbags: 2 needed, but only 1 in store");
  expect(await refusalOf(alice, "finishWork", { work: await paidFor(gm, "Open", 8) })).toBe("ask-gm");
  expect(await secretsShownTo(alice)).toEqual([]);
});

test("the builder says when a plan would overclaim", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "setPreparation", { stores: { sandbags: 1 } });
  await openTool(alice, "builder");
  await windowOf(alice, "builder").getByLabel("Sandbags").check();
  await shows(windowOf(alice, "builder")).toContain("the stores would be short of 1 sandbag.");
});

test.each([
  ["Hours each", "dawn", "Hours each: “dawn” is not a number."],
  ["Hours each", "-1", "Hours each: “-1” is not between 0 and 999."],
  ["Sandbags", "2,5", "Sandbags: “2,5” is not a whole number."],
  ["Sandbags", "1,000", "Sandbags: “1,000” could be thousands"],
])("%s of %s gets a message that names the field, and loses nothing", async (field, typed, message) => {
  const [table, gm] = await tableFor({}, "gm");
  const board = await openPlanning(gm);
  await type(board.getByLabel("Hours each", { exact: true }), " 10 ");
  await showOtherStores(board);
  await type(board.getByLabel("Sandbags"), "２０");
  await table.settle();
  await type(board.getByLabel(field, { exact: true }), typed);
  await shows(board.getByRole("alert")).toContain(message);
  expect(await read(gm, "preparationOf")).toMatchObject({ hours: 10, stores: { sandbags: { left: 20 } } });
});

test("a macro's bad figure is refused by its name", async () => {
  const [, gm] = await tableFor({}, "gm");
  for (const [args, field] of [
    [{ hours: -1 }, "hours"],
    [{ hours: "10" }, "hours"],
    [{ hours: 4, stores: { wire: 1.5 } }, "stores.wire"],
    [{ stores: { sandbag: 3 } }, "stores.sandbag"],
  ]) {
    expect(await refusalTextOf(gm, "setPreparation", args)).toContain(`“${field}”`);
  }
  expect(await read(gm, "preparationOf")).toBeNull();
});
