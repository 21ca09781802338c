import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { makeCombat, put } from "../steps/documents.js";
import { cardsOf, hudAction, press, shows, textOf } from "../steps/interface.js";
import { begin, boardOf, toolsOf, undo } from "../steps/sitrep.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

test("a player can read, pan from, move, fold, shut and reopen the scoreboard, and sees nothing hidden on it", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm);
  const board = boardOf(alice);
  await shows(board).toContain(
    "0 of 12 Total victory at 12 points. A retreat with 4 is a partial victory. Gate Held Well Held Barn Held This round would score 3 points. If the PCs retreated now: Defeat. The farm.",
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
  expect(`${await textOf(board)} ${await cardsOf(alice, "closing").innerHTML()}`).not.toMatch(/Barn/);
  expect(`${await textOf(board)} ${await alice.page.locator("#chat").innerHTML()}`).not.toMatch(/Raider/);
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
  const tools = await toolsOf(gm);
  expect(await tools.locator(".dig-in-event").count()).toBe(10);
  await press(tools, "Show 16 earlier events");
  await gm.tab("chat");
  await gm.screenshot("sitrep-long-log");
  const { y, height } = await tools.boundingBox();
  expect(y + height).toBeLessThanOrEqual(768);
  expect(await undo(gm, "was removed")).toContain("Total victory");
});
