import { expect, test } from "vitest";
import { press, textOf, windowOf } from "../steps/interface.js";
import { tableFor } from "./table-for.js";

test("the rules reference quotes this world's settings", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await press(await alice.tab("settings"), "Open the rules");
  await expect.poll(() => textOf(windowOf(alice, "reference"))).toContain("Sandbags +4 cover.");
  expect(await textOf(windowOf(alice, "reference"))).toContain(
    "Athletics −10, Lore (Tactica) +10, Lore (War), or Technomat",
  );
  await gm.evaluate(() => game.settings.set("dig-in", "sandbagCover", 6).then(() => null));
  await expect.poll(() => textOf(windowOf(alice, "reference"))).toContain("Sandbags +6 cover.");
});
