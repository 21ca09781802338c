// A player's page says what they can do now and where, and why something that they would expect is missing.
import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { put, stand } from "../steps/documents.js";
import { hudAction, hudLabels, shows, textOf, windowOf } from "../steps/interface.js";
import { secretsShownTo } from "../steps/secrets.js";
import { begin, fight } from "../steps/sitrep.js";
import { FOXHOLE, placeSite, placeWork, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

async function pageOf(player, name = "Sergeant") {
  await hudAction(player, name, "Dig In");
  return windowOf(player, "character");
}

const adviceOn = (page) => shows(page.locator(".dig-in-advice"));
const chapterOn = (page) => page.locator("[data-do=help]").getAttribute("data-id");

test("it follows a character from a building site into cover, and its Rules link follows too", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeSite(gm, "Alpha", TRENCH, { i: 8, j: 8 });
  const page = await pageOf(alice);
  await adviceOn(page).toBe("Alpha gives no cover until it is finished.");
  expect(await chapterOn(page)).toBe("tests");
  await send(gm, "finishWork", { work, outright: true });
  await adviceOn(page).toBe("For cover, move into Alpha.");
  await put(gm, { Sergeant: { i: 8, j: 8 } });
  await adviceOn(page).toBe("You cannot duck here, because these works have no firing step.");
  expect(await chapterOn(page)).toBe("cover");
});

test("it does not send anyone to works that are full", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, { i: 2, j: 4 }, { name: "Near" });
  await placeWork(gm, FOXHOLE, { i: 9, j: 15 }, { name: "Far" });
  await put(gm, { Gunner: { i: 2, j: 4 } });
  await adviceOn(await pageOf(alice)).toBe("For cover, move into Far.");
});

test("it says why full works give no cover", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, { i: 8, j: 8 });
  const page = await pageOf(alice);
  for (const name of ["Gunner", "Sergeant"]) await stand(gm, { [name]: { i: 8, j: 8 } });
  await adviceOn(page).toContain("These works are full");
});

test.each([
  ["in sight", false, /^You are next to enemy works\.[^]*in place\.$/],
  ["hidden", true, /^Nothing is being built here/],
])("next to enemy works that are %s, it tells only what the map does", async (_, hidden, advice) => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, { blueprint: "wire-belt" }, { i: 8, j: 8 }, { name: "Secret wire", side: "npc", hidden });
  await put(gm, { Sergeant: { i: 7, j: 9 } });
  await adviceOn(await pageOf(alice)).toMatch(advice);
  expect(await secretsShownTo(alice)).toEqual([]);
});

test("in a Fortify it says why there is no Interact, and then where to go for one", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  const page = await pageOf(alice);
  await adviceOn(page).toContain("Your side has no objective to take just now.");
  expect(await chapterOn(page)).toBe("sitrep");
  await send(gm, "recordEvent", { event: { type: "set-control", objective: objectives.Barn, held: false } });
  await adviceOn(page).toBe("To Interact with Barn, first move next to it.");
  await put(gm, { Sergeant: { i: 8, j: 12 } });
  await shows(page).not.toContain("first move");
});

test.each([
  ["core-control", /stand in a zone as the round ends\. The nearest is Zone \d/],
  ["core-holdout", /Keep the enemy out of Zone/],
  ["core-extraction", /To take Crate along, first move next to it/],
])("in %s it says where to go", async (mode, advice) => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "briefSitrep", { changes: { mode } });
  await send(gm, "layOutSitrep", {});
  await fight(gm, {});
  await adviceOn(await pageOf(alice)).toMatch(advice);
});

test.each([
  ["generic", "Sergeant", ["Take a hit"], "Take a hit"],
  ["wh40k-rpg", "Sergeant", ["Take a hit"], "Take a hit"],
  ["dark-heresy", "Sergeant", [], "Take a hit"],
  ["lancer", "Anvil", [], "Wear the cover down"],
  ["dnd5e", "Brakka", [], "Wear the cover down"],
])("in %s a player enters hits only if the system does not apply cover", async (system, name, labels, gmLabel) => {
  const [, gm, alice] = await tableFor({ system }, "gm", "alice");
  await placeWork(gm, FOXHOLE, { i: 8, j: 8 });
  await put(gm, { [name]: { i: 8, j: 8 } });
  expect([await hudLabels(alice, name), await hudLabels(gm, name)]).toEqual([labels, [gmLabel]]);
  expect((await textOf(await pageOf(alice, name))).includes("nothing to enter")).toBe(labels.length === 0);
});
