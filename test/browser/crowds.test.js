import { expect, test } from "vitest";
import { slowDown } from "../steps/api.js";
import { lastVolleyCard } from "../steps/crowds.js";
import { stand } from "../steps/documents.js";
import { cardsOf, choose, openTool, press, roll, shows, windowOf } from "../steps/interface.js";
import { boardOf, fight, placeZone } from "../steps/sitrep.js";
import { placeWork, plan } from "../steps/works.js";
import { inspect } from "./inspect.js";
import { tableFor } from "./table-for.js";

test("a wave is dragged together, comes on and fires, and a player dodges, on a slow link and a hex grid", async () => {
  const [table, gm, alice] = await tableFor({ system: "dark-heresy", grid: "hex-rows" }, "gm", "alice");
  await placeWork(gm, plan("foxhole", { concealment: true }), { i: 8, j: 9 }, { name: "Pit" });
  await stand(gm, { Sergeant: { i: 8, j: 9 } });
  await placeZone(gm, "ingress", { i: 8, j: 14 }, 3, "Gully");
  await fight(gm, { mode: "last-stand" });
  await slowDown(gm, 80);

  await openTool(gm, "enemy");
  const waves = windowOf(gm, "waves");
  await (await gm.tab("actors")).getByRole("button", { name: "Raider" }).dragTo(waves.locator(".dig-in-drop-area"));
  await expect.poll(() => gm.evaluate(() => document.activeElement.ariaLabel)).toBe("How many of Raider");
  await gm.page.keyboard.type("3\n");
  await table.settle();
  await inspect(gm, "waves", { name: "wave-of-actors" });
  await gm.tab("chat");
  await waves.getByRole("button", { name: "Bring it on" }).dblclick();
  await shows(boardOf(gm)).toContain("3 of 3 standing");

  await gm.page.waitForTimeout(400);
  await press(boardOf(gm), /^Volley$/);
  const volley = windowOf(gm, "volley");
  await choose(volley.getByLabel("They attack"), "Those in cover at Pit");
  await gm.rolls(10, 9, 15, 9, 50);
  await volley.getByRole("button", { name: "Roll 3 attacks" }).dblclick();
  await shows(lastVolleyCard(alice)).toContain("2 of 3 attacks hit");
  await inspect(gm, "volley");
  expect(await gm.axe(lastVolleyCard(gm))).toEqual([]);

  await alice.reload();
  await press(lastVolleyCard(alice), "Dodge");
  await inspect(alice, "dodge");
  await alice.rolls(5);
  await roll(windowOf(alice, "dodge"));
  await shows(lastVolleyCard(gm)).toContain("Dodged one.");
  expect([await cardsOf(gm, "blast").count(), table.scene().tokens.length]).toEqual([1, 16]);
});
