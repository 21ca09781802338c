import { expect, test } from "vitest";
import { idFor } from "./harness.js";
import { cardsOf, hudAction, markOn, press, read, send, tableFor, textOf, windowOf } from "./parts.js";
import * as set from "./situations.js";

const box = (i, j, width = 1) => [{ type: "rectangle", x: j * 100, y: i * 100, width: width * 100, height: 100 }];
const reshape = (gm, id, shapes) =>
  set.onScene(gm, async (scene, args) => void (await scene.regions.get(args.id).update({ shapes: args.shapes })), {
    id,
    shapes,
  });

test.each([13, 14])(
  "cover follows present positions when works are finished, moved or taken away, on v%i",
  async (generation) => {
    const [table, gm, alice] = await tableFor({ generation }, "gm", "alice");
    const mark = () => markOn(alice, "Sergeant");
    const hole = await set.site(gm, "Hole", set.FOXHOLE, { i: 2, j: 2 });
    expect(await mark()).toBeNull();
    await send(gm, "finishWork", { work: hole, outright: true });
    expect(await mark()).toContain("Cover 8");
    await reshape(gm, hole, box(2, 3));
    expect(await mark()).toBeNull();

    // Of two that overlap the better counts, and leaving it keeps the other.
    await reshape(gm, hole, box(2, 2, 2));
    const line = await set.finished(gm, "Line", set.TRENCH, { i: 2, j: 3 });
    await alice.moveToken("Sergeant", { i: 2, j: 3 });
    expect(await mark()).toContain("Cover 12");
    await alice.moveToken("Sergeant", { i: 2, j: 2 });
    expect(await mark()).toContain("Cover 8");
    await alice.moveToken("Sergeant", { i: 2, j: 3 });
    const remove = (id) => set.onScene(gm, async (scene, one) => void (await scene.regions.get(one).delete()), id);
    await remove(line);
    expect(await mark()).toContain("Cover 8");
    await remove(hole);
    expect(await mark()).toBeNull();
    await expect.poll(() => table.scene().tiles).toEqual([]);

    // Demolition takes the cover from a Region that the GM drew, which stays.
    const plan = { blueprint: "house", building: { cover: 10, capacity: 4 } };
    await set.put(gm, "Sergeant", { i: 3, j: 11 });
    await send(gm, "applyWork", { name: "Keep", plan, region: idFor("Farmhouse"), finished: true });
    expect(await mark()).toContain("Cover 10");
    const window = await set.openWork(gm, "Keep");
    await window.locator("[data-do=demolish]").dispatchEvent("click");
    await press(windowOf(gm, "ask"), "Demolish");
    await expect.poll(mark).toBeNull();
    expect(table.scene().regions.map(({ name }) => name)).toEqual(["Farmhouse"]);
  },
);

/**
 * Runs in the GM's client: tries an Interact from every place near the objective. The gap, in spaces, is worked out
 * from the distance between the centres of the two tokens' spaces.
 */
async function survey(scene, { id, size, diagonal }) {
  const { api } = game.modules.get("dig-in");
  const { grid } = scene;
  const [raider, objective] = [scene.tokens.getName("Raider 1"), scene.tokens.get(id)];
  const centres = (token, at) => token.getOccupiedGridSpaceOffsets(at).map((space) => grid.getCenterPoint(space));
  const middle = grid.getOffset(objective.getCenterPoint());
  await raider.update({ width: size, height: size });
  const found = { near: [], far: [] };
  for (let i = middle.i - 5; i <= middle.i + 5; i++) {
    for (let j = middle.j - 5; j <= middle.j + 5; j++) {
      const point = grid.getCenterPoint({ i, j });
      const { x, y } = raider.getSnappedPosition({ x: point.x - grid.size / 2, y: point.y - grid.size / 2 });
      const gaps = centres(raider, { x, y }).flatMap((a) =>
        centres(objective).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
      );
      const gap = Math.min(...gaps) / grid.size;
      if (gap < 0.5 || gap > (grid.isSquare ? 2.9 : 2.1)) continue;
      await raider.update({ x, y }, { animate: false });
      const refusal = await api
        .send(scene, "interact", { token: raider.id, objective: id })
        .then(String, ({ code }) => code);
      found[gap < (diagonal ? 1.5 : 1.1) ? "near" : "far"].push(refusal);
    }
  }
  return found;
}

test.each([
  { grid: "hex-rows", size: 3, ring: 12 },
  { grid: "hex-columns", size: 3, ring: 12 },
  { grid: "hex-rows", size: 2, ring: 9 },
  { grid: "hex-columns", size: 4, ring: 15 },
  { grid: "square", size: 2, ring: 12, diagonal: true },
  { grid: "square", size: 3, ring: 12, diagonals: 3 },
])(
  "on $grid, the $ring spaces that touch a Size $size objective are adjacent, and the next ring is not",
  async (row) => {
    const { grid, diagonals, size, ring, diagonal } = row;
    const edit = (world) => (world.scenes[0].tokens = world.scenes[0].tokens.filter(({ name }) => name === "Raider 1"));
    const [, gm] = await tableFor({ grid, diagonals, edit }, "gm");
    const id = await set.objective(gm, "Reactor", { i: 6, j: 8 }, { size });
    await send(gm, "briefSitrep", { changes: { mode: "holdout" } });
    // Every Interact that is allowed lowers the rate by one.
    await send(gm, "startSitrep", { pcs: 100 });
    const small = await set.onScene(gm, survey, { id, size: 1, diagonal });
    expect(small.near).toHaveLength(ring);
    const large = await set.onScene(gm, survey, { id, size: 2, diagonal });
    expect(new Set([...small.far, ...large.far])).toEqual(new Set(["too-far"]));
    expect((await read(gm, "sitrepOf")).rate).toBe(100 - ring - large.near.length);
  },
);

test("without a grid, adjacency is between the tokens' edges", async () => {
  const [, gm] = await tableFor({ grid: "gridless" }, "gm");
  const id = await set.objective(gm, "Reactor", { x: 900, y: 700 }, { size: 3 });
  await set.startSitrep(gm, "holdout");
  await set.change(gm, "Raider 1", { x: 1150, y: 600, width: 2, height: 2 });
  expect(await set.refusalOf(gm, "interact", { token: idFor("Raider 1"), objective: id })).toBe("too-far");
  await gm.moveToken("Raider 1", { x: 650, y: 700 });
  await hudAction(gm, "Raider 1", "Interact with Reactor");
  await expect.poll(() => markOn(gm, "Reactor")).toBe("Rate 3 of 4");
});

test("a flier has no cover from a trench, sets off no trap and is above the wire", async () => {
  const [table, gm, alice] = await tableFor({ edit: set.withSkills }, "gm", "alice");
  await set.finished(gm, "Line", set.TRENCH, { i: 2, j: 4 });
  const plan = { ...set.TRAPPED_HOUSE, addons: { "grenade-traps": 2, wire: { door: 1 } } };
  const work = await set.finished(gm, "Hut", plan, { i: 5, j: 6 }, { side: "npc" });
  await send(gm, "placeHazard", { work, kind: "trap", at: await gm.centre({ i: 5, j: 4 }) });
  await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre({ i: 5, j: 5 }) });
  const wire = table.scene().regions.find(({ behaviors }) => behaviors.length > 0);
  expect(wire.elevation).toMatchObject({ bottom: 0, top: 1 });
  expect(wire.behaviors[0].system.difficulties).not.toHaveProperty("fly");

  await set.change(gm, "Sergeant", { elevation: 6 });
  await alice.moveToken("Sergeant", { i: 2, j: 4 });
  expect(await markOn(alice, "Sergeant")).toBeNull();
  await alice.moveToken("Sergeant", { i: 7, j: 4 });
  await alice.moveToken("Sergeant", { i: 2, j: 4 });
  expect((await set.workNamed(gm, "Hut")).hazards[0].state).toBe("set");

  await set.change(gm, "Sergeant", { elevation: 0 });
  expect(await markOn(alice, "Sergeant")).toContain("Cover 12");
  await gm.rolls(99);
  await alice.moveToken("Sergeant", { i: 7, j: 4 });
  await expect.poll(() => textOf(cardsOf(alice, "note"))).toContain("sets off a grenade trap");
});
