import { expect, test } from "vitest";
import { read, send, spotAt } from "../../steps/api.js";
import { change, stand } from "../../steps/documents.js";
import { markOn, openTool, press, startTyping, windowOf } from "../../steps/interface.js";
import { artName, artOn, placeWork, plan, tilesAt, wireOn, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const GRIDS = [
  { grid: "square", generation: 13, directions: 8 },
  { grid: "hex-rows", generation: 14, directions: 6 },
  { grid: "hex-columns", generation: 13, directions: 6 },
  { grid: "gridless", generation: 14, directions: 8 },
];

/** The centres of the spaces in a Region. Without a grid, points a space apart along a bearing. */
const spacesIn = (gm, id, start, degrees) =>
  gm.evaluate(
    ([region, from, radians]) => {
      const { grid, regions } = canvas.scene;
      const all = Array.from({ length: 900 }, (_, n) =>
        grid.isGridless
          ? { x: from.x + (n - 3) * 100 * Math.cos(radians), y: from.y + (n - 3) * 100 * Math.sin(radians) }
          : grid.getCenterPoint({ i: Math.floor(n / 30) - 3, j: (n % 30) - 3 }),
      );
      return all.filter(({ x, y }) => regions.get(region).testPoint({ x, y, elevation: 0 }));
    },
    [id, start, (degrees * Math.PI) / 180],
  );

const points = (table, name) => tilesAt(table, name).map((at) => at.split(",").map(Number));

test.each(GRIDS)(
  "on a $grid grid a trench runs in each direction over as many spaces as it holds",
  async ({ directions, ...setup }) => {
    const [table, gm] = await tableFor(setup, "gm");
    await openTool(gm, "builder");
    const builder = windowOf(gm, "builder");
    await builder.getByLabel("Already finished").check();
    await builder.getByLabel("Concealment").check();
    const arrows = await builder
      .getByRole("radiogroup", { name: "The direction in which it runs" })
      .getByRole("radio")
      .all();
    expect(arrows).toHaveLength(directions);
    const start = await gm.centre({ i: 6, j: 8 });
    for (const arrow of arrows) {
      await arrow.check();
      await gm.dropOnMap(builder.locator("[draggable=true]"), start);
      await expect.poll(() => artOn(table)).toContain("camouflage");
      const [{ id }] = await read(gm, "worksOf");
      const degrees = Number(await arrow.inputValue());
      const spaces = await spacesIn(gm, id, start, degrees);
      expect(spaces).toHaveLength(5);
      for (const { x, y } of spaces) {
        const [dx, dy] = [x - start.x, y - start.y];
        const along = dx * Math.cos((degrees * Math.PI) / 180) + dy * Math.sin((degrees * Math.PI) / 180);
        expect(Math.hypot(dx, dy) - along).toBeLessThan(2);
        expect(points(table, "camouflage").some((net) => Math.hypot(net[0] - x, net[1] - y) < 4)).toBe(true);
      }
      await send(gm, "demolishWork", { work: id });
      expect(table.scene().tiles).toEqual([]);
    }
    for (const [design, count] of [
      [plan("foxhole"), 1],
      [plan("foxhole", { "extra-capacity": true }), 2],
      [plan("trench", { "extra-capacity": true }), 10],
    ]) {
      const work = await placeWork(gm, design, { i: 2, j: 2 });
      expect(await spacesIn(gm, work, await gm.centre({ i: 2, j: 2 }), 0)).toHaveLength(count);
    }
  },
);

test.each([13, 14])(
  "on v%i art follows a drawn Region, and it and the wire go along when that is moved, reshaped or deleted",
  async (generation) => {
    const bend = (dx) => [
      { type: "polygon", points: [5, 5, 9, 5, 9, 8, 8, 8, 8, 6, 5, 6].map((n, at) => n * 100 + (at % 2 ? 0 : dx)) },
    ];
    const [table, gm, alice] = await tableFor({ generation }, "gm", "alice");
    const id = idFor("Ditch");
    await gm.evaluate(
      (data) => canvas.scene.createEmbeddedDocuments("Region", [data], { keepId: true }).then(() => null),
      { _id: id, name: "Ditch", shapes: bend(0) },
    );
    await openTool(gm, "builder");
    const builder = windowOf(gm, "builder");
    await startTyping(builder.getByLabel("openings"), "1");
    await startTyping(builder.getByLabel("Name"), "Alpha");
    await builder.getByLabel("Or use a Region").selectOption("Ditch");
    await press(builder, "Build on this Region");
    await expect.poll(() => artOn(table)).toEqual(["trench-floor-site", "trench-rim-site"]);
    await send(gm, "placeHazard", { work: id, kind: "wire", at: await spotAt(gm, { i: 5, j: 4 }) });
    await send(gm, "finishWork", { work: id, outright: true });
    await stand(gm, { Sergeant: { i: 5, j: 5 } });
    expect(await markOn(alice, "Sergeant")).toBe("Cover 12. Alpha, standing");
    const floor = () => points(table, "trench-floor-finished");
    const onLine = (dx) => floor().every(([x, y]) => Math.abs(y - 550) < 2 || Math.abs(x - 850 - dx) < 2);
    expect(floor().length).toBeGreaterThanOrEqual(4);
    expect(onLine(0)).toBe(true);
    expect(tilesAt(table, "wire")).toEqual(["450,550"]);

    await change(gm, "regions", id, { shapes: bend(200) });
    expect(onLine(200)).toBe(true);
    expect(tilesAt(table, "wire")).toEqual(["650,550"]);
    expect(wireOn(table).map(({ shapes }) => shapes[0].x)).toEqual([600]);
    expect(await markOn(alice, "Sergeant")).toBeNull();

    // However long it is made, the wire stays at its mouth.
    await change(gm, "regions", id, { shapes: [{ type: "rectangle", x: 500, y: 500, width: 1400, height: 100 }] });
    expect(floor()).toHaveLength(13);
    expect(tilesAt(table, "wire")).toEqual(["450,550"]);
    expect(await markOn(alice, "Sergeant")).toBe("Cover 12. Alpha, standing");

    // One that is too thin to hold the centre of any space still has its art inside it.
    const thin = [520, 470, 1030, 470, 1030, 770, 970, 770, 970, 530, 520, 530];
    await change(gm, "regions", id, { shapes: [{ type: "polygon", points: thin }] });
    expect(floor().length).toBeGreaterThanOrEqual(4);
    expect(floor().every(([x, y]) => Math.abs(y - 500) < 5 || Math.abs(x - 1000) < 5)).toBe(true);

    await change(gm, "regions", id, null);
    expect(table.scene().tiles.map(artName)).toEqual([]);
    expect(wireOn(table)).toEqual([]);
    expect(await workOf(gm)).toBeUndefined();
  },
);
