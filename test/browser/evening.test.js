import { expect, test } from "vitest";
import { eveningIn, FOXHOLE_AT, playEvening } from "../steps/evening.js";
import { tableFor } from "./table-for.js";

const windowOver = async (client, place) =>
  client.evaluate(
    (point) => {
      const { x, y } = globalThis.practiceTable.map.toScreen(point);
      return document.elementFromPoint(x, y).closest(".dig-in-window")?.id;
    },
    await client.centre(place),
  );

test("a GM and two players play a whole evening, and no window of the fight hides their foxhole", async () => {
  const system = "dark-heresy";
  await playEvening(system, await tableFor(eveningIn(system), "gm", "alice", "bob"), async (client, moment) => {
    await client.screenshot(`evening-${moment}`);
    if (["wave-due", "hit"].includes(moment)) expect(await windowOver(client, FOXHOLE_AT)).toBeUndefined();
  });
});
