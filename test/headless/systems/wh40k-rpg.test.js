import { expect, test } from "vitest";
import { contribute, d100, read, send } from "../../steps/api.js";
import { put } from "../../steps/documents.js";
import { openTool, textOf, windowOf } from "../../steps/interface.js";
import { begin } from "../../steps/sitrep.js";
import { placeSite, placeWork, plan, testsOf, wireOn } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const HOLE = { i: 5, j: 5 };

function mixedLines(world) {
  world.actors.find(({ name }) => name === "Gunner").type = "rt-character";
}

test("each test is counted as the roller's game line counts, unless a setting says one way for all", async () => {
  const [, gm] = await tableFor({ system: "wh40k-rpg", edit: mixedLines }, "gm");
  const work = await placeSite(gm, "Pit", { blueprint: "foxhole" }, HOLE);
  const test = await contribute(gm, work, "Gunner", d100(90, 42));
  await send(gm, "amendTest", { work, test, check: d100(39, 42) });
  await contribute(gm, work, "Sergeant", { ...d100(39, 42), counting: "rogue-trader" });
  await gm.evaluate(() => game.settings.set("dig-in", "counting", "dark-heresy"));
  await contribute(gm, work, "Gunner", d100(39, 42));
  expect((await testsOf(gm)).map(({ dos }) => dos)).toEqual([1, 2, 2]);
});

test("a contest and the forecast count by game line too", async () => {
  const [, gm] = await tableFor({ system: "wh40k-rpg", edit: mixedLines }, "gm");
  await gm.select("Gunner");
  await openTool(gm, "builder");
  await windowOf(gm, "builder").getByRole("radio", { name: "Foxhole" }).check();
  // Against 52, two DoS by margin take 42 or less, and by tens digits 49 or less.
  expect((await textOf(windowOf(gm, "builder"))).match(/[\d.]+%/g)).toEqual(["42%"]);

  const { objectives } = await begin(gm);
  await put(gm, { Gunner: { i: 7, j: 4 }, "Raider 1": { i: 7, j: 6 } });
  const request = await send(gm, "interact", { token: idFor("Raider 1"), objective: objectives.Gate });
  await send(gm, "answerRequest", { request, token: idFor("Raider 1"), check: d100(41, 42) });
  await send(gm, "answerRequest", { request, token: idFor("Gunner"), check: d100(39, 42) });
  expect((await read(gm, "sitrepOf")).held).not.toContain(objectives.Gate);
});

test("wire slows every movement on foot, the system's own included", async () => {
  const [table, gm] = await tableFor({ system: "wh40k-rpg" }, "gm");
  const work = await placeWork(gm, plan("trench", { wire: { opening: 1 } }), HOLE);
  await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre({ i: 5, j: 4 }) });
  const { difficulties } = wireOn(table)[0].behaviors[0].system;
  expect(difficulties).toEqual({ walk: 2, crawl: 2, climb: 2, half: 2, full: 2, charge: 2, run: 2 });
});
