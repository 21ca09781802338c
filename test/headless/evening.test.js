import { test } from "vitest";
import { eveningIn, playEvening, SYSTEMS } from "../steps/evening.js";
import { tableFor } from "./table-for.js";

test.each(SYSTEMS)("a GM and two players play a whole evening in %s", async (system) => {
  await playEvening(system, await tableFor(eveningIn(system), "gm", "alice", "bob"));
});
