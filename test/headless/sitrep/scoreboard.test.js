import { expect, test } from "vitest";
import { answer, cardsOf, markOn, press, shows, type, windowOf } from "../../steps/interface.js";
import { begin, boardOf, scoreOf, toolsOf, undo } from "../../steps/sitrep.js";
import { tableFor } from "../table-for.js";

async function deleteToken(gm, name) {
  await gm.evaluate(async (wanted) => void (await canvas.scene.tokens.getName(wanted).delete()), name);
  await gm.table.settle();
}

async function adjust(gm, points) {
  await press(await toolsOf(gm), "Adjust the score");
  await type(windowOf(gm, "ask").getByRole("textbox"), points);
  await answer(gm, "OK");
}

test("the GM sets the rate, adjusts the score and corrects the PCs, seeing first what would follow", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm, { mode: "holdout", duration: "medium" });
  const tools = await toolsOf(gm);
  await type(tools.getByLabel("Points a round"), "5");
  await tools.getByRole("alert").waitFor();
  await type(tools.getByLabel("Points a round"), "0");
  await gm.combat("Next Round");
  await shows((await alice.tab("combat")).locator(".dig-in-tracker")).toBe(
    "Holdout (Valkyrion): 0 of 8, and it ends if this round scores nothing",
  );
  await adjust(gm, "−3");
  await adjust(gm, "+5");
  await shows(boardOf(alice)).toContain(
    "5 of 8 The last round scored nothing. If this one does too, the Holdout ends: Partial victory.",
  );

  await type(tools.getByLabel("Number of PCs"), "2");
  expect(await answer(gm, "Cancel")).toBe("The sitrep would end: Total victory. Score: 5 of 4.");
  await expect.poll(() => tools.getByLabel("Number of PCs").inputValue()).toBe("4");
  await adjust(gm, "3");
  await shows(boardOf(alice).getByRole("status")).toBe("Total victory");
  await type(tools.getByLabel("Number of PCs"), "5");
  expect(await answer(gm, "Correct the PC count")).toBe("Play would go on. Score: 8 of 10.");
  await gm.combat("Next Round");
  await alice.tab("chat");
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 8 of 10 Two rounds in a row/);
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
