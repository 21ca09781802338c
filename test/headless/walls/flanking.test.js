import { expect, test } from "vitest";
import { coverAgainst, protectionOf, refusalOf, send, shot } from "../../steps/api.js";
import { change, changeToken, put } from "../../steps/documents.js";
import { markOn, textOf } from "../../steps/interface.js";
import { fortifyFarm, FOXHOLE, openWork, placeWork, space, tilesAt, WALL, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const [HARD, SOFT, NONE] = ["8/0", "0/-10", "none"];
const LARGE = { width: 2, height: 2 };

/** A wall fills (5,4), (5,5) and (5,6). */
async function walled(options = {}, more = {}) {
  const [table, gm, alice] = await tableFor(options, "gm", "alice");
  const work = await placeWork(gm, WALL, space(5, 4), { direction: 90, ...more });
  async function shoot(target, attacker) {
    await put(gm, { Sergeant: target, "Raider 1": attacker });
    return coverAgainst(alice, "Sergeant", "Raider 1");
  }
  return { table, gm, alice, work, shoot };
}

const corner = (j, i) => ({ x: j * 100, y: i * 100, ...LARGE });

test.each(["square", "gridless"])("Lancer's worked examples hold on a %s scene", async (grid) => {
  const { gm, alice, shoot } = await walled({ grid });
  expect(await shoot(space(6, 5), space(0, 5))).toBe(HARD);
  expect(await coverAgainst(alice, "Sergeant", space(7, 5))).toBe(NONE);
  expect(await coverAgainst(alice, "Sergeant", space(4, 5))).toBe(HARD);
  expect(await shoot(space(6, 5), space(10, 5))).toBe(NONE);
  expect(await shoot(space(6, 5), space(6, 0))).toBe(NONE);
  expect(await shoot(space(8, 5), space(0, 5))).toBe(SOFT);
  expect(await shoot(space(4, 5), space(10, 5))).toBe(HARD);
  await put(gm, { "Raider 1": space(0, 5) });
  await changeToken(gm, "Sergeant", corner(6, 4));
  expect(await coverAgainst(alice, "Sergeant", "Raider 1")).toBe(SOFT);

  await placeWork(gm, { blueprint: "bunker" }, space(12, 7));
  await put(gm, { Gunner: space(13, 8) });
  for (const from of [space(9, 8), space(16, 8), space(13, 5), space(13, 11)]) {
    await put(gm, { "Raider 1": from });
    expect(await coverAgainst(alice, "Gunner", "Raider 1")).toBe("16/-20");
  }
  expect(await coverAgainst(alice, "Gunner", space(12, 7))).toBe(NONE);
});

test("on a grid one clear line flanks, and without one any part past the wall's face does", async () => {
  for (const [grid, obliquely] of [
    ["square", NONE],
    ["gridless", HARD],
  ]) {
    const { gm, alice, shoot } = await walled({ grid });
    expect(await shoot(space(6, 5), space(5, 0))).toBe(obliquely);
    await changeToken(gm, "Raider 1", corner(5, 0));
    expect(await coverAgainst(alice, "Sergeant", "Raider 1")).toBe(NONE);
    await changeToken(gm, "Raider 1", corner(1, 4));
    expect(await coverAgainst(alice, "Sergeant", "Raider 1")).toBe(HARD);
  }
});

test.each(["hex-rows", "hex-columns"])("on %s a wall covers from across it, and has no seams", async (grid) => {
  const [, gm] = await tableFor({ grid }, "gm");
  const turned = (j, i) => (grid === "hex-rows" ? space(j, i) : space(i, j));
  await placeWork(gm, { ...WALL, length: 7 }, turned(3, 5), { direction: grid === "hex-rows" ? 0 : 90 });
  await put(gm, { Sergeant: turned(6, 6) });
  for (const [from, expected] of [
    [[6, 4], HARD],
    [[6, 0], HARD],
    [[5, 1], HARD],
    [[8, 2], HARD],
    [[6, 9], NONE],
    [[10, 6], NONE],
  ]) {
    await put(gm, { "Raider 1": turned(...from) });
    expect([from, await coverAgainst(gm, "Sergeant", "Raider 1")]).toEqual([from, expected]);
  }
});

test("a diagonal wall has no gaps between its spaces", async () => {
  const { gm, shoot } = await walled();
  await placeWork(gm, WALL, space(12, 7), { direction: 45 });
  expect(await shoot(space(12, 8), space(15, 5))).toBe(HARD);
});

test("only the stretch of a bent wall that the target stands at gives hard cover", async () => {
  const { shoot } = await walled({}, { steps: [0, 0, 0, 0, 270, 270, 270, 270] });
  expect([await shoot(space(6, 4), space(0, 4)), await shoot(space(6, 4), space(7, 11))]).toEqual([HARD, SOFT]);
});

test("a wall does not hinder whoever fires over it, nor help whoever stands on it or flies", async () => {
  const { gm, shoot } = await walled();
  expect(await shoot(space(9, 5), space(4, 5))).toBe(NONE);
  expect(await shoot(space(6, 5), space(4, 5))).toBe(HARD);
  expect(await shoot(space(5, 5), space(0, 5))).toBe(NONE);
  expect(await shoot(space(6, 5, { elevation: 4 }), space(0, 5))).toBe(NONE);
  await placeWork(gm, FOXHOLE, space(9, 5));
  expect(await shoot(space(9, 5, { elevation: 0 }), space(0, 5))).toBe(HARD);
});

test("a higher wall covers a larger token, and one on a Region that the GM drew works alike", async () => {
  const [, gm] = await tableFor({}, "gm");
  const blueprint = {
    ...(await gm.evaluate(() => game.modules.get("dig-in").api.rules.BLUEPRINTS["sandbag-wall"])),
    name: "Rampart",
    height: 2,
  };
  await change(gm, "regions", idFor("Farmhouse"), {
    shapes: [{ type: "rectangle", x: 500, y: 200, width: 100, height: 700 }],
  });
  await fortifyFarm(gm, { blueprint });
  await changeToken(gm, "Sergeant", corner(6, 5));
  await put(gm, { "Raider 1": space(0, 5), "Raider 2": space(12, 5) });
  expect([await coverAgainst(gm, "Sergeant", "Raider 1"), await coverAgainst(gm, "Sergeant", "Raider 2")]).toEqual([
    HARD,
    NONE,
  ]);
});

test("each space wears by itself, and one that has fallen leaves a gap", async () => {
  const { table, gm, alice, work, shoot } = await walled();
  await shoot(space(6, 5), space(0, 5));
  await send(alice, "takeHit", { token: idFor("Sergeant"), hit: shot(20) });
  await send(alice, "takeHit", { token: idFor("Sergeant"), hit: shot(20), work, place: 2 });
  expect([
    (await workOf(gm)).wear,
    await shoot(space(6, 5), space(0, 5)),
    await shoot(space(6, 4), space(0, 4)),
  ]).toEqual([[0, 1, 1], "7/0", HARD]);
  await put(gm, { Sergeant: space(6, 5) });
  for (let hits = 0; hits < 7; hits++) await send(gm, "takeHit", { token: idFor("Sergeant"), hit: shot(20) });
  expect([await shoot(space(6, 5), space(0, 5)), await shoot(space(6, 5), space(2, 1))]).toEqual([NONE, HARD]);
  expect(["finished", "fallen", "worn"].flatMap((state) => tilesAt(table, `bags-${state}`))).toEqual([
    "550,450",
    "550,550",
    "550,650",
  ]);
  expect(await refusalOf(alice, "takeHit", { token: idFor("Sergeant"), hit: shot(20), place: 1 })).toBe("no-place");
  await send(gm, "repairWork", { work });
  expect(await shoot(space(6, 5), space(0, 5))).toBe(HARD);
});

test("the badge says that it is one-sided, and walking along a wall writes nothing", async () => {
  const { table, gm, alice } = await walled();
  const { writes } = table;
  for (const row of [4, 5, 9, 6]) await put(gm, { Sergeant: space(6, row) });
  expect(table.writes - writes).toBe(4);
  expect(await markOn(alice, "Sergeant")).toBe(
    "Cover 8. Alpha. This cover counts only against attacks from across the wall.",
  );
  expect(await protectionOf(alice, "Sergeant")).toMatchObject({ cover: 8, oneSided: true });
  expect(await textOf(await openWork(alice))).toContain("1 next to it Sergeant");
});

test("hovering shows the cover between the selected token and another, of the works that the user can see", async () => {
  const { gm, alice, work, shoot } = await walled();
  const between = async (name) => (await alice.hover(name), textOf(alice.page.locator(".dig-in-between")));
  await shoot(space(6, 5), space(0, 5));
  await put(gm, { "Raider 2": space(9, 5), "Raider 3": space(4, 6) });
  expect(await between("Raider 1")).toBe("");
  await alice.select("Sergeant");
  expect(await between("Raider 1")).toBe("Sergeant against Raider 1: Cover 8.");
  expect(await between("Raider 2")).toBe("Sergeant against Raider 2: No cover.");
  expect(await between("Raider 3")).toBe("Raider 3 against Sergeant: Cover 8. Sergeant against Raider 3: Cover 8.");
  await send(gm, "editWork", { work, switches: { hidden: true } });
  expect(await between("Raider 3")).toBe("");
  expect(await shoot(space(8, 5), space(0, 5))).toBe(NONE);
});

const thickWall = async (gm, length) => ({
  blueprint: {
    ...(await gm.evaluate(() => game.modules.get("dig-in").api.rules.BLUEPRINTS["sandbag-wall"])),
    name: "Thick",
    size: { length, width: 2 },
  },
});

test.each(["square", "hex-rows", "gridless"])(
  "on a %s scene a wall of two rows has all its spaces, and covers from across it only",
  async (grid) => {
    const [table, gm] = await tableFor({ grid }, "gm");
    await placeWork(gm, await thickWall(gm, 4), space(6, 6));
    await put(gm, { Sergeant: space(7, 5), "Raider 1": space(7, 11), "Raider 2": space(13, 5) });
    expect(tilesAt(table, "bags-finished")).toHaveLength(8);
    expect([await coverAgainst(gm, "Sergeant", "Raider 1"), await coverAgainst(gm, "Sergeant", "Raider 2")]).toEqual([
      HARD,
      NONE,
    ]);
  },
);

test("without a grid, a stretch that bends away gives no cover on the target's own side", async () => {
  const { shoot } = await walled({ grid: "gridless" }, { steps: [0, 0, 90, 90] });
  expect([await shoot(space(6, 5), space(6, 10)), await shoot(space(6, 5), space(1, 5))]).toEqual([NONE, HARD]);
});
