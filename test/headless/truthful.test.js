// Headlines, bars, round cards and the names of zones say what is true now.
import { expect, test } from "vitest";
import { contribute, d100, read, send } from "../steps/api.js";
import { put } from "../steps/documents.js";
import { cardsOf, shows } from "../steps/interface.js";
import { openPlanning, planningOf } from "../steps/preparation.js";
import { boardOf, fight, inZone, placeObjective, placeZone, QUADRANTS } from "../steps/sitrep.js";
import { FOXHOLE, placeSite, space, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

test("the headline of a preparation follows the hours and the works, on the board and on its card", async () => {
  const [, gm] = await tableFor({ players: 2 }, "gm");
  async function expectHeadline(text) {
    await shows(planningOf(gm).locator(".dig-in-deadline")).toBe(text);
    await shows(cardsOf(gm, "preparation").locator("b").first()).toBe(text);
  }
  await send(gm, "setPreparation", { hours: 2 });
  await openPlanning(gm);
  await expectHeadline("2 hours left, and nothing is planned.");
  const trench = await placeSite(gm, "Line", TRENCH, { i: 9, j: 5 });
  await expectHeadline("Too few hours left for another shift, and nothing is finished.");
  const hole = await placeSite(gm, "Hole", FOXHOLE, { i: 5, j: 5 });
  await contribute(gm, hole, "Sergeant", d100(99));
  await expectHeadline("Up to 2 hours left, and nothing is finished.");
  await contribute(gm, hole, "Gunner", d100(1));
  await expectHeadline("No hours left, and 1 of 2 works is paid for.");
  await send(gm, "finishWork", { work: hole });
  await expectHeadline("No hours left, and 1 of 2 works is finished.");
  await send(gm, "demolishWork", { work: trench });
  await expectHeadline("No hours left, and everything is finished.");
});

const readBar = (within) =>
  within.locator("[role=progressbar]").evaluate((bar) => ({
    text: bar.textContent.trim(),
    percent: Number(bar.getAttribute("aria-valuenow")),
    isGreen: bar.matches(".dig-in-is-good"),
  }));

async function playZones(mode, zoneCount) {
  const [, gm] = await tableFor({}, "gm");
  for (const [name, place] of Object.entries(QUADRANTS).slice(0, zoneCount))
    await placeZone(gm, "control", place, 2, name);
  await fight(gm, { mode });
  return gm;
}

test("a bar of two scores shows the PCs' share, and not the time", async () => {
  const gm = await playZones("core-control", 4);
  await put(gm, { Sergeant: inZone("A"), "Raider 1": inZone("B"), "Raider 2": inZone("C"), "Raider 3": inZone("D") });
  await gm.combat("Next Round");
  expect(await readBar(boardOf(gm))).toEqual({ text: "PCs 1, enemy 3", percent: 25, isGreen: false });
});

test("a Holdout posts a round's card only when the enemies in its zone change, and its defeat is not green", async () => {
  const gm = await playZones("core-holdout", 1);
  const raiders = [0, 1, 2, 3].map((nth) => [`Raider ${nth + 1}`, inZone("A", nth)]);
  const away = { "Raider 1": { i: 5, j: 16 } };
  for (const moves of [{}, Object.fromEntries(raiders.slice(0, 1)), {}, away, {}]) {
    await put(gm, moves);
    await gm.combat("Next Round");
  }
  await shows(cardsOf(gm, "round").locator("b")).toBe(
    "Round 2: 1 enemy is in the zone. Round 4: no enemy is in the zone.",
  );
  expect(await readBar(boardOf(gm))).toEqual({ text: "Round 6 of 6", percent: 100, isGreen: false });
  await put(gm, Object.fromEntries(raiders));
  await gm.combat("Next Round");
  for (const shown of [boardOf(gm), cardsOf(gm, "closing")])
    expect(await readBar(shown)).toEqual({ text: "Points left: 0", percent: 0, isGreen: false });
});

test("a Seize round in which nobody scores posts no card", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeObjective(gm, "Gate", { i: 7, j: 5 });
  await fight(gm, { mode: "seize" });
  await gm.combat("Next Round");
  expect(await cardsOf(gm, "round").count()).toBe(0);
});

test("an ingress zone is named after its edge, and the name follows a move unless the GM chose it", async () => {
  const [, gm] = await tableFor({}, "gm");
  const names = async () => (await read(gm, "zonesOf")).map(({ name }) => name);
  const zones = [];
  for (const place of [space(8, 0), space(12, 0), space(18, 5), space(0, 5)])
    zones.push(await placeZone(gm, "ingress", place, 2));
  zones.push(await placeZone(gm, "ingress", space(4, 0), 2, "Gully"));
  expect(await names()).toEqual(["North ingress", "North ingress 2", "East ingress", "West ingress", "Gully"]);
  for (const zone of [zones[1], zones[4]]) await send(gm, "moveZone", { zone, spot: { x: 950, y: 1050 } });
  expect(await names()).toEqual(["North ingress", "South ingress", "East ingress", "West ingress", "Gully"]);
});
