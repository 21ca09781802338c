import { expect, test } from "vitest";
import { d100, send, spotAt } from "../steps/api.js";
import { put } from "../steps/documents.js";
import { cardsOf, fromSheet, hudAction, openTool, press, shut, type, windowOf } from "../steps/interface.js";
import { begin, boardOf, toolsOf } from "../steps/sitrep.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const HOUSE = {
  blueprint: "house",
  building: { cover: 16, capacity: 6, attic: true },
  addons: { "firing-holes": true, barricades: true, "stairs-removed": true, "grenade-traps": 2, wire: { door: 1 } },
};
const STEPPED_TRENCH = { blueprint: "trench", addons: { "firing-step": true, "grenade-sumps": true } };

test("every window and card is accessible in both themes, translated and on screen", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const idOf = async (name) => (await gm.token(name)).id;
  const faults = [];

  async function inspect(client, kind, name = kind, locator = windowOf(client, kind)) {
    await locator.waitFor();
    await client.screenshot(`windows-${client.login}-${name}`);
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
    plan: STEPPED_TRENCH,
    spot: await spotAt(gm, { i: 2, j: 2 }),
    direction: 90,
    finished: true,
  });
  await send(gm, "applyWork", { name: "Farmhouse", plan: HOUSE, region: idFor("Farmhouse"), finished: true });
  await send(gm, "contribute", { work: site, token: await idOf("Sergeant"), skill: "athletics", check: d100(4, 45) });
  for (const client of [gm, alice]) {
    for (const name of ["Dugout", "Front line", "Farmhouse"]) {
      await openTool(client, "works");
      if (name === "Dugout") await inspect(client, "works");
      await windowOf(client, "works").getByRole("button", { name }).click();
      await shut(client, "works");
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
}, 400_000);

test("the GM's choice of opponents and a Holdout's tools are accessible", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm, { mode: "holdout" });
  await send(gm, "recordEvent", { event: { type: "set-rate", rate: 0 } });
  await gm.combat("Next Round");
  await toolsOf(gm);
  expect(await gm.axe(boardOf(gm))).toEqual([]);
  await put(gm, {
    Sergeant: { i: 6, j: 7 },
    "Raider 1": { i: 5, j: 7 },
    "Raider 2": { i: 7, j: 7 },
    "Raider 3": { i: 6, j: 6, hidden: true },
  });
  await hudAction(gm, "Sergeant", "Interact with Reactor");
  await windowOf(gm, "rolls").getByLabel("Who rolls against it").waitFor();
  await gm.screenshot("contest-and-tools");
  expect(await gm.axe(windowOf(gm, "rolls"))).toEqual([]);
});
