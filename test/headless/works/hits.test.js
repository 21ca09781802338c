import { expect, test } from "vitest";
import { send } from "../../steps/api.js";
import { stand } from "../../steps/documents.js";
import { cardsOf, hudAction, markOn, press, shut, textOf, windowOf } from "../../steps/interface.js";
import { artOn, enterHit, openWork, placeWork, plan, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 5 };
const next = (step) => ({ i: 6, j: 5 + step });

test("a hit meets the Ablative layer and then the cover, wears its place, and the GM repairs both", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("foxhole", { ablative: true, "extra-capacity": true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1) });
  await hudAction(alice, "Sergeant", "Take a hit");
  const window = windowOf(alice, "hit");
  await press(window, "Shot");
  await expect.poll(() => alice.notifications("warn")).toEqual(["Type the damage first."]);
  expect(await window.getByRole("button", { name: "Grenade in a sump" }).count()).toBe(0);
  const whole = (damage, why) => `The cover stopped nothing. ${damage} damage gets through, with penetration 2. ${why}`;
  await enterHit(window, { damage: 8 }, "The cover stopped 8 damage. Nothing gets through.");
  await enterHit(
    window,
    { damage: 11, penetration: 2, location: "arm" },
    whole(11, "Cover shields the head and arms only of those who have ducked."),
  );
  await enterHit(
    window,
    { damage: 12, penetration: 2, kind: "Melee" },
    whole(12, "Cover does not help against melee attacks."),
  );
  await enterHit(
    window,
    { damage: 13, penetration: 2, kind: "From inside" },
    whole(13, "Cover does not help against an attack from inside."),
  );
  await enterHit(window, { damage: 15, penetration: 3 }, "The Ablative layer stopped all 15. Nothing gets through.");
  expect(artOn(table)).toEqual(["foxhole-finished"]);
  const through =
    "The cover stopped 5 damage. 10 damage gets through, with penetration 0. The cover there is worn down by 1.";
  await enterHit(window, { damage: 15, penetration: 3, location: "leg" }, through);
  expect(await textOf(cardsOf(gm, "note").last())).toBe(
    `Sergeant is hit in the leg: 15 damage, penetration 3. ${through}`,
  );
  expect(await markOn(alice, "Sergeant")).toBe("Cover 7. Alpha, standing, worn by 1");
  expect(await markOn(alice, "Gunner")).toBe("Cover 8. Alpha, standing");
  expect(artOn(table)).toEqual(["foxhole-finished", "foxhole-worn"]);

  await shut(alice, "hit");
  const mine = await openWork(alice);
  expect(await textOf(mine)).toContain("Wear: 1 on slot 1. The Ablative layer is spent.");
  expect(await mine.getByRole("button", { name: /Repair|Demolish/ }).count()).toBe(0);
  await press(await openWork(gm), "Repair");
  await expect.poll(() => textOf(mine)).toContain("The Ablative layer will stop 1 more hit.");
  await expect.poll(() => artOn(table)).toEqual(["foxhole-finished"]);
  expect(await markOn(alice, "Sergeant")).toBe("Cover 8. Alpha, standing");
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
