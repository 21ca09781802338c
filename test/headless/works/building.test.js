import { expect, test } from "vitest";
import { d100, refusalOf, send, spotAt } from "../../steps/api.js";
import { stand, totals, withSkills } from "../../steps/documents.js";
import {
  cardsOf,
  diceLeft,
  figuresIn,
  hudAction,
  markOn,
  openTool,
  press,
  roll,
  shut,
  startTyping,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { artOn, openWork, placeSite, placeWork, plan, rollUntilPaid, TRENCH, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const athletics = (total, ...names) => Object.fromEntries(names.map((name) => [name, { athletics: total }]));
const SQUAD = ["Sergeant", "Gunner", "Medic", "Sapper"];
const diggers = { edit: totals(athletics(40, ...SQUAD)) };
const site = (gm, design, more) => placeWork(gm, design, { i: 6, j: 5 }, { finished: false, ...more });
const tests = async (client) => (await workOf(client)).progress.tests;
const pool = async (client) => (await workOf(client)).progress.pool;
const time = (table) => table.world.settings["core.time"] / 3600;
const STEPPED_TRENCH = { blueprint: "trench", addons: { "firing-step": true, "grenade-sumps": true } };

test("a player prices every blueprint and add-on, and sees the squad's odds with each one's best test", async () => {
  const skills = { ...athletics(40, "Gunner", "Medic"), Sergeant: { athletics: 45, "lore-tactica": 30 } };
  const [, alice] = await tableFor({ edit: totals(skills) }, "alice");
  await openTool(alice, "builder");
  const builder = windowOf(alice, "builder");
  const shows = (text) => expect.poll(() => figuresIn(builder)).toMatch(new RegExp(`^${text}`));
  const says = (text) => expect.poll(() => textOf(builder)).toContain(text);
  await says("The odds leave out 1 builder");
  expect(await builder.locator("[draggable=true]").count()).toBe(0);
  expect(await builder.getByLabel("total in").count()).toBe(1);

  for (const [addon, figures] of [
    ["Extra capacity", "15 8 10 12 –"],
    ["Sandbags", "19 8 10 16 –"],
    ["Concealment", "23 8 10 16 −10"],
    ["Half time", "27 4 10 16 −10"],
    ["Firing step", "31 4"],
    ["Grenade sumps", "32 4"],
  ]) {
    await builder.getByLabel(addon).check();
    await shows(figures);
  }
  await type(builder.getByLabel("openings"), "2");
  await shows("33 4");
  await says("Materials: 4 sandbags and 2 spools of wire.");

  await builder.getByRole("radio", { name: "House" }).check();
  // The house starts without the trench's add-ons.
  await shows("8 4 6 16 –");
  for (const addon of ["Sandbags", "Half time"]) await builder.getByLabel(addon).check();
  await type(builder.getByLabel("openings"), "2");
  await builder.getByLabel("Grenade sumps").check();
  await type(builder.getByLabel("Grenade traps"), "3");
  expect(await builder.getByLabel("Observation post").isDisabled()).toBe(true);
  await builder.getByLabel("Has an attic").check();
  for (const free of ["Observation post", "Firing holes", "Barricades", "Stairs removed"]) {
    await builder.getByLabel(free).check();
  }
  await shows("18 2 6 20 −20");
  await says("Materials: 4 sandbags, 2 spools of wire, and 3 grenades.");
  await says("Sergeant Lore (Tactica) Target 40 Gunner Athletics Target 30");

  // The chance of 4 DoS from three diggers at 40 is counted here over every roll.
  await builder.getByRole("radio", { name: "Foxhole" }).check();
  await builder.getByLabel("Ablative").check();
  await builder.getByLabel("Extra capacity").check();
  await shows("4 2 2 8 –");
  await type(builder.getByLabel("Sergeant's total"), "40");
  const degrees = Array.from({ length: 100 }, (_, at) => (at < 40 ? 1 + Math.floor((39 - at) / 10) : 0));
  const wins = degrees.flatMap((a) => degrees.flatMap((b) => degrees.filter((c) => a + b + c >= 4))).length;
  await shows(`4 2 2 8 – ${+(wins / 10_000).toFixed(1)}% \\d`);
});

test("bare hands, a Comrade and Fate change a test, and twenty tests keep one card", async () => {
  const [table, gm, alice] = await tableFor(diggers, "gm", "alice");
  await site(gm, plan("foxhole", { concealment: true }));
  const card = cardsOf(alice, "work");
  await press(card, "Roll");
  const window = windowOf(alice, "character");
  await window.getByLabel("The squad has its tools").uncheck();
  await window.getByLabel("A Comrade helps").check();
  await type(window.getByLabel("Modifier"), "+5");
  const sum = "Athletics 40 Bare hands −20 Comrade +10 Other +5 Target 35";
  await expect.poll(() => textOf(window.locator(".dig-in-sum"))).toBe(sum);
  await alice.rolls(90, 25);
  await roll(window);
  await press(window, "Fate re-roll");
  await type(window.getByLabel("Bonus DoS"), "1");
  await expect
    .poll(() => textOf(card))
    .toContain("3 of 4 DoS Sergeant 25 against 35 (was 90 against 35), +1 bonus DoS 3");
  expect(await tests(gm)).toHaveLength(1);
  await shut(alice, "character");

  await alice.rolls(...Array(19).fill(99));
  for (let made = 2; made <= 20; made++) {
    await press(card, "Roll");
    await expect.poll(() => tests(gm)).toHaveLength(made);
  }
  await expect.poll(() => textOf(card)).toMatch(/Sergeant 14 earlier tests(,( and)? 99 against 30){6} 3/);
  expect(await window.count()).toBe(0);
  expect(table.world.messages).toHaveLength(1);
});

test("a trench needs shovels and takes one test a builder until the GM allows more, and a Comrade makes none", async () => {
  const [, gm, alice] = await tableFor(diggers, "gm", "alice");
  await site(gm, plan("trench"));
  await hudAction(gm, "Guardsman 1", "Dig In");
  await windowOf(gm, "character").getByLabel("This token is a Comrade").check();
  await expect.poll(() => textOf(windowOf(gm, "character"))).toContain("Guardsman 1 is a Comrade");
  await shut(gm, "character");

  await press(cardsOf(alice, "work"), "Roll");
  const window = windowOf(alice, "character");
  await window.getByLabel("The squad has its tools").uncheck();
  await expect.poll(() => textOf(window)).toContain("That cannot be dug without shovels.");
  await window.getByLabel("The squad has its tools").check();
  await alice.rolls(30, 20);
  await roll(window);
  await expect.poll(() => textOf(window)).toContain("Sergeant has already tested here.");
  await shut(alice, "character");
  await press(cardsOf(alice, "work"), "Roll");
  await expect.poll(() => textOf(window)).toMatch(/already tested here.*Fate re-roll/);
  expect(await diceLeft(alice)).toEqual([20]);

  const work = await openWork(gm);
  await work.getByLabel("Allow more shifts").check();
  await roll(window);
  await expect.poll(() => textOf(work)).toContain("2 shifts so far 5 of 10 DoS");
  await expect.poll(() => textOf(work)).toContain("16 hours");
});

test("the GM calls for tests, rolls five unlinked guardsmen, types a real die, and corrects and removes tests", async () => {
  const [table, gm, alice] = await tableFor(diggers, "gm", "alice");
  await site(gm, plan("trench", { "extra-capacity": true, concealment: true }));
  const work = await openWork(gm);
  expect(await textOf(work.getByRole("button", { name: /^Roll/ }))).toBe("Roll for 4 builders");
  await press(work, "Ask the 4 PCs for tests");
  await expect.poll(() => textOf(cardsOf(alice, "work"))).toContain("Waiting for Sergeant, Gunner, Medic, and Sapper.");
  await windowOf(alice, "rolls").getByLabel("A Comrade helps").check();
  await alice.rolls(50);
  await roll(windowOf(alice, "rolls"));
  await windowOf(alice, "rolls").waitFor({ state: "detached" });

  // The GM stands in for the players who are away.
  const rolls = windowOf(gm, "rolls");
  await type(rolls.getByRole("group", { name: "Gunner" }).getByLabel("Rolled by hand"), "00");
  await gm.rolls(30, 20);
  await press(rolls, "Roll for all");
  await expect.poll(async () => (await tests(gm)).map(({ check }) => check.roll)).toEqual([50, 100, 30, 20]);

  const guardsmen = [1, 2, 3, 4, 5].map((n) => `Guardsman ${n}`);
  await gm.select(...guardsmen);
  await gm.rolls(5, 15, 25, 35, 45);
  await press(work, "Roll for 5 builders");
  await startTyping(windowOf(gm, "ask").getByLabel("Total in Athletics"), "35");
  await press(windowOf(gm, "ask"), "OK");
  await expect
    .poll(async () => (await tests(gm)).slice(4).map(({ name, dos }) => [name, dos]))
    .toEqual(guardsmen.map((name, at) => [name, 4 - at]));
  expect(await pool(gm)).toBe(16);

  await type(work.getByLabel("Gunner's roll"), "10");
  await type(work.getByLabel("Medic's target"), "50");
  await expect.poll(() => pool(gm)).toBe(21);
  await press(work.getByRole("row", { name: "Sergeant" }), "Remove this test");
  await expect.poll(() => textOf(cardsOf(alice, "work"))).toContain("20 of 19 DoS Gunner 10 against 40");
  expect(table.world.messages).toHaveLength(1);
  expect(await textOf(work)).toContain("1 shift so far");
});

test("the GM rolls all remaining shifts, and the clock moves only when the offer is accepted", async () => {
  const [table, gm, alice] = await tableFor(diggers, "gm", "alice");
  await site(gm, plan("trench"));
  const work = await openWork(gm);
  await gm.rolls(30, 99, 99, 99, 99, 99, 99, 99, 10, 10, 99, 99, 55);
  await rollUntilPaid(work);
  await press(windowOf(gm, "ask"), "Allow more shifts");
  await expect.poll(() => textOf(work)).toContain("3 shifts so far 10 of 10 DoS");
  await table.settle();
  expect(await diceLeft(gm)).toEqual([55]);
  await shut(gm, "work");

  // The Sergeant's two hours on a foxhole come on top of his three shifts.
  await placeWork(gm, plan("foxhole"), { i: 8, j: 5 }, { name: "Bravo", finished: false });
  await alice.rolls(99);
  await press(cardsOf(alice, "work").filter({ hasText: "Bravo" }), "Roll");
  await press(cardsOf(alice, "work"), "Finish");
  await expect.poll(() => textOf(cardsOf(gm, "clock"))).toContain("26 hours");
  expect(await cardsOf(alice, "clock").count()).toBe(0);
  expect(time(table)).toBe(0);
  await cardsOf(gm, "clock").getByRole("button", { name: "Advance the world clock" }).dblclick();
  await cardsOf(gm, "clock").waitFor({ state: "detached" });
  await table.settle();
  expect(time(table)).toBe(26);

  await press(cardsOf(alice, "work").filter({ hasText: "Bravo" }), "Roll");
  await openTool(gm, "works");
  await press(windowOf(gm, "works"), "Do not advance it");
  await expect.poll(() => textOf(windowOf(gm, "works"))).not.toContain("Advance the world clock");
  expect(time(table)).toBe(26);
});

test("the remaining shifts begin by completing the one under way, with those who were called", async () => {
  const [table, gm] = await tableFor(diggers, "gm");
  const work = await site(gm, plan("foxhole"));
  const check = { dice: "d100", roll: 40, target: 40, bonus: 0 };
  await send(gm, "callForTests", { work, tokens: ["Sergeant", "Gunner"].map(idFor) });
  await send(gm, "contribute", { work, token: idFor("Sergeant"), skill: "athletics", check });
  await shut(gm, "rolls");
  await gm.rolls(40, 55);
  const window = await openWork(gm);
  await rollUntilPaid(window);
  await expect.poll(() => textOf(window)).toContain("1 shift so far 2 of 2 DoS");
  await table.settle();
  expect(await diceLeft(gm)).toEqual([55]);
});

test("a player drops add-ons, spends a surplus, and upgrades works that go on protecting", async () => {
  const [table, gm, alice] = await tableFor({ edit: totals(athletics(60, "Sergeant")) }, "gm", "alice");
  await site(gm, plan("foxhole", { concealment: true, "half-time": true }));
  await stand(gm, { Sergeant: { i: 6, j: 5 }, Gunner: { i: 6, j: 6 } });
  const [card, planner] = [cardsOf(alice, "work"), windowOf(alice, "plan")];
  await alice.rolls(40);
  await press(card, "Roll");
  await roll(windowOf(alice, "character"));
  await expect.poll(() => textOf(card)).toContain("3 of 6 DoS");
  await shut(alice, "character");
  await press(card, "Details");
  const work = windowOf(alice, "work");
  await press(work, "Change the add-ons");
  for (const addon of ["Concealment", "Half time"]) await planner.getByLabel(addon).uncheck();
  await press(planner, "Save the plan");
  await expect
    .poll(() => textOf(card))
    .toContain("The 1 spare DoS can still buy: Extra capacity (1 DoS) and Ablative (1 DoS).");
  await press(card, "Finish");
  await press(windowOf(alice, "ask"), "Buy add-ons first");
  await planner.getByLabel("Ablative").check();
  await press(planner, "Save the plan");
  await expect.poll(() => textOf(card)).toContain("3 of 3 DoS");
  await press(card, "Finish");
  await expect.poll(() => markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");

  const upgrade = async () => {
    await press(work, "Upgrade");
    expect(await planner.getByLabel("Ablative").isDisabled()).toBe(true);
    for (const addon of ["Concealment", "Extra capacity"]) await planner.getByLabel(addon).check();
    await press(planner, "Plan this upgrade");
    await expect.poll(() => textOf(card)).toContain("0 of 3 DoS");
  };
  await upgrade();
  await press(work, "Give up the upgrade");
  await press(windowOf(alice, "ask"), "Give up the upgrade");
  await expect.poll(() => textOf(card)).toContain("Finished");
  await upgrade();
  await table.settle();
  expect(await markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");
  expect(await markOn(alice, "Gunner")).toBeNull();
  expect(artOn(table)).toEqual(["foxhole-finished"]);
  await alice.rolls(40);
  await press(card, "Roll");
  await press(card, "Finish");
  await expect.poll(() => markOn(alice, "Gunner")).toBe("Cover 8, concealment −10. Alpha, standing");
  await expect.poll(() => artOn(table)).toEqual(["camouflage", "foxhole-finished"]);
  expect((await workOf(gm)).occupants.map(({ token }) => token)).toEqual(["Sergeant", "Gunner"].map(idFor));
});

test("the card of works finished outright shows no shortfall", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await send(gm, "placeWork", {
    name: "Line",
    plan: STEPPED_TRENCH,
    spot: await spotAt(gm, { i: 9, j: 8 }),
  });
  await send(gm, "contribute", { work, token: idFor("Sergeant"), skill: "athletics", check: d100(40, 45) });
  const card = cardsOf(gm, "work");
  await expect.poll(() => textOf(card)).toContain("1 of 15 DoS");
  await press(card, "Details");
  await press(windowOf(gm, "work"), "Finish it for free");
  await expect.poll(() => textOf(card)).toContain("Finished");
  expect(await card.getByRole("progressbar").count()).toBe(0);
});

test("with no builders, no roll is asked of anyone", async () => {
  const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const work = await placeSite(gm, "Theirs", TRENCH, { i: 9, j: 10 }, { side: "npc" });
  const window = await openWork(gm, "Theirs");
  const writes = table.writes;
  for (const action of ["call", "roll"]) expect(await window.locator(`[data-do=${action}]`).isDisabled()).toBe(true);
  expect(await textOf(window)).toContain("Select the builders' tokens first.");
  expect(await refusalOf(gm, "callForTests", { work, tokens: [] })).toBe("no-builders");
  await table.settle();
  expect(table.writes).toBe(writes);
  expect(await windowOf(alice, "rolls").count()).toBe(0);
});
