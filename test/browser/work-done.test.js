import { expect, test } from "vitest";
import { put, withSkills } from "../steps/documents.js";
import { fromSheet, markOn, openTool, windowOf } from "../steps/interface.js";
import { placeObjective, startSitrep } from "../steps/sitrep.js";
import { FOXHOLE, placeFinished, placeSite, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";
import { codePath, doneDuring, doneInDrag, waitUntilChecked } from "./watch.js";

test("for the GM and a player, a drag and a move that changes no occupancy write and render nothing", async () => {
  const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  await placeFinished(gm, "Line", TRENCH, { i: 4, j: 2 });
  await placeSite(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
  await placeObjective(gm, "Mast", { i: 9, j: 12 });
  await startSitrep(gm);
  for (const client of [gm, alice]) {
    await put(gm, { Sergeant: { i: 2, j: 2 } });
    await fromSheet(client, "Sergeant");
    await openTool(client, "works");
    await windowOf(client, "works").waitFor();
    const moved = (place) => doneDuring(client, () => put(client, { Sergeant: place }));
    await waitUntilChecked(client);
    expect(await doneDuring(client, () => table.settle())).toEqual({ writes: 0, renders: 0, calls: 0, rules: 0 });

    // Over a site, through the trench, and across the Gunner who is in it.
    const drag = await doneInDrag(client, "Sergeant", { i: 2, j: 4 }, { i: 4, j: 4 }, { i: 4, j: 2 });
    expect(drag).toMatchObject({ writes: 0, renders: 0, rules: 0 });
    expect(drag.calls).toBeGreaterThan(0);

    // The one write of a move is the token's own.
    expect(await moved({ i: 3, j: 3 })).toMatchObject({ writes: 1, renders: 0 });
    const entered = await moved({ i: 4, j: 4 });
    expect(entered.writes).toBe(2);
    expect(Math.min(entered.renders, entered.rules)).toBeGreaterThan(0);
    expect(await markOn(client, "Sergeant")).toContain("Cover 12");
    expect(await moved({ i: 4, j: 5 })).toMatchObject({ writes: 1, renders: 0 });
  }
});

test("on a scene without works or a sitrep, a move runs no rules", async () => {
  const [, gm] = await tableFor({}, "gm");
  const done = await doneDuring(gm, () => gm.moveToken("Sergeant", { i: 3, j: 11 }));
  expect(done).toMatchObject({ writes: 1, renders: 0, rules: 0 });
});

test("no window or command has to fetch more code", async () => {
  const [, gm] = await tableFor({}, "gm");
  const fetched = [];
  gm.page.on("request", (request) => fetched.push(codePath(request.url())));
  await placeSite(gm, "Pit", FOXHOLE, { i: 2, j: 4 });
  for (const name of ["builder", "library"]) {
    await gm.evaluate((window) => game.modules.get("dig-in").api.open(window), name);
    await windowOf(gm, name).waitFor();
  }
  expect(fetched.filter(Boolean)).toEqual([]);
});
