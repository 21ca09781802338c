import { expect, test } from "vitest";
import { onScene, send } from "../../steps/api.js";
import { put, stand } from "../../steps/documents.js";
import { hudAction, hudLabels, markOn, openTool, press, shut, textOf, windowOf } from "../../steps/interface.js";
import {
  enterHit,
  FOXHOLE,
  openWork,
  placeFinished,
  placeSite,
  placeWork,
  plan,
  tilesAt,
  TRENCH,
} from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 5 };
const next = (step) => ({ i: 6, j: 5 + step });

const box = (i, j, width = 1) => [{ type: "rectangle", x: j * 100, y: i * 100, width: width * 100, height: 100 }];
const reshape = (gm, id, shapes) =>
  onScene(gm, async (scene, args) => void (await scene.regions.get(args.id).update({ shapes: args.shapes })), {
    id,
    shapes,
  });

test("places go first come, first served and to either side, and the fallen and fliers hold none", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("foxhole", { "extra-capacity": true }), AT);
  await stand(gm, { "Raider 1": AT, Gunner: next(1), Medic: AT, Sergeant: next(1) });
  await openTool(alice, "works");
  const list = () => textOf(windowOf(alice, "works"));
  await expect
    .poll(list)
    .toContain("Finished 2 of 2 places taken Raider 1, Gunner, Medic (waiting), and Sergeant (waiting)");
  expect(await markOn(alice, "Sergeant")).toBe("No cover: these works are full");
  const status = (name, id) =>
    gm.evaluate(
      ([token, effect]) =>
        canvas.scene.tokens
          .getName(token)
          .actor.toggleStatusEffect(effect)
          .then(() => null),
      [name, id],
    );
  await status("Raider 1", "dead");
  await expect.poll(list).toContain("2 of 2 places taken Gunner, Medic, and Sergeant (waiting)");
  await status("Gunner", "fly");
  await expect.poll(() => markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");

  // In overlapping works the higher cover applies, and leaving it leaves the other.
  const trench = await placeWork(gm, plan("trench", { sandbags: true }), next(1), { name: "Bravo" });
  expect(await markOn(alice, "Sergeant")).toBe("Cover 16. Bravo, standing");
  await send(gm, "demolishWork", { work: trench });
  expect(await markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");
});

test("a firing step lets a player duck for a half action, and a ducked token is warned when it takes aim", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("trench", { "firing-step": true, concealment: true }), AT);
  await alice.moveToken("Sergeant", AT);
  await alice.target("Raider 2");
  expect(await alice.notifications("warn")).toEqual([]);
  await hudAction(alice, "Sergeant", "Duck (half action)");
  expect(await markOn(gm, "Sergeant")).toBe("Cover 16, concealment −20. Alpha, ducked");
  await alice.target("Raider 3");
  await expect.poll(() => alice.notifications("warn")).toEqual([expect.stringContaining("Sergeant is ducked")]);
  await gm.target("Sergeant");
  await expect.poll(() => textOf(gm.page.locator(".dig-in-source"))).toBe("Cover 16, concealment −20 Alpha, ducked");

  // Ducking shields the head, and wear comes off before its +4.
  await hudAction(alice, "Sergeant", "Take a hit");
  const worn =
    "The cover stopped 16 damage. 1 damage gets through, with penetration 0. The cover there is worn down by 1.";
  await enterHit(windowOf(alice, "hit"), { damage: 17, location: "head" }, worn);
  await shut(alice, "hit");
  await hudAction(alice, "Sergeant", "Stand up (half action)");
  expect(await markOn(gm, "Sergeant")).toBe("Cover 11, concealment −10. Alpha, standing, worn by 1");
  expect(["worn", "finished"].map((condition) => tilesAt(table, `trench-floor-${condition}`).length)).toEqual([1, 3]);

  // Whoever comes back comes back standing, to the least worn place.
  await hudAction(alice, "Sergeant", "Duck");
  await alice.moveToken("Sergeant", { i: 4, j: 5 });
  await alice.moveToken("Sergeant", AT);
  expect(await markOn(gm, "Sergeant")).toBe("Cover 12, concealment −10. Alpha, standing");
});

test("Leap Up makes ducking free", async () => {
  const [, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await placeWork(gm, plan("trench", { "firing-step": true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1) });
  expect(await hudLabels(gm, "Sergeant")).toContain("Duck (free with Leap Up)");
  expect(await hudLabels(gm, "Gunner")).toContain("Duck (half action)");
});

test.each([13, 14])(
  "cover follows present positions when works are finished, moved or taken away, on v%i",
  async (generation) => {
    const [table, gm, alice] = await tableFor({ generation }, "gm", "alice");
    const mark = () => markOn(alice, "Sergeant");
    const hole = await placeSite(gm, "Hole", FOXHOLE, { i: 2, j: 2 });
    expect(await mark()).toBeNull();
    await send(gm, "finishWork", { work: hole, outright: true });
    expect(await mark()).toContain("Cover 8");
    await reshape(gm, hole, box(2, 3));
    expect(await mark()).toBeNull();

    // Of two that overlap the better counts, and leaving it keeps the other.
    await reshape(gm, hole, box(2, 2, 2));
    const line = await placeFinished(gm, "Line", TRENCH, { i: 2, j: 3 });
    await alice.moveToken("Sergeant", { i: 2, j: 3 });
    expect(await mark()).toContain("Cover 12");
    await alice.moveToken("Sergeant", { i: 2, j: 2 });
    expect(await mark()).toContain("Cover 8");
    await alice.moveToken("Sergeant", { i: 2, j: 3 });
    const remove = (id) => onScene(gm, async (scene, one) => void (await scene.regions.get(one).delete()), id);
    await remove(line);
    expect(await mark()).toContain("Cover 8");
    await remove(hole);
    expect(await mark()).toBeNull();
    await expect.poll(() => table.scene().tiles).toEqual([]);

    // Demolition takes the cover from a Region that the GM drew, which stays.
    const plan = { blueprint: "house", building: { cover: 10, capacity: 4 } };
    await put(gm, { Sergeant: { i: 3, j: 11 } });
    await send(gm, "applyWork", { name: "Keep", plan, region: idFor("Farmhouse"), finished: true });
    expect(await mark()).toContain("Cover 10");
    const window = await openWork(gm, "Keep");
    await window.locator("[data-do=demolish]").dispatchEvent("click");
    await press(windowOf(gm, "ask"), "Demolish");
    await expect.poll(mark).toBeNull();
    expect(table.scene().regions.map(({ name }) => name)).toEqual(["Farmhouse"]);
  },
);
