import { expect, test } from "vitest";
import { read } from "../steps/api.js";
import { markOn, press, windowOf } from "../steps/interface.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

test.each([
  { generation: 13, system: "lancer" },
  { generation: 14, system: "generic" },
])("one click makes a sample scene that is ready to play, in $system on v$generation", async (setup) => {
  const [table, gm] = await tableFor(setup, "gm");
  await press(await gm.tab("settings"), "Make a sample scene");
  await windowOf(gm, "setup").waitFor();
  expect(await markOn(gm, "Trooper 1")).toContain("Forward trench");
  await press(windowOf(gm, "setup"), "Start");
  await windowOf(gm, "scoreboard").waitFor();
  await gm.addToCombat("Trooper 1", "Raider 1");
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
  expect(await read(gm, "sitrepOf")).toMatchObject({ score: 3, threshold: 8 });
  expect(table.scene().regions).toHaveLength(1);
  const told = table.world.messages.map(({ whisper }) => whisper.includes(idFor("gm")));
  expect(new Set(told)).toEqual(new Set([true]));
});
