// What is hidden, and then deleted, hit or stood beside, stays as secret or as public as it was.
import { expect, test } from "vitest";
import { contribute, d100, protectionOf, refusalOf, send, shot } from "../../steps/api.js";
import { change, changeToken, put } from "../../steps/documents.js";
import { chatOf, textOf } from "../../steps/interface.js";
import { placeObjective, startSitrep } from "../../steps/sitrep.js";
import { fortifyFarm, FOXHOLE, openWork, placeSite, placeWork, plan, TRENCH } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };
const SUMPED = plan("trench", { "grenade-sumps": true });

test("a deleted objective is known as it was last seen, after a reload too", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const places = { Cache: { i: 7, j: 5 }, Gate: { i: 3, j: 7 }, Barn: { i: 8, j: 13 } };
  const ids = {};
  for (const [name, place] of Object.entries(places)) ids[name] = await placeObjective(gm, name, place);
  await changeToken(gm, ids.Cache, { hidden: true });
  await startSitrep(gm);
  await changeToken(gm, ids.Cache, { hidden: false });
  await changeToken(gm, ids.Gate, { hidden: true });
  for (const id of [ids.Cache, ids.Gate]) await change(gm, "tokens", id, null);
  for (const client of [gm, alice]) await client.reload();
  await send(gm, "recordEvent", { event: { type: "retreat" } });
  const told = (await chatOf(alice)).join();
  expect([told.includes("Cache was removed."), told.includes("Gate")]).toEqual([true, false]);
});

test("a hit on a hidden token wears no slot of another's, and its post and its dice give nothing away", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, TRENCH, AT);
  await put(gm, { "Raider 1": { ...AT, hidden: true }, Gunner: { i: 6, j: 9 } });
  const before = await protectionOf(alice, "Gunner");
  await send(gm, "takeHit", { token: idFor("Raider 1"), hit: shot(20) });
  expect(await protectionOf(alice, "Gunner")).toEqual(before);

  await fortifyFarm(gm, plan("house", { "observation-post": true }, { attic: true }), { name: "House" });
  await put(gm, { "Raider 1": { i: 3, j: 11 }, Sergeant: { i: 3, j: 12 } });
  await send(gm, "takePosition", { token: idFor("Raider 1"), position: "observer" });
  expect(await refusalOf(alice, "takePosition", { token: idFor("Sergeant"), position: "observer" })).toBe(null);

  await contribute(gm, await placeSite(gm, "Pit", FOXHOLE, { i: 9, j: 2 }), "Raider 1", d100(17, 43));
  expect(`${await chatOf(alice)} ${await textOf(await openWork(alice, "Pit"))}`).not.toMatch(/\b17\b/);
  expect((await chatOf(gm)).join()).toContain("17 against 43");
});

test("a grenade's card outlasts those whom it waits for, who have no name within a sentence", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeWork(gm, SUMPED, AT);
  await put(gm, { "Guardsman 1": { ...AT, displayName: 0 } });
  await send(gm, "landGrenade", { work, at: await gm.centre(AT) });
  expect(await chatOf(alice)).toEqual([expect.stringContaining("Waiting for an ally.")]);
  await change(gm, "tokens", idFor("Guardsman 1"), null);
  expect(await chatOf(alice)).toEqual([expect.stringContaining("Nobody knocks")]);
});
