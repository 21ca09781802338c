import { expect, test } from "vitest";
import { refusalOf, send } from "../../steps/api.js";
import { put, withSkills } from "../../steps/documents.js";
import { fromSheet, hudAction, hudLabels, markOn, openTool, shows, windowOf } from "../../steps/interface.js";
import { begin, rollFor } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

test("a player's character with a hostile token is on the PCs' side, until the GM says otherwise", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await put(gm, { Sergeant: { i: 7, j: 4, disposition: -1 } });
  await openTool(gm, "sitrep");
  await shows(windowOf(gm, "setup")).toContain("PCs found: Sergeant, ");
  const { objectives } = await begin(gm);
  const interact = { token: idFor("Sergeant"), objective: objectives.Gate };
  expect(await refusalOf(alice, "interact", interact)).toBe("already-held");
  await (await fromSheet(gm, "Sergeant")).getByLabel("Fights for the enemy").check();
  await send(alice, "interact", interact);
  expect(await markOn(alice, "Gate")).toBe("Lost");
});

test("dice that are rolled stand, and a player's second Interact needs a turn of their token's own", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const { objectives } = await begin(gm);
  await send(gm, "recordEvent", { event: { type: "set-control", objective: objectives.Gate, held: false } });
  await put(gm, { Sergeant: { i: 7, j: 4 }, "Raider 1": { i: 7, j: 6 } });
  const again = () => refusalOf(alice, "interact", { token: idFor("Sergeant"), objective: objectives.Gate });
  expect(await again()).toBeNull();
  await rollFor(alice, "Sergeant", 99);
  await gm.combat("Next Turn");
  expect(await again()).toBe("contest-open");
  await rollFor(gm, "Raider 1", 20);
  expect(await again()).toBe("already-used");
  await gm.combat("Next Round");
  expect(await again()).toBeNull();
});

test("in Lancer with nobody active, a player raises the rate once a round", async () => {
  const [, gm, alice] = await tableFor({ system: "lancer" }, "gm", "alice");
  await begin(gm, { mode: "holdout", fighters: ["Anvil"] });
  await send(gm, "recordEvent", { event: { type: "set-rate", rate: 0 } });
  await put(gm, { Anvil: { i: 6, j: 7 } });
  for (let tries = 0; tries < 3; tries++) await hudAction(alice, "Anvil", "Interact with Reactor");
  expect(await markOn(gm, "Reactor")).toBe("Scores 1 a round (at most 4)");
});

test("from afar, the HUD offers an Interact only where it would change something", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  expect(await hudLabels(alice, "Sergeant")).toEqual([]);
  await send(gm, "recordEvent", { event: { type: "set-control", objective: objectives.Barn, held: false } });
  expect(await hudLabels(alice, "Sergeant")).toEqual([expect.stringContaining("Interact with Barn")]);
});
