import { expect, test } from "vitest";
import { eveningIn, FOXHOLE_AT, playEvening } from "../steps/evening.js";
import { tableFor } from "./table-for.js";

const windowOver = async (client, place) =>
  client.evaluate(
    (point) => {
      const { x, y } = globalThis.practiceTable.map.toScreen(point);
      return document.elementFromPoint(x, y).closest(".dig-in-window")?.dataset.panel;
    },
    await client.centre(place),
  );

/**
 * Runs in the page. Measures the share of the map that no Dig In window covers. Foundry's own controls and sidebar are
 * wider than the practice table's, so the map is taken to be as narrow as it is there.
 */
function measureVisibleShare() {
  const boxes = [...document.querySelectorAll(".dig-in-window")].map((frame) => frame.getBoundingClientRect());
  const isCovered = (x, y) => boxes.some((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
  let [all, visible] = [0, 0];
  for (let x = 50; x < innerWidth - 350; x += 4)
    for (let y = 0; y < innerHeight; y += 4) [all, visible] = [all + 1, visible + !isCovered(x, y)];
  return visible / all;
}

test("through a whole evening, half of the map stays visible and no window of the fight hides the foxhole", async () => {
  const system = "dark-heresy";
  await playEvening(system, await tableFor(eveningIn(system), "gm", "alice", "bob"), async (client, moment) => {
    await client.screenshot(`evening-${moment}`);
    expect.soft(await client.evaluate(measureVisibleShare), moment).toBeGreaterThanOrEqual(0.5);
    if (["wave-due", "hit"].includes(moment)) expect(await windowOver(client, FOXHOLE_AT)).toBeUndefined();
  });
});
