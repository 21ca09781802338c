import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { markOn } from "../steps/interface.js";
import { begin } from "../steps/sitrep.js";
import { FOXHOLE, placeFinished } from "../steps/works.js";
import { tableFor } from "./table-for.js";

const panTo = (client, view) => client.evaluate((to) => canvas.animatePan(to), view);

test("a badge is drawn once it is on screen and large enough to read, and follows its token until then", async () => {
  const edit = ({ scenes: [farm] }) => Object.assign(farm, { width: 12_000, height: 9000 });
  const [, gm] = await tableFor({ edit }, "gm");
  await placeFinished(gm, "Near", FOXHOLE, { i: 2, j: 4 });
  await placeFinished(gm, "Far", FOXHOLE, { i: 80, j: 110 });
  await gm.moveToken("Sergeant", { i: 2, j: 4 });
  await gm.moveToken("Gunner", { i: 80, j: 110 });
  await gm.reload();
  const hasBadges = async () => [!!(await markOn(gm, "Sergeant")), !!(await markOn(gm, "Gunner"))];
  expect(await hasBadges()).toEqual([false, false]);
  await panTo(gm, { x: 500, y: 300, scale: 1 });
  expect(await hasBadges()).toEqual([true, false]);
  await panTo(gm, { x: 11_000, y: 8000, scale: 1 });
  expect(await hasBadges()).toEqual([true, true]);

  await gm.reload();
  await gm.target("Sergeant");
  expect(await hasBadges()).toEqual([true, false]);
  await gm.moveToken("Sergeant", { i: 2, j: 6 });
  expect(await hasBadges()).toEqual([false, false]);
});

test("after a load, an old card is drawn for its reader as it scrolls into view", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await begin(gm, { mode: "fortify" });
  for (let cards = 0; cards < 12; cards++)
    await send(gm, "recordEvent", { event: { type: "adjust", points: cards % 2 ? -1 : 1 } });
  const content = '<div class="dig-in-card" style="height: 150px">stored text</div>';
  for (const message of table.world.messages) message.content = content;
  await gm.reload();
  const messages = gm.page.locator("#chat .chat-message");
  await expect.poll(() => messages.last().innerText()).not.toContain("stored text");
  expect(await messages.first().innerText()).toContain("stored text");
  await messages.first().scrollIntoViewIfNeeded();
  await expect.poll(() => messages.first().innerText()).toContain("Fortify");
});
