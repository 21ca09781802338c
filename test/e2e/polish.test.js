import { expect, test } from "vitest";
import { idFor } from "./harness.js";
import { cardsOf, fromSheet, hudAction, markOn, openTool, press, read, send, spotAt } from "./parts.js";
import { tableFor, textOf, type, windowOf } from "./parts.js";

const HOUSE = {
  blueprint: "house",
  building: { cover: 16, capacity: 6, attic: true },
  addons: { "firing-holes": true, barricades: true, "stairs-removed": true, "grenade-traps": 2, wire: { door: 1 } },
};
const TRENCH = { blueprint: "trench", addons: { "firing-step": true, "grenade-sumps": true } };
const d100 = (roll) => ({ dice: "d100", roll, target: 45, bonus: 0 });

test.each(["dark", "light"])(
  "every window and card is accessible, translated and on screen in the %s theme",
  async (theme) => {
    const [table] = await tableFor({});
    const [gm, alice] = [await table.join("gm", { theme }), await table.join("alice", { theme })];
    const idOf = async (name) => (await gm.token(name)).id;
    const faults = [];

    async function inspect(client, kind, name = kind, locator = windowOf(client, kind)) {
      await locator.waitFor();
      await client.screenshot(`polish-${theme}-${client.login}-${name}`);
      const { x, y, width, height } = await locator.boundingBox();
      const found = await client.axe(locator);
      if (x < 0 || y < 0 || x + width > 1366 || y + height > 768) found.push("is partly off the screen");
      const [unfilled] = (await locator.innerHTML()).match(/DIGIN\.[\w.-]+|{\w+}|undefined|NaN|\[object/) ?? [];
      if (unfilled) found.push(`shows ${unfilled}`);
      const rulesLinks = await locator.getByRole("button", { name: "Rules", exact: true }).count();
      if (rulesLinks === 0 && !["ask", "reference"].includes(kind)) found.push("has no link to the rules");
      if (
        await locator.evaluate((root) =>
          [...root.querySelectorAll(".dig-in-body")].some((body) => body.scrollWidth > body.clientWidth),
        )
      ) {
        found.push("scrolls sideways");
      }
      faults.push(...found.map((fault) => `${client.login}'s ${name}: ${fault}`));
    }
    async function visit(client, kind, name) {
      await inspect(client, kind, name);
      await client.closeWindow(windowOf(client, kind));
    }

    for (const client of [gm, alice]) {
      await openTool(client, "works");
      await visit(client, "works", "no-works");
      await openTool(client, "builder");
      await windowOf(client, "builder").getByRole("radio", { name: "House" }).check();
      await type(windowOf(client, "builder").getByLabel("It holds"), "2,5");
      await visit(client, "builder");
    }

    const site = await send(gm, "placeWork", {
      name: "Dugout",
      plan: { blueprint: "foxhole" },
      spot: await spotAt(gm, { i: 9, j: 8 }),
    });
    await send(gm, "placeWork", {
      name: "Front line",
      plan: TRENCH,
      spot: await spotAt(gm, { i: 2, j: 2 }),
      direction: 90,
      finished: true,
    });
    await send(gm, "applyWork", { name: "Farmhouse", plan: HOUSE, region: idFor("Farmhouse"), finished: true });
    await send(gm, "contribute", { work: site, token: await idOf("Sergeant"), skill: "athletics", check: d100(4) });
    for (const client of [gm, alice]) {
      for (const name of ["Dugout", "Front line", "Farmhouse"]) {
        await openTool(client, "works");
        if (name === "Dugout") await inspect(client, "works");
        await windowOf(client, "works").getByRole("button", { name }).click();
        await client.closeWindow(windowOf(client, "works"));
        await visit(client, "work", name);
      }
    }
    await fromSheet(alice, "Sergeant");
    await visit(alice, "character");
    await hudAction(alice, "Sergeant", "Take a hit");
    await type(windowOf(alice, "hit").getByLabel("Damage"), "15");
    await press(windowOf(alice, "hit"), /^Shot/);
    await visit(alice, "hit");
    await press(cardsOf(alice, "work"), "Finish");
    await inspect(alice, "ask");
    await press(windowOf(alice, "ask"), "Spend");
    await inspect(alice, "plan");
    await press(windowOf(alice, "plan"), "Rules");
    for (const chapter of ["Building", "Tests", "Cover", "Hazards", "Sitrep"]) {
      await press(windowOf(alice, "reference"), chapter);
      await inspect(alice, "reference", `rules-${chapter}`);
    }
    await alice.reload();
    await gm.moveToken("Raider 2", { i: 3, j: 9 });
    await hudAction(gm, "Raider 2", "Breach");
    await visit(gm, "breach");

    const relay = await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 2, j: 3 }) });
    await openTool(gm, "sitrep");
    await inspect(gm, "setup");
    await press(windowOf(gm, "setup"), "Start");
    await gm.moveToken("Raider 1", { i: 2, j: 4 });
    await send(gm, "interact", { token: await idOf("Raider 1"), objective: relay });
    for (const client of [gm, alice]) await visit(client, "rolls");
    await send(gm, "recordEvent", { event: { type: "adjust", points: 4 } });
    await windowOf(gm, "scoreboard").locator("summary").click();
    for (const client of [gm, alice]) await inspect(client, "scoreboard");
    faults.push(...(await alice.axe(cardsOf(alice, "interact"))));
    await send(gm, "recordEvent", { event: { type: "retreat" } });
    await inspect(alice, "scoreboard", "ended");
    for (const card of await alice.page.locator("#chat .dig-in-card").all()) {
      await card.scrollIntoViewIfNeeded();
      faults.push(...(await alice.axe(card)));
    }
    expect(faults).toEqual([]);
  },
  400_000,
);

test("the main job needs no mouse", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const { keyboard } = gm.page;
  async function tabTo(locator) {
    await locator.waitFor();
    for (let presses = 0; presses < 120; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${locator}`);
  }
  async function enter(locator) {
    await tabTo(locator);
    await keyboard.press("Enter");
    await table.settle();
  }
  const button = (kind, name) => windowOf(gm, kind).getByRole("button", { name });

  await enter(gm.control("dig-in-builder"));
  await expect.poll(() => gm.evaluate(() => document.activeElement.value)).toBe("trench");
  await keyboard.press("ArrowLeft");
  await enter(button("builder", /^Place/));
  expect(await read(gm, "worksOf")).toMatchObject([{ name: "Foxhole 1", condition: "site" }]);

  await gm.evaluate(() => canvas.tokens.placeables.find(({ document }) => document.name === "Sergeant").control());
  await enter(cardsOf(gm, "work").getByRole("button", { name: "Roll" }));
  await tabTo(windowOf(gm, "character").getByLabel("Skill total"));
  await gm.rolls(5);
  await keyboard.type("+40");
  await keyboard.press("Enter");
  await expect.poll(async () => (await read(gm, "worksOf"))[0].progress.pool).toBe(4);

  await enter(gm.control("dig-in-sitrep"));
  await enter(button("setup", "Place: Flag"));
  await enter(button("setup", "Start"));
  await expect.poll(() => read(gm, "sitrepOf")).toMatchObject({ score: 0, rate: 1, threshold: 8 });
});

test("a window gives way to the map while something is dragged from it", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  const { mouse } = gm.page;
  await builder.locator("[draggable=true] img").hover();
  await mouse.down();
  await mouse.move(400, 300, { steps: 4 });
  await expect.poll(() => builder.evaluate((window) => getComputedStyle(window).pointerEvents)).toBe("none");
  await mouse.move(300, 300, { steps: 4 });
  await mouse.up();
  await table.settle();
  expect(await read(gm, "worksOf")).toHaveLength(1);
  expect(await builder.evaluate((window) => getComputedStyle(window).opacity)).toBe("1");
});

test("a refused field keeps its old value and stops the click that left it, and a long name is not lost", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByRole("radio", { name: "House" }).check();
  await builder.getByLabel("It holds").fill("2,5");
  await press(builder, "Apply");
  await expect.poll(() => textOf(builder.getByRole("alert"))).toBe("“2,5” is not a whole number.");
  expect(await builder.getByLabel("It holds").inputValue()).toBe("6");
  await type(builder.getByLabel("It holds"), " +4 ");

  const name = builder.getByLabel("Name");
  await type(name, "x".repeat(81));
  await expect.poll(() => textOf(builder.getByRole("alert"))).toBe("That is 81 characters, and the limit is 80.");
  await press(builder, "Apply");
  await table.settle();
  expect(await name.inputValue()).toBe("x".repeat(81));
  expect(await read(gm, "worksOf")).toEqual([]);
  await name.fill("Mill");
  await press(builder, "Apply");
  await expect.poll(() => read(gm, "worksOf")).toMatchObject([{ name: "Mill", plan: { building: { capacity: 4 } } }]);
});

test.each([
  { generation: 13, system: "lancer" },
  { generation: 14, system: "generic" },
])("one click makes a sample scene that is ready to play, in $system on v$generation", async (setup) => {
  const [table, gm] = await tableFor(setup, "gm");
  await press(await gm.tab("settings"), "Make a sample scene");
  await windowOf(gm, "setup").waitFor();
  await gm.screenshot(`sample-${setup.system}`);
  expect(await markOn(gm, "Trooper 1")).toContain("Forward trench");
  await press(windowOf(gm, "setup"), "Start");
  await windowOf(gm, "scoreboard").waitFor();
  await gm.addToCombat("Trooper 1", "Raider 1");
  await gm.screenshot(`sample-${setup.system}-started`);
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
  expect(await read(gm, "sitrepOf")).toMatchObject({ score: 3, threshold: 8 });
  expect(table.scene().regions).toHaveLength(1);
  const told = table.world.messages.map(({ whisper }) => whisper.includes(idFor("gm")));
  expect(new Set(told)).toEqual(new Set([true]));
});

test("the card of works finished outright shows no shortfall", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await send(gm, "placeWork", { name: "Line", plan: TRENCH, spot: await spotAt(gm, { i: 9, j: 8 }) });
  await send(gm, "contribute", { work, token: idFor("Sergeant"), skill: "athletics", check: d100(40) });
  const card = cardsOf(gm, "work");
  await expect.poll(() => textOf(card)).toContain("1 of 15 DoS");
  await press(card, "Details");
  await press(windowOf(gm, "work"), "Finish outright");
  await expect.poll(() => textOf(card)).toContain("Finished");
  expect(await card.getByRole("progressbar").count()).toBe(0);
});

test("the rules reference quotes this world's settings", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await press(await alice.tab("settings"), "Open the rules");
  await expect.poll(() => textOf(windowOf(alice, "reference"))).toContain("Sandbags +1 +1 +4 cover");
  await gm.evaluate(() => game.settings.set("dig-in", "sandbagCover", 6).then(() => null));
  await expect.poll(() => textOf(windowOf(alice, "reference"))).toContain("Sandbags +1 +1 +6 cover");
});
