import { expect, test } from "vitest";
import { idFor } from "./harness.js";
import { cardsOf, hudAction, markOn, openTool, press, send, tableFor, textOf, type, windowOf } from "./parts.js";
import { artOn, change, hudLabels, openWork, pinsOn, placeWork, plan, shut, stand, workOf } from "./works.js";

const AT = { i: 6, j: 5 };
const next = (step) => ({ i: 6, j: 5 + step });

/** Presses one of the hit dialog's buttons, and waits for what it should then say. */
async function hit(window, { damage, penetration = 0, location = "body", kind = "Shot" }, result) {
  await type(window.getByLabel("Damage"), `${damage}`);
  await type(window.getByLabel("Penetration"), `${penetration}`);
  await window.getByLabel("Location").selectOption(location);
  await press(window, kind);
  await expect.poll(() => textOf(window.getByRole("status"))).toBe(result);
}

test("places go first come, first served and to either side, and the fallen and fliers hold none", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("foxhole", { "extra-capacity": true }), AT);
  await stand(gm, { "Raider 1": AT, Gunner: next(1), Medic: AT, Sergeant: next(1) });
  await openTool(alice, "works");
  const list = () => textOf(windowOf(alice, "works"));
  await expect.poll(list).toContain("Finished 2 of 2 places Raider 1, Gunner, Medic (waiting), and Sergeant (waiting)");
  expect(await markOn(alice, "Sergeant")).toBe("Waiting for a place");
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
  await expect.poll(list).toContain("2 of 2 places Gunner, Medic, and Sergeant (waiting)");
  await status("Gunner", "fly");
  await expect.poll(() => markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");

  // In overlapping works the higher cover applies, and leaving it leaves the other.
  const trench = await placeWork(gm, plan("trench", { sandbags: true }), next(1), { name: "Bravo" });
  expect(await markOn(alice, "Sergeant")).toBe("Cover 16. Bravo, standing");
  await alice.screenshot("forts-list");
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
  await gm.screenshot("forts-ducked");

  // Ducking shields the head, and wear comes off before its +4.
  await hudAction(alice, "Sergeant", "Take a hit");
  const worn = "Cover stopped 16. 1 damage goes on, with penetration 0. This place's cover is worn down by 1.";
  await hit(windowOf(alice, "hit"), { damage: 17, location: "head" }, worn);
  await shut(alice, "hit");
  await hudAction(alice, "Sergeant", "Stand up (half action)");
  expect(await markOn(gm, "Sergeant")).toBe("Cover 11, concealment −10. Alpha, standing, worn by 1");
  expect(artOn(table)).toEqual(["camouflage", "trench-floor-worn", "trench-rim-worn"]);

  // Whoever comes back comes back standing, to the least worn place.
  await hudAction(alice, "Sergeant", "Duck");
  await alice.moveToken("Sergeant", { i: 4, j: 5 });
  await alice.moveToken("Sergeant", AT);
  expect(await markOn(gm, "Sergeant")).toBe("Cover 12, concealment −10. Alpha, standing");
});

test("neighbours' badges stay within their own spaces", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeWork(gm, plan("trench", { "firing-step": true, concealment: true, sandbags: true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1), Medic: next(2) });
  await send(gm, "takePosition", { token: idFor("Gunner"), position: "ducked" });
  const widths = await gm.page.locator(".dig-in-badge").evaluateAll((all) => all.map((one) => one.offsetWidth));
  expect(widths).toHaveLength(3);
  expect(Math.max(...widths)).toBeLessThanOrEqual(105);
  await gm.screenshot("forts-badges");
});

test("Leap Up makes ducking free", async () => {
  const [, gm] = await tableFor({ system: "dark-heresy" }, "gm");
  await placeWork(gm, plan("trench", { "firing-step": true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1) });
  expect(await hudLabels(gm, "Sergeant")).toContain("Duck (free with Leap Up)");
  expect(await hudLabels(gm, "Gunner")).toContain("Duck (half action)");
});

test("a hit meets the Ablative layer and then the cover, wears its place, and the GM repairs both", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("foxhole", { ablative: true, "extra-capacity": true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1) });
  await hudAction(alice, "Sergeant", "Take a hit");
  const window = windowOf(alice, "hit");
  await press(window, "Shot");
  await expect.poll(() => alice.notifications("warn")).toEqual(["Type the damage first."]);
  expect(await window.getByRole("button", { name: "Sumped grenade" }).count()).toBe(0);
  const whole = (damage, why) => `Cover stopped nothing. ${damage} damage goes on, with penetration 2. ${why}`;
  await hit(window, { damage: 8 }, "Cover stopped 8. Nothing gets through.");
  await hit(
    window,
    { damage: 11, penetration: 2, location: "arm" },
    whole(11, "Cover shields the head and arms only of those who have ducked."),
  );
  await hit(window, { damage: 12, penetration: 2, kind: "Melee" }, whole(12, "Melee meets no cover."));
  await hit(
    window,
    { damage: 13, penetration: 2, kind: "From inside" },
    whole(13, "An attack from inside meets no cover."),
  );
  await hit(window, { damage: 15, penetration: 3 }, "The Ablative layer stopped all 15. Nothing gets through.");
  expect(artOn(table)).toEqual(["foxhole-finished"]);
  const through = "Cover stopped 5. 10 damage goes on, with penetration 0. This place's cover is worn down by 1.";
  await hit(window, { damage: 15, penetration: 3, location: "leg" }, through);
  await alice.screenshot("forts-hit");
  expect(await textOf(cardsOf(gm, "note").last())).toBe(
    `Sergeant is hit in the leg: 15 damage, penetration 3. ${through}`,
  );
  expect(await markOn(alice, "Sergeant")).toBe("Cover 7. Alpha, standing, worn by 1");
  expect(await markOn(alice, "Gunner")).toBe("Cover 8. Alpha, standing");
  expect(artOn(table)).toEqual(["foxhole-worn"]);

  await shut(alice, "hit");
  const mine = await openWork(alice);
  expect(await textOf(mine)).toContain("Wear: 1 on place 1. The Ablative layer is spent.");
  expect(await mine.getByRole("button", { name: /Repair|Demolish/ }).count()).toBe(0);
  await press(await openWork(gm), "Repair");
  await expect.poll(() => textOf(mine)).toContain("The Ablative layer will stop 1 more hit.");
  await expect.poll(() => artOn(table)).toEqual(["foxhole-finished"]);
  expect(await markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");
});

test("of enemy works a player learns only a visible target's cover, and of hidden works nothing", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const design = plan("foxhole", { ablative: true, concealment: true, "extra-capacity": true });
  await placeWork(gm, design, AT, { name: "Secret nest", side: "npc" });
  await placeWork(gm, plan("trench"), { i: 8, j: 5 }, { name: "Secret dig", side: "npc", finished: false });
  await change(gm, "tokens", idFor("Raider 2"), { hidden: true, name: "Secret sniper" });
  await stand(gm, { "Raider 1": AT, "Raider 2": next(1) });
  for (const token of ["Raider 1", "Raider 2"]) {
    await send(gm, "takeHit", {
      token: idFor(token),
      hit: { kind: "ranged", damage: 9, penetration: 0, location: "body" },
    });
  }
  await openTool(alice, "works");
  await alice.target("Raider 1");
  expect(await markOn(alice, "Raider 1")).toBe("Cover 8, concealment −10. Fortifications");
  expect(await markOn(alice, idFor("Raider 2"))).toBeNull();
  await expect.poll(() => textOf(windowOf(alice, "works"))).toContain("Your side has no works here yet.");
  expect(await textOf(cardsOf(alice, "note"))).toMatch(/^Raider 1 is hit .* Cover stopped 9\. Nothing gets through\.$/);
  const shown = () =>
    alice.evaluate(() => [...document.querySelectorAll(".dig-in")].map((one) => one.outerHTML).join());
  expect(await shown()).not.toMatch(/Secret|Ablative/);
  await alice.screenshot("forts-enemy");

  await placeWork(gm, plan("foxhole"), { i: 3, j: 6 }, { finished: false });
  expect(await pinsOn(alice, "site")).toEqual(["650,300 Alpha: 0/2"]);
  const work = await openWork(gm);
  await work.getByLabel("Hidden").check();
  await cardsOf(alice, "work").waitFor({ state: "detached" });
  await table.settle();
  expect(await shown()).not.toContain("Alpha");
  const { id } = await workOf(gm);
  const tiles = table.scene().tiles.filter(({ flags }) => flags["dig-in"].part.work === id);
  expect(tiles.map(({ hidden }) => hidden)).toEqual([true]);
  await work.getByLabel("Hidden").uncheck();
  await expect.poll(() => textOf(cardsOf(alice, "work"))).toContain("Alpha");
  await work.getByLabel("Side").selectOption("Enemy");
  await expect.poll(shown).not.toContain("Alpha");
});

test("the GM can take back a mistyped hit, with its wear, its card and a spent Ablative layer", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeWork(gm, plan("foxhole", { ablative: true }), { i: 2, j: 2 });
  const hit = { kind: "ranged", damage: 99, penetration: 0, location: "body" };
  for (let shots = 0; shots < 3; shots++) await send(gm, "takeHit", { token: idFor("Sergeant"), hit });
  expect((await workOf(gm)).wear).toEqual([2]);
  const work = await openWork(gm);
  for (const left of [2, 1, 0]) {
    await press(work, "Undo the last hit (Sergeant)");
    await expect.poll(() => table.world.messages.length).toBe(left);
    expect((await workOf(gm)).wear).toEqual(left > 0 ? [left - 1] : []);
  }
  await expect.poll(() => textOf(work)).toContain("The Ablative layer will stop 1 more hit.");
});
