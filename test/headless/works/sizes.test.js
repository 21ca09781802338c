import { describe, expect, test } from "vitest";
import { protectionOf, send } from "../../steps/api.js";
import { changeToken, put, stand } from "../../steps/documents.js";
import { expectNoWarnings, hudAction, markOn, shows } from "../../steps/interface.js";
import { fortifyFarm, FOXHOLE, openWork, placeWork, plan, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };
const TOO_LARGE = "No cover: it does not fit wholly inside these works";
const resize = (gm, name, size, x, y) => changeToken(gm, name, { width: size, height: size, x, y });

describe.each([{ generation: 13 }, { generation: 14 }, { system: "lancer" }, { grid: "gridless" }])(
  "with %j",
  (options) => {
    const name = options.system ? "Assault 1" : "Raider 1";

    test("no large token has cover from a one-man foxhole, whichever part of it lies there", async () => {
      const [, gm, alice] = await tableFor(options, "gm", "alice");
      await placeWork(gm, FOXHOLE, AT);
      for (const place of [
        [3, 500, 500],
        [2, 500, 500],
        [2, 600, 500],
        [2, 500, 600],
        [2, 600, 600],
      ]) {
        await resize(gm, name, ...place);
        expect([await protectionOf(gm, name), await markOn(alice, name)]).toEqual([null, TOO_LARGE]);
      }
      await resize(gm, name, 1, 600, 600);
      expect(await protectionOf(gm, name)).toMatchObject({ cover: 8 });
    });

    test("a large token that is wholly inside takes a slot for each of its spaces", async () => {
      const [, gm] = await tableFor(options, "gm");
      await fortifyFarm(gm, plan("house", {}, { capacity: 5 }));
      await resize(gm, name, 2, 1000, 200);
      for (const number of [2, 3]) await changeToken(gm, name.replace("1", number), { x: 1300, y: 100 * number });
      await shows(await openWork(gm)).toMatch(/5 of 5 places taken .* 1 Cover|5 of 5 places taken .* 1 Hard cover/);
      expect(await markOn(gm, name.replace("1", 3))).toBe("No cover: these works are full");
    });
  },
);

test("with no GM, a ducked token that leaves a full trench and walks back in waits, standing, on every client", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, plan("trench", { "firing-step": true }), AT);
  const names = ["Sergeant", ...[1, 2, 3, 4, 5].map((number) => `Guardsman ${number}`)];
  await stand(gm, Object.fromEntries(names.map((name, at) => [name, { i: 6, j: 6 + Math.min(at, 4) }])));
  await send(gm, "takePosition", { token: idFor("Sergeant"), position: "ducked" });
  await gm.leave();
  for (const place of [{ i: 5, j: 6 }, AT]) await alice.moveToken("Sergeant", place);
  const last = async (client) => (await workOf(client)).occupants.at(-1);
  const waiting = { token: idFor("Sergeant"), place: null, position: "standing" };
  await alice.reload();
  expect([await last(alice), await last(await table.join("gm"))]).toEqual([waiting, waiting]);
});

test("a PC who waits in a full enemy foxhole has a badge", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, AT, { side: "npc" });
  await stand(gm, { "Raider 1": AT, Sergeant: AT });
  expect(await markOn(alice, "Sergeant")).toBe("No cover: these works are full");
});

test("Duck on the HUD ducks every selected token that can", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeWork(gm, plan("trench", { "firing-step": true }), AT);
  await put(gm, { Sergeant: AT, Gunner: { i: 6, j: 7 }, Medic: { i: 6, j: 8 } });
  await gm.select("Sergeant", "Gunner", "Medic", "Raider 1");
  await hudAction(gm, "Gunner", "Duck");
  expect((await workOf(gm)).occupants.map(({ position }) => position)).toEqual(Array(3).fill("ducked"));
  await expectNoWarnings(gm);
});
