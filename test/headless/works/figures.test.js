import { expect, test } from "vitest";
import { contribute, d100, refusalOf, send } from "../../steps/api.js";
import { put, withSkills } from "../../steps/documents.js";
import {
  cardsOf,
  hudLabels,
  openTool,
  press,
  roll,
  shows,
  shut,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import {
  fortifyFarm,
  FOXHOLE,
  openWork,
  placeSite,
  placeWork,
  plan,
  testsOf,
  TRENCH,
  workOf,
} from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };

async function advance(gm) {
  await openTool(gm, "works");
  await press(windowOf(gm, "works"), "Advance the world clock");
  return gm.table.world.settings["core.time"] / 3600;
}

test("the clock is offered the hours of a plan that grew, of a builder who came later, and of demolished works", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeSite(gm, "Alpha", plan("trench", { "half-time": true }), AT);
  await contribute(gm, work, "Sergeant", d100(20));
  expect(await advance(gm)).toBe(4);
  await send(gm, "replan", { work, plan: TRENCH });
  expect(await advance(gm)).toBe(8);
  await contribute(gm, work, "Gunner", d100(20));
  expect(await advance(gm)).toBe(16);
  await contribute(gm, work, "Medic", d100(20));
  await send(gm, "demolishWork", { work });
  await shows(cardsOf(gm, "clock")).toContain("8 hours");
  expect([await advance(gm), await cardsOf(gm, "clock").count()]).toEqual([24, 0]);
});

test("one-click Roll takes the Comrade from the builder's latest test, on whichever works", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const [a, b] = [await placeSite(gm, "A", FOXHOLE, AT), await placeSite(gm, "B", FOXHOLE, { i: 8, j: 8 })];
  await contribute(alice, b, "Sergeant", d100(99, 50), { comrade: true });
  await contribute(alice, a, "Sergeant", d100(99));
  await roll(cardsOf(alice, "work").first());
  expect((await testsOf(gm)).at(-1).target).toBe(40);
});

test("a mistyped building is corrected at once, and no upgrade lowers its cover", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await fortifyFarm(gm, plan("house", {}, { capacity: 60 }));
  await press(await openWork(gm), "Upgrade");
  await type(windowOf(gm, "plan").getByLabel("Capacity"), "6");
  await press(windowOf(gm, "plan"), "Correct the building");
  expect(await workOf(gm)).toMatchObject({ built: { building: { capacity: 6 } }, progress: null });
  const lower = plan("house", {}, { cover: 1 });
  expect(await refusalOf(alice, "replan", { work, plan: lower })).toBe("gm-only");
  const quoted = (plans) => {
    try {
      return game.modules.get("dig-in").api.rules.quoteUpgrade(...plans);
    } catch ({ code }) {
      return code;
    }
  };
  expect(await gm.evaluate(quoted, [plan("house"), lower])).toBe("not-an-upgrade");
});

test("an upgrade's figures come under those that stand", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "replan", { work: await placeWork(gm, TRENCH, AT), plan: plan("trench", { sandbags: true }) });
  expect(await textOf((await openWork(gm)).locator("[data-figure=cover] dd"))).toBe("12 16");
});

test("a macro cannot change the rules' tables, and applyWork gives an id that commands take", async () => {
  const [, gm] = await tableFor({}, "gm");
  const meddle = () => {
    const { rules } = game.modules.get("dig-in").api;
    rules.BLUEPRINTS.trench.dos = 1;
    rules.LIMITS.name = 1;
    return [rules.BLUEPRINTS.trench.dos, rules.quote({ blueprint: "trench" }).dos];
  };
  expect(await gm.evaluate(meddle)).toEqual([10, 10]);
  const work = await send(gm, "applyWork", { region: idFor("Farmhouse"), name: "Alpha", plan: FOXHOLE });
  expect(await refusalOf(gm, "demolishWork", { work })).toBeNull();
});

test.each(["square", "hex-rows", "hex-columns", "gridless"])(
  "on a %s grid, works that are put at the map's edge lie on it",
  async (grid) => {
    const [table, gm] = await tableFor({ grid }, "gm");
    const corners = [
      [{ x: 1950, y: 1150 }, 0],
      [{ x: 1950, y: 1150 }, 60],
      [{ x: 50, y: 50 }, 225],
    ];
    for (const [at, direction] of corners) await placeWork(gm, TRENCH, at, { direction });
    await placeWork(gm, plan("house"), { x: 1950, y: 1150 });
    const points = table
      .scene()
      .regions.slice(1)
      .flatMap(({ shapes }) => shapes[0].points);
    const past = points.map((value, at) => Math.max(-value, value - (at % 2 ? 1200 : 2000)));
    expect(Math.max(...past)).toBeLessThanOrEqual(55);
  },
);

test("Place puts each objective and each work in spaces of its own", async () => {
  const [table, gm] = await tableFor({ grid: "hex-rows" }, "gm");
  for (let placed = 0; placed < 3; placed++) {
    await openTool(gm, "sitrep");
    await press(windowOf(gm, "setup"), "Place: Flag");
    await openTool(gm, "builder");
    await press(windowOf(gm, "builder"), "Place: ");
  }
  const { tokens, regions } = table.scene();
  expect(new Set(tokens.slice(-3).map(({ x, y }) => [x, y].join())).size).toBe(3);
  expect(new Set(regions.slice(1).map(({ shapes }) => shapes[0].points[1])).size).toBe(3);
});

test("in Lancer the add-ons and the post are in Lancer's words", async () => {
  const [, gm] = await tableFor({ system: "lancer" }, "gm");
  await openTool(gm, "builder");
  await shows(windowOf(gm, "builder").locator(".dig-in-addons")).not.toMatch(/−\d0|\+4 cover/);
  await shut(gm, "builder");
  await fortifyFarm(gm, plan("house", { "observation-post": true }, { attic: true }));
  await put(gm, { Anvil: { i: 3, j: 11 } });
  expect(await hudLabels(gm, "Anvil")).toContain("Take the observation post (quick action)");
});
