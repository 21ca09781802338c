// A blueprint is one value: nothing else has to know of it.
import { expect, test } from "vitest";
import { d100, refusalOf, send, spotAt } from "../../steps/api.js";
import { stand, totals } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  figuresIn,
  fromSheet,
  hudAction,
  markOn,
  press,
  roll,
  sumIn,
  textOf,
  windowOf,
} from "../../steps/interface.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { artOn, openWork, placeFinished, placeSite, tilesAt, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 5 };
const PLAN = { blueprint: SANGAR, addons: { "firing-step": true } };

test("a made-up blueprint is built, drawn and sheltered in", async () => {
  const [table, gm, alice] = await tableFor({ edit: totals({ Sergeant: { technomat: 40 } }) }, "gm", "alice");
  await placeSite(gm, "Alpha", PLAN, AT);
  const card = cardsOf(alice, "work");
  expect(await textOf(card)).toContain("Sangar with Firing step 5 hours a shift. Materials: none. 0 of 5 DoS");
  expect(artOn(table)).toEqual(["foxhole-site"]);

  const character = await fromSheet(alice, "Sergeant");
  expect(await sumIn(character)).toBe("Technomat 40 This test +10 Target 50");
  await alice.rolls(2);
  await roll(character);
  await press(card, "Finish");
  expect(tilesAt(table, "foxhole-finished")).toEqual(["550,650", "650,650"]);

  await stand(gm, { Sergeant: AT, Gunner: { i: 6, j: 6 } });
  await hudAction(alice, "Sergeant", "Duck");
  await stand(gm, { Medic: AT });
  await table.restart();
  expect([await markOn(alice, "Sergeant"), await markOn(alice, "Gunner"), await markOn(alice, "Medic")]).toEqual([
    "Cover 18, concealment −20. Alpha, ducked",
    "Cover 14. Alpha, standing",
    "No cover: these works are full",
  ]);
});

test("it is upgraded at its own prices, whatever a player sends", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeFinished(gm, "Alpha", PLAN, AT);
  await press(await openWork(alice), "Upgrade");
  await windowOf(alice, "plan").getByLabel("Concealment").check();
  expect(await figuresIn(windowOf(alice, "plan"))).toBe("1 5 2 14 −10");
  await press(windowOf(alice, "plan"), "Plan this upgrade");
  await press(windowOf(alice, "work"), "Give up the upgrade");
  await answer(alice, "Give up the upgrade");

  const cheap = { ...SANGAR, cover: 99, addons: { "firing-step": 0, concealment: 0, ablative: 0 } };
  const replan = (addon) => ({ work, plan: { blueprint: cheap, addons: { ...PLAN.addons, [addon]: true } } });
  expect(await refusalOf(alice, "replan", replan("ablative"))).toBe("rules.no-such-addon");
  await send(alice, "replan", replan("concealment"));
  expect(await workOf(gm)).toMatchObject({ plan: { blueprint: SANGAR }, progress: { dos: 1 } });
});

test("it keeps its own tests and shifts, and one that is unsound is refused", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeSite(gm, "Alpha", PLAN, AT);
  const testOf = (skill) => refusalOf(gm, "contribute", { work, token: idFor("Gunner"), skill, check: d100(99) });
  expect([await testOf("athletics"), await testOf("technomat"), await testOf("technomat")]).toEqual([
    "rules.test-not-allowed",
    null,
    "already-tested",
  ]);
  const unsound = { name: "Beta", spot: await spotAt(gm, AT), plan: { blueprint: { ...SANGAR, capacity: 0 } } };
  expect(await refusalOf(gm, "placeWork", unsound)).toBe("bad-argument");
});
