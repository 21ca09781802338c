import { expect, test } from "vitest";
import { idFor } from "./harness.js";
import { cardsOf, fromSheet, hudAction, markOn, openTool, send, tableFor, textOf, windowOf } from "./parts.js";
import * as set from "./situations.js";

/** Every secret's name has "Secret" in it. The table's map stands in for the canvas, which has no DOM in Foundry. */
async function secretsShownTo(client) {
  await client.table.settle();
  const page = await client.evaluate(() => {
    const copy = document.documentElement.cloneNode(true);
    copy.querySelector("#map").remove();
    return copy.outerHTML;
  });
  return [page, ...(await client.notifications())].join("\n").match(/.{0,60}Secret.{0,30}/g) ?? [];
}

const hide = (gm, token, name) => set.change(gm, token, { name, hidden: true });

test("hidden works, enemy works and traps are not displayed to a player, and the test to notice a trap is secret", async () => {
  const [table, gm, alice] = await tableFor({ edit: set.withSkills }, "gm", "alice");
  const work = await set.site(gm, "Secret site", set.TRENCH, { i: 9, j: 8 }, { hidden: true });
  await send(gm, "contribute", { work, token: idFor("Gunner"), skill: "athletics", check: set.d100(20) });
  await send(gm, "callForTests", { work, tokens: [idFor("Sergeant")] });
  await set.site(gm, "Secret enemy site", set.FOXHOLE, { i: 1, j: 6 }, { side: "npc" });
  await set.finished(gm, "Secret nest", set.FOXHOLE, { i: 7, j: 17 }, { side: "npc", hidden: true });
  await set.finished(gm, "Secret sangar", set.FOXHOLE, { i: 9, j: 17 }, { side: "npc" });
  const hut = await set.finished(gm, "Secret hut", set.TRAPPED_HOUSE, { i: 4, j: 6 }, { side: "npc" });
  for (const i of [4, 5]) await send(gm, "placeHazard", { work: hut, kind: "trap", at: await gm.centre({ i, j: 4 }) });
  await send(gm, "takeHit", {
    token: idFor("Raider 4"),
    hit: { kind: "ranged", damage: 12, penetration: 0, location: "body" },
  });
  expect(await secretsShownTo(gm)).not.toEqual([]);

  expect(await alice.page.locator(".dig-in-pin").count()).toBe(0);
  expect(await markOn(alice, "Raider 3")).toBeNull();
  await alice.target("Raider 3");
  await alice.hover("Raider 4");
  for (const name of ["Raider 3", "Raider 4"]) expect(await markOn(alice, name)).toContain("Cover");
  expect(await secretsShownTo(alice)).toEqual([]);

  // She walks through a trap and is not stopped. She sees it go off, but not the roll, nor the trap beside it.
  await set.put(gm, "Sergeant", { i: 5, j: 2 });
  await gm.rolls(97);
  await alice.moveToken("Sergeant", { i: 5, j: 6 });
  await expect.poll(() => textOf(cardsOf(alice, "note"))).toContain("Sergeant sets off a grenade trap");
  expect(await alice.token("Sergeant")).toMatchObject({ x: 600, y: 500 });
  expect(await textOf(alice.page.locator("#chat"))).not.toMatch(/97|Awareness/);
  expect(await alice.page.locator(".dig-in-pin:not(.dig-in-spent), #dig-in-rolls").count()).toBe(0);
  expect(await alice.page.locator(".dig-in-spent").count()).toBe(1);

  await fromSheet(alice, "Sergeant");
  await alice.openHud("Sergeant");
  await openTool(alice, "works");
  await openTool(alice, "builder");
  expect(await secretsShownTo(alice)).toEqual([]);
  const attempt = { token: idFor("Sergeant"), skill: "athletics", check: set.d100(20) };
  for (const id of [work, idFor("nothing")]) {
    expect(await set.refusalOf(alice, "contribute", { work: id, ...attempt })).toBe("no-work");
  }
  const art = table.scene().tiles.filter(({ flags }) => flags["dig-in"].part.work === work);
  expect(new Set(art.map(({ hidden }) => hidden))).toEqual(new Set([true]));
});

test("a hidden token is in no card, list or count, and works that are hidden later leave the player's screen", async () => {
  const [, gm, alice] = await tableFor({ edit: set.withSkills }, "gm", "alice");
  await set.finished(gm, "Line", set.TRENCH, { i: 10, j: 2 });
  const work = await set.site(gm, "Secret pit", set.TRENCH, { i: 7, j: 5 });
  const open = await set.site(gm, "Open pit", set.TRENCH, { i: 5, j: 5 });
  await set.change(gm, "Guardsman 1", { name: "Secret agent" });
  const token = idFor("Guardsman 1");
  await send(gm, "contribute", { work: open, token, skill: "athletics", check: set.d100(20) });
  await send(gm, "takeHit", { token, hit: { kind: "ranged", damage: 20, penetration: 0, location: "body" } });
  await set.change(gm, "Guardsman 2", { name: "Secret helper" });
  await send(gm, "callForTests", { work: open, tokens: [idFor("Guardsman 2")] });
  for (const name of ["Line", "Open pit", "Secret pit"]) {
    await set.openWork(alice, name);
    await alice.evaluate(() =>
      document.querySelectorAll(".application").forEach(({ style }) => (style.left = "600px")),
    );
  }
  await openTool(alice, "works");
  await expect.poll(() => textOf(windowOf(alice, "works"))).toContain("5 of 5 places");
  expect(await secretsShownTo(alice)).not.toEqual([]);

  await hide(gm, "Guardsman 1", "Secret agent");
  await hide(gm, "Guardsman 2", "Secret helper");
  await send(gm, "editWork", { work, switches: { hidden: true } });
  await expect.poll(() => secretsShownTo(alice)).toEqual([]);
  expect(await textOf(windowOf(alice, "works"))).toContain("3 of 5 places");
  expect(await alice.page.locator(`.dig-in-frame[data-token="${token}"]`).count()).toBe(0);
});

test("hidden objectives and hidden NPCs are named in no scoreboard, contest, card or refusal", async () => {
  const [, gm, alice] = await tableFor({ edit: set.withSkills }, "gm", "alice");
  const mast = await set.objective(gm, "Mast", { i: 7, j: 8 });
  const cache = await set.objective(gm, "Secret cache", { i: 2, j: 3 });
  const spare = await set.objective(gm, "Secret spare", { i: 9, j: 16 });
  for (const id of [cache, spare]) await set.change(gm, id, { hidden: true });
  await hide(gm, "Raider 1", "Secret sniper");
  await set.startSitrep(gm);
  await set.encounter(gm, "Sergeant");
  await gm.combat("Begin Combat");
  await send(gm, "interact", { token: idFor("Raider 4"), objective: spare });
  await set.put(gm, "Raider 1", { i: 7, j: 9 });
  await send(gm, "interact", { token: idFor("Raider 1"), objective: mast });
  await gm.combat("Next Round");
  expect(await markOn(alice, "Mast")).toBe("Lost");
  expect(await secretsShownTo(gm)).not.toEqual([]);

  // The hidden objective is beside her, and the visible one is far off.
  await hudAction(alice, "Sergeant", "Interact with Mast");
  await expect.poll(() => alice.notifications("warn")).toHaveLength(1);
  for (const objective of [cache, idFor("nothing")]) {
    expect(await set.refusalOf(alice, "interact", { token: idFor("Sergeant"), objective })).toBe("no-objective");
  }
  expect(await windowOf(alice, "scoreboard").locator(".dig-in-objective").count()).toBe(1);
  expect(await secretsShownTo(alice)).toEqual([]);

  // The hidden NPC contests her objective.
  await send(gm, "recordEvent", { event: { type: "set-control", objective: mast, held: true } });
  await set.put(gm, "Sergeant", { i: 7, j: 7 });
  await send(gm, "interact", { token: idFor("Raider 1"), objective: mast, overrule: true });
  await windowOf(alice, "rolls").waitFor();
  expect(await secretsShownTo(alice)).toEqual([]);

  // Deleting them gives nothing away, and nor does the closing card.
  const gone = [cache, idFor("Raider 1")];
  await set.onScene(gm, async (scene, ids) => void (await scene.deleteEmbeddedDocuments("Token", ids)), gone);
  await send(gm, "recordEvent", { event: { type: "retreat" } });
  await cardsOf(alice, "closing").waitFor();
  await alice.reload();
  expect(await secretsShownTo(alice)).toEqual([]);
});
