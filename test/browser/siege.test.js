import { expect, test } from "vitest";
import { onScene, slowDown } from "../steps/api.js";
import { stand } from "../steps/documents.js";
import { cardsOf, hudAction, hudLabels, press, shows, startTyping, windowOf } from "../steps/interface.js";
import { PALISADE } from "../steps/siege.js";
import { placeWork, workOf } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { inspect, visit } from "./inspect.js";
import { tableFor } from "./table-for.js";

test("a player batters an enemy wall with real keys, walks through the gap, and the GM undoes it", async () => {
  const [table, gm, alice] = await tableFor({ grid: "hex-rows" }, "gm", "alice");
  await placeWork(gm, PALISADE, { i: 6, j: 4 }, { side: "npc" });
  await stand(gm, { Sergeant: { i: 5, j: 6 } });
  const rowOfSergeant = async () => Math.round((await gm.token("Sergeant")).centre.y);
  const start = await rowOfSergeant();
  await alice.moveToken("Sergeant", { i: 6, j: 6 }, { ignoreWalls: false });
  expect(await rowOfSergeant()).toBe(start);

  await hudAction(alice, "Sergeant", "Climb");
  await visit(alice, "attempt");
  await slowDown(alice, 150);
  await hudAction(alice, "Sergeant", "Attack a");
  const page = windowOf(alice, "strike");
  await startTyping(page.getByLabel("Damage, as"), "12");
  await alice.page.keyboard.press("Enter");
  await shows(page.getByRole("status")).toBe("Last blow: 12 damage. One section is damaged.");
  await inspect(alice, "strike");
  await alice.page.waitForTimeout(400);
  await page.getByRole("button", { name: "Deal the damage" }).dblclick();
  await shows(page.getByRole("status")).toBe("Last blow: 12 damage. One section falls.");
  await table.settle();
  const { sections } = await workOf(gm);
  expect(sections.map(({ hp }) => hp).sort()).toEqual([0, 20, 20, 20, 20]);

  await alice.reload();
  await alice.moveToken(
    "Sergeant",
    sections.find(({ hp }) => hp === 0),
    { ignoreWalls: false },
  );
  expect(await rowOfSergeant()).toBeGreaterThan(start);
  expect(await gm.axe(cardsOf(gm, "action").last())).toEqual([]);
  await press(cardsOf(gm, "action").last(), "Undo");
  await table.settle();
  expect(await hudLabels(alice, "Sergeant")).toContain("Step off the wall");
});

test("Ctrl+Z takes a token down from a watchtower, and then out of it", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeWork(gm, { blueprint: "watchtower" }, { i: 6, j: 6 });
  const readPlace = () =>
    onScene(gm, ({ tokens }, id) => [tokens.get(id).x, tokens.get(id).elevation], idFor("Sergeant"));
  await gm.moveToken("Sergeant", { i: 6, j: 6 });
  const places = [await readPlace()];
  for (let presses = 0; presses < 2; presses++) places.push((await gm.undo()) ?? (await readPlace()));
  expect(places).toEqual([
    [600, 8],
    [600, 0],
    [200, 0],
  ]);
});
