// The main job is that a squad digs in, takes cover and holds the objectives, all by clicks.
import { expect } from "vitest";
import { cardsOf, fromSheet, hudAction, markOn, openTool, press, textOf, type, windowOf } from "./interface.js";

export async function playMainJob([table, gm, alice, bob]) {
  const shot = (client, name) => client.screenshot?.(`main-${name}`);

  // The GM prices a foxhole for two and drags it onto the map.
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  const figures = () => textOf(builder.locator("[data-figure] dd"));
  await expect.poll(figures).toBe("10 8 5 12 –");
  await builder.getByLabel("Sandbags").check();
  await expect.poll(figures).toBe("12 8 5 16 –");
  expect(await textOf(builder.locator("[data-figure=materials]"))).toBe("Materials: 2 sandbags.");
  await shot(gm, "1-builder");
  await builder.getByRole("radio", { name: "Foxhole" }).check();
  await builder.getByLabel("Extra capacity").check();
  await builder.getByLabel("Concealment").check();
  await expect.poll(figures).toBe("5 2 2 8 −10");
  await gm.dropOnMap(builder.locator("[draggable=true]"), { i: 5, j: 5 });
  await gm.closeWindow(builder);
  const art = () =>
    table
      .scene()
      .tiles.map(({ texture }) => texture.src.match(/[\w-]+(?=\.svg)/)[0])
      .sort();
  await expect.poll(art).toEqual(["foxhole-site", "foxhole-site"]);

  // Each player types their total once, on their own sheet's window, and rolls.
  const card = cardsOf(alice, "work");
  for (const [player, name, total, die] of [
    [alice, "Sergeant", "42", 21],
    [bob, "Gunner", " 35 ", 80],
  ]) {
    const window = await fromSheet(player, name);
    await type(window.getByLabel("Skill total"), total);
    await expect.poll(() => textOf(window.locator(".dig-in-sum"))).toBe(`Athletics ${+total} Target ${+total}`);
    await player.rolls(die);
    await window.getByRole("button", { name: "Roll", exact: true }).click();
    await window.getByRole("status").waitFor();
    await shot(player, `2-${name}`);
    await player.closeWindow(window);
  }
  await expect.poll(() => textOf(card)).toContain("3 of 5 DoS Sergeant 21 against 42 3 Gunner 80 against 35 0");
  await bob.rolls(20);
  await press(cardsOf(bob, "work"), "Roll");
  await expect.poll(() => textOf(card)).toContain("5 of 5 DoS");
  expect(table.world.messages).toHaveLength(1);

  // A site protects nobody; finished works protect as many as they hold.
  await alice.moveToken("Sergeant", { i: 5, j: 5 });
  expect(await markOn(alice, "Sergeant")).toBeNull();
  await press(card, "Finish");
  const covered = "Cover 8, concealment −10. Foxhole 1, standing";
  await expect.poll(() => markOn(bob, "Sergeant")).toBe(covered);
  await expect.poll(art).toEqual(["camouflage", "camouflage", "foxhole-finished", "foxhole-finished"]);
  await bob.moveToken("Gunner", { i: 5, j: 6 });
  await gm.moveToken("Medic", { i: 5, j: 5 });
  expect(await markOn(alice, "Medic")).toBe("No cover: these works are full");
  await bob.moveToken("Gunner", { i: 7, j: 6 });
  expect(await markOn(alice, "Gunner")).toBeNull();
  expect(await markOn(alice, "Medic")).toBe(covered);

  // The GM drags three objectives, confirms the PCs and starts.
  await openTool(gm, "sitrep");
  const form = windowOf(gm, "setup");
  const places = { Terminal: { i: 4, j: 7 }, Crate: { i: 8, j: 7 }, Relay: { i: 7, j: 13 } };
  for (const [name, place] of Object.entries(places)) {
    await gm.dropOnMap(form.locator("[draggable=true]", { hasText: name }), place);
  }
  await form.getByRole("radio", { name: "Long" }).check();
  await type(form.getByLabel("Stakes"), "Hold the farm until dawn.");
  expect(await form.getByLabel("Number of PCs").inputValue()).toBe("4");
  await expect.poll(() => textOf(form)).toContain("Total victory takes 12 points, at the end of round 4");
  await shot(gm, "3-setup");
  await press(form, "Begin the fight");
  const board = windowOf(alice, "scoreboard");
  const score = (client) => textOf(windowOf(client, "scoreboard").getByRole("progressbar"));
  await expect.poll(() => score(alice)).toBe("0 of 12");
  await gm.combat("Next Round");
  await expect.poll(() => score(alice)).toBe("3 of 12");

  // A raider takes one from its HUD; a PC takes it back from his sheet.
  await gm.moveToken("Raider 1", { i: 7, j: 14 });
  await hudAction(gm, "Raider 1", "Interact with Relay");
  expect(await markOn(bob, "Relay")).toBe("Lost");
  expect(await markOn(bob, "Crate")).toBe("Held");
  await gm.combat("Next Round");
  await expect.poll(() => score(bob)).toBe("5 of 12");
  await shot(alice, "4-lost");
  await shot(gm, "4-lost-gm");
  await gm.moveToken("Raider 1", { i: 7, j: 17 });
  await bob.moveToken("Gunner", { i: 7, j: 12 });
  const gunner = await fromSheet(bob, "Gunner");
  await press(gunner, "Interact with Relay");
  await expect.poll(() => markOn(alice, "Relay")).toBe("Held");

  // Nothing is lost to a reload of every client, nor to a restart of the table.
  const intact = async () => {
    for (const client of [gm, alice, bob]) {
      await expect.poll(() => score(client)).toBe("5 of 12");
      expect(await markOn(client, "Sergeant")).toBe(covered);
      expect(await markOn(client, "Relay")).toBe("Held");
    }
  };
  const stored = () => structuredClone([table.scene().regions, table.scene().tiles, table.world.messages]);
  await expect.poll(() => cardsOf(alice, "interact").count()).toBe(2);
  await table.settle();
  const before = stored();
  for (const client of [gm, alice, bob]) await client.reload();
  await intact();
  await table.restart();
  await intact();
  expect(stored()).toEqual(before);

  for (let round = 3; round <= 5; round++) await gm.combat("Next Round");
  await expect.poll(() => textOf(board.getByRole("status"))).toBe("Total victory");
  expect(await score(alice)).toBe("14 of 12");
  await expect.poll(() => cardsOf(bob, "round").count()).toBe(5);
  expect(await textOf(cardsOf(bob, "closing"))).toContain(
    "Round 2: Raider 1 took Relay. Round 3: Gunner retook Relay.",
  );
  await shot(bob, "5-victory");
  for (const client of [gm, alice, bob]) expect(await client.notifications("warn")).toEqual([]);
}
