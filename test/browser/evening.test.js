import { expect, test } from "vitest";
import { eveningIn, FOXHOLE_AT, playEvening } from "../steps/evening.js";
import { measureVisibleShare } from "./inspect.js";
import { tableFor } from "./table-for.js";

const windowOver = async (client, place) =>
  client.evaluate(
    (point) => {
      const { x, y } = globalThis.practiceTable.map.toScreen(point);
      return document.elementFromPoint(x, y).closest(".dig-in-window")?.dataset.panel;
    },
    await client.centre(place),
  );

test("through a whole evening, half of the map stays visible and no window of the fight hides the foxhole", async () => {
  const system = "dark-heresy";
  await playEvening(system, await tableFor(eveningIn(system), "gm", "alice", "bob"), async (client, moment) => {
    await client.screenshot(`evening-${moment}`);
    expect.soft(await client.evaluate(measureVisibleShare), moment).toBeGreaterThanOrEqual(0.5);
    if (["wave-due", "hit"].includes(moment)) expect(await windowOver(client, FOXHOLE_AT)).toBeUndefined();
  });
});
