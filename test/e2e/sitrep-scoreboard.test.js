import { expect, test } from "vitest";
import { idFor } from "./harness.js";
import { cardsOf, hudAction, markOn, press, send, tableFor, textOf, type, windowOf } from "./parts.js";
import { answer, begin, boardOf, makeCombat, put, scoreOf, shows, toolsOf, undo } from "./sitrep.js";

async function deleteToken(gm, name) {
  await gm.evaluate(async (wanted) => void (await canvas.scene.tokens.getName(wanted).delete()), name);
  await gm.table.settle();
}

async function adjust(gm, points) {
  await press(await toolsOf(gm), "Adjust the score");
  await type(windowOf(gm, "ask").getByRole("textbox"), points);
  await answer(gm, "OK");
}

test("a player can read, pan from, move, fold, shut and reopen the scoreboard, and sees nothing hidden on it", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm);
  const board = boardOf(alice);
  await shows(board).toContain(
    "0 of 12 Partial victory at 4, total victory at 12. Gate Held Well Held Barn Held This round would score 3 points. A retreat now: Defeat. The farm.",
  );
  expect(await board.locator("details, [data-do=toggle]").count()).toBe(0);
  expect(await alice.axe(board)).toEqual([]);
  await press(board, "Barn");
  await expect.poll(() => alice.evaluate(() => [canvas.stage.pivot.x, canvas.stage.pivot.y])).toEqual([1350, 850]);

  const { x, y } = await board.boundingBox();
  await alice.page.mouse.move(x + 100, y + 15);
  await alice.page.mouse.down();
  await alice.page.mouse.move(x - 100, y + 115, { steps: 3 });
  await alice.page.mouse.up();
  await press(board, "Show or hide the details");
  await gm.combat("Next Round");
  await shows(board.locator(".window-content")).toBe("3 of 12");
  expect(await board.boundingBox()).toMatchObject({ x: x - 200, y: y + 100 });

  await alice.closeWindow(board);
  await put(gm, { Barn: { hidden: true }, "Raider 1": { i: 3, j: 8, hidden: true } });
  await hudAction(gm, "Raider 1", "Interact with Well");
  await send(gm, "recordEvent", { event: { type: "retreat" } });
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat/);
  expect(await board.count()).toBe(0);
  await press(await alice.tab("combat"), "Fortify: Defeat, 3 of 12");
  await shows(board).toContain("Gate Held Well Lost");
  expect(`${await textOf(board)} ${await alice.page.locator("#chat").innerHTML()}`).not.toMatch(/Barn|Raider/);
});

test("the GM sets the rate, adjusts the score and corrects the PCs, seeing first what would follow", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm, { mode: "holdout", duration: "medium" });
  const tools = await toolsOf(gm);
  await type(tools.getByLabel("Rate"), "5");
  await tools.getByRole("alert").waitFor();
  await type(tools.getByLabel("Rate"), "0");
  await gm.combat("Next Round");
  await shows((await alice.tab("combat")).locator(".dig-in-tracker")).toBe(
    "Holdout: 0 of 8, and it ends if this round scores nothing",
  );
  await adjust(gm, "−3");
  await adjust(gm, "+5");
  await shows(boardOf(alice)).toContain(
    "5 of 8 The last round scored nothing. If this one does too, the Holdout ends: Partial victory.",
  );
  await gm.screenshot("sitrep-tools");
  expect(await gm.axe(boardOf(gm))).toEqual([]);

  await type(tools.getByLabel("PCs"), "2");
  expect(await answer(gm, "Cancel")).toBe("The score would be 5 of 4: Total victory.");
  await expect.poll(() => tools.getByLabel("PCs").inputValue()).toBe("4");
  await adjust(gm, "3");
  await shows(boardOf(alice).getByRole("status")).toBe("Total victory");
  await type(tools.getByLabel("PCs"), "5");
  expect(await answer(gm, "Correct the PC count")).toBe("The score would be 8 of 10, and play would go on.");
  await gm.combat("Next Round");
  await alice.tab("chat");
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 8 of 10 Two rounds in a row/);
  await alice.screenshot("sitrep-closing");
});

test("an objective that is deleted stops scoring from that round, unless the GM undoes it", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm, { duration: "medium" });
  await press(boardOf(gm), "Take Well out of play");
  await expect.poll(() => markOn(alice, "Well")).toBe("Removed");
  await deleteToken(gm, "Barn");
  await gm.combat("Next Round");
  await shows(boardOf(alice)).toContain("Gate Held Well Removed Barn Removed");
  await scoreOf(alice).toBe("1 of 8");

  await undo(gm, "Well was removed");
  await undo(gm, "Barn was removed");
  await gm.reload();
  await shows(boardOf(gm)).toContain("3 of 8 Barn is destroyed or off the map, but still counts.");

  // Tidying the map after a victory does not change the rounds that won it.
  await gm.combat("Next Round");
  await gm.combat("Next Round");
  await deleteToken(gm, "Gate");
  await gm.combat("Previous Round");
  await gm.reload();
  await scoreOf(alice).toBe("6 of 8");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("9 of 8");
});

test("a Holdout whose objective is destroyed runs dry, and a long log stays within the screen", async () => {
  const [table, alice] = await tableFor({}, "alice");
  const gm = await table.join("gm", { theme: "light" });
  await send(gm, "briefSitrep", { changes: { mode: "holdout" } });
  await send(gm, "markObjectives", { tokens: [idFor("Guardsman 5")] });
  await send(gm, "startSitrep", { pcs: 4, combat: await makeCombat(gm, ["Sergeant"], { round: 1 }) });
  await gm.combat("Next Round");
  await hudAction(gm, "Guardsman 5", "Toggle Defeated");
  await shows(boardOf(alice)).toContain("Guardsman 5 Removed This round would score 0 points.");
  await gm.evaluate(async () => {
    const event = { type: "set-rate", rate: 4 };
    for (let count = 0; count < 25; count++)
      await game.modules.get("dig-in").api.send(canvas.scene, "recordEvent", { event });
  });
  await gm.combat("Next Round");
  await gm.combat("Next Round");
  await shows(boardOf(alice)).toContain("4 of 8 Partial victory Two rounds in a row scored nothing.");
  await toolsOf(gm);
  await gm.tab("chat");
  await gm.screenshot("sitrep-long-log");
  const { y, height } = await boardOf(gm).boundingBox();
  expect(y + height).toBeLessThanOrEqual(768);
  expect(await undo(gm, "was removed")).toContain("Total victory");
});
