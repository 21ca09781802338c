import { expect, test } from "vitest";
import { contribute, d100, outcomeOf, refusalOf, send, shot, spotAt } from "../../steps/api.js";
import { stand } from "../../steps/documents.js";
import { markOn, pinsOn, press, textOf } from "../../steps/interface.js";
import { flagsOf } from "../../steps/stored-world.js";
import {
  artOn,
  fortifyFarm,
  FOXHOLE,
  openWork,
  placeSite,
  placeWork,
  plan,
  tilesAt,
  TRAPPED_HOUSE,
  TRENCH,
  wireOn,
  workOf,
} from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 5, j: 5 };
const WIRED = plan("trench", { wire: { opening: 2 } });

const laidOf = (table) => flagsOf(table.scene().regions.find(({ name }) => name === "Alpha")).laid;

const move = async (gm, work, place, direction) =>
  send(gm, "moveWork", { work, spot: await spotAt(gm, place), direction });

test.each([13, 14])(
  "on v%i a trench takes its wear, wire and art along, and leaves its occupants",
  async (generation) => {
    const [table, gm, alice] = await tableFor({ generation }, "gm", "alice");
    const work = await placeWork(gm, WIRED, AT);
    for (const place of [
      { i: 5, j: 4 },
      { i: 4, j: 7 },
    ]) {
      await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre(place) });
    }
    await stand(gm, { Sergeant: AT, Gunner: { i: 7, j: 14 } });
    await send(gm, "takeHit", { token: idFor("Sergeant"), hit: shot(30) });
    const [before, art] = [await workOf(gm), artOn(table)];

    await move(gm, work, { i: 5, j: 14 }, 90);
    const { occupants, ...after } = await workOf(alice);
    expect(after).toEqual({ ...before, occupants: undefined, sections: expect.any(Array) });
    expect(occupants.map(({ token }) => token)).toEqual([idFor("Gunner")]);
    expect([await markOn(alice, "Sergeant"), artOn(table)]).toEqual([null, art]);
    // One is still at its mouth, and one on its left.
    expect(tilesAt(table, "wire")).toEqual(["1450,450", "1550,750"]);
    expect(wireOn(table)).toHaveLength(2);

    await gm.reload();
    await move(gm, work, { i: 2, j: 14 });
    expect(tilesAt(table, "wire")).toEqual(["1450,150", "1550,450"]);
  },
);

test.each(["square", "hex-rows", "hex-columns", "gridless"])(
  "on %s, a full turn by the buttons brings everything back",
  async (grid) => {
    const [table, gm] = await tableFor({ grid }, "gm");
    const start = { i: 6, j: 8 };
    const work = await placeWork(gm, WIRED, start);
    const { x, y } = await gm.centre(start);
    for (const at of [
      { x: x - 100, y },
      { x: x + 100, y: y - 100 },
    ])
      await send(gm, "placeHazard", { work, kind: "wire", at });
    const map = () =>
      structuredClone([
        laidOf(table),
        table
          .scene()
          .tiles.map(({ _id }) => _id)
          .sort(),
      ]);
    const before = map();
    const window = await openWork(gm);
    await window.locator("summary", { hasText: "Move or turn" }).click();
    const seen = new Set();
    do {
      await press(window, "Turn clockwise");
      seen.add(laidOf(table).direction);
      expect(tilesAt(table, "wire")).toHaveLength(2);
    } while (laidOf(table).direction !== before[0].direction && seen.size < 9);
    expect(seen.size).toBe(grid.startsWith("hex") ? 6 : 8);
    expect(map()).toEqual(before);
  },
);

test("a site is moved by drag, by a step and by its button, with its tests", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeSite(gm, "Alpha", FOXHOLE, AT);
  await contribute(alice, work, "Sergeant", d100(35));
  const window = await openWork(gm);
  await window.locator("summary", { hasText: "Move or turn" }).click();
  expect(await window.getByRole("button", { name: "Turn clockwise" }).count()).toBe(0);
  await gm.dropOnMap(window.locator("[data-kind=move]"), { i: 8, j: 9 });
  expect(tilesAt(table, "foxhole-site")).toEqual(["950,850"]);
  await press(window, "Move one space on a bearing of 0°");
  expect(await pinsOn(alice, "site")).toEqual([expect.stringMatching(/^950,700 Alpha.*1.*2/)]);
  await gm.select("Medic");
  await press(window, "Place: Alpha");
  expect(tilesAt(table, "foxhole-site")).toEqual(["250,650"]);
  expect(await textOf(await openWork(alice))).not.toContain("Move or turn");
});

test("a house keeps the state of its traps, and moves its height and level", async () => {
  const edit = ({ scenes: [farm] }) => farm.levels.push({ _id: idFor("Upper"), elevation: { bottom: 20, top: 40 } });
  const [table, gm] = await tableFor({ generation: 14, edit }, "gm");
  const work = await placeWork(gm, TRAPPED_HOUSE, AT);
  const hazard = await send(gm, "placeHazard", { work, kind: "trap", at: await gm.centre({ i: 4, j: 5 }) });
  const request = await send(gm, "meetTrap", { work, hazard, token: idFor("Raider 1") });
  await send(gm, "answerRequest", { request, token: idFor("Raider 1"), check: d100(5) });
  await move(gm, work, { i: 8, j: 8 }, 90);
  expect(await pinsOn(gm, "trap")).toEqual(["850,750 Noticed."]);
  await send(gm, "moveWork", { work, spot: { x: 850, y: 850, elevation: 20, level: idFor("Upper") } });
  expect(table.scene().regions.at(-1)).toMatchObject({ levels: [idFor("Upper")], elevation: { bottom: 20 } });
});

test("only the GM moves works, only those that Dig In laid out, and an order that is sent again moves nothing", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const [work, farm, spot] = [
    await placeWork(gm, TRENCH, AT),
    await fortifyFarm(gm, plan("house"), { name: "Farm" }),
    await spotAt(gm, AT),
  ];
  const refusals = [
    await refusalOf(alice, "moveWork", { work, spot }),
    await refusalOf(gm, "moveWork", { work: farm, spot }),
    await refusalOf(gm, "moveWork", { work, spot, direction: 360 }),
  ];
  expect(refusals).toEqual(["gm-only", "not-laid-out", "bad-argument"]);
  expect(await textOf(await openWork(gm, "Farm"))).not.toContain("Move or turn");

  const first = ["moveWork", { work, spot, direction: 90 }, idFor("first")];
  await outcomeOf(gm, ...first);
  await move(gm, work, { i: 9, j: 9 }, 180);
  await outcomeOf(gm, ...first);
  expect(laidOf(table)).toMatchObject({ direction: 180, start: { x: 950, y: 950 } });
});

test("at the map's edge the opposite button takes a turn back, and no step leaves the map", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeWork(gm, TRENCH, { i: 0, j: 5 });
  const before = structuredClone(laidOf(table));
  const window = await openWork(gm);
  await window.locator("summary", { hasText: "Move or turn" }).click();
  for (const name of ["Turn anticlockwise", "Turn clockwise", "bearing of 0°"]) await press(window, name);
  expect([laidOf(table), await gm.notifications("warn")]).toEqual([before, ["That would take it off the map."]]);
});

test("a trap stays inside a house that is moved to another row of hexes", async () => {
  const [table, gm] = await tableFor({ grid: "hex-rows" }, "gm");
  const work = await placeWork(gm, TRAPPED_HOUSE, { i: 6, j: 5 });
  await send(gm, "placeHazard", { work, kind: "trap", at: await gm.centre({ i: 7, j: 6 }) });
  const { x, y } = await gm.centre({ i: 6, j: 5 });
  await move(gm, work, { x: x + 50, y: y + 87 });
  const across = table
    .scene()
    .regions.at(-1)
    .shapes[0].points.filter((_, at) => at % 2 === 0);
  expect(parseInt((await pinsOn(gm, "trap"))[0])).toBeLessThan(Math.max(...across));
});
