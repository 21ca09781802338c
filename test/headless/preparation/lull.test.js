import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { openBareTable, spotOf } from "../../steps/bare.js";
import { withSkills } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  mainWindowOf,
  openTool,
  press,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { checkOf, onBoard } from "../../steps/preparation.js";
import { PALISADE, refusedWith } from "../../steps/siege.js";
import { FOXHOLE, placeSite, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const SERGEANT = idFor("Sergeant");

/** A last stand is in its second round, after a preparation of 12 hours, and the palisade has lost a section. */
async function fight() {
  const steps = await openBareTable({ logins: ["alice"] });
  await steps.order("setPreparation", { hours: 12, stores: { timber: 3 } });
  const wall = await steps.placeWork(PALISADE, 6, 5);
  const hole = await steps.placeWork(FOXHOLE, 8, 5, { finished: false });
  await steps.order("beginAttack", {});
  const combat = await steps.start("last-stand", ["Sergeant", "Raider 1"]);
  await steps.run(combat.nextRound());
  await steps.order("strikeWork", { work: wall, at: spotOf(6, 7), damage: 99 });
  await steps.stand("Sergeant", 7, 7);
  return {
    ...steps,
    dig: { work: hole, token: SERGEANT, skill: "athletics", check: checkOf(1) },
    mend: (dos) => ({ work: wall, at: spotOf(6, 7), token: SERGEANT, check: checkOf(dos) }),
    readPreparation: () => steps.gm.api.preparationOf(steps.gm.scene),
  };
}

test("a lull gives hours to dig, and leaves the sitrep and the stores as they are", async () => {
  const steps = await fight();
  const { order, sitrep, dig, readPreparation, gm } = steps;
  const before = sitrep();
  await order("beginLull", { hours: 3 });
  await order("contribute", dig);
  expect(await refusedWith(steps, gm, "contribute", dig)).toBe("out-of-hours");
  await order("beginAttack", {});
  expect([sitrep(), readPreparation().stores.timber.left]).toEqual([before, 3]);
  expect(await refusedWith(steps, gm, "contribute", { ...dig, token: idFor("Gunner") })).toBe("attack-begun");
});

test("each lull has hours of its own, and the next preparation has the usual ones", async () => {
  const { order, dig, readPreparation } = await fight();
  for (const hours of [2, 4]) {
    await order("beginLull", { hours });
    await order("contribute", dig);
    expect(readPreparation()).toMatchObject({ hours, lull: true, builders: [{ spent: 2 }, {}, {}, {}] });
    await order("beginAttack", {});
  }
  await order("setPreparation", {});
  expect(readPreparation()).toMatchObject({ hours: 12, lull: false });
});

test("mending takes an hour for each test in a lull, none for a re-roll, and none in the fight", async () => {
  const steps = await fight();
  const { order, mend, readPreparation } = steps;
  await order("mendSection", mend(0));
  await order("beginLull", { hours: 2 });
  await order("amendRoll", { roll: await order("mendSection", mend(0)), check: checkOf(1) });
  const action = await order("mendSection", mend(1));
  expect([readPreparation().builders[0].spent, readPreparation().stores.timber.left]).toEqual([2, 1]);
  expect(await refusedWith(steps, steps.others[0], "mendSection", mend(1))).toBe("out-of-hours");
  await order("undoAction", { action });
  expect(readPreparation().builders[0].spent).toBe(1);
});

test("a lull needs a running sitrep, a deadline, and a squad that is not building", async () => {
  const steps = await openBareTable();
  const codes = [];
  const tryLull = async () => codes.push(await refusedWith(steps, steps.gm, "beginLull", { hours: 2 }));
  await tryLull();
  await steps.start("last-stand");
  await tryLull();
  await steps.order("setPreparation", { hours: 8 });
  await tryLull();
  expect(codes).toEqual(["lull-needs-sitrep", "lull-needs-deadline", "still-building"]);
});

async function beginLastStand(hours) {
  const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  await send(gm, "briefSitrep", { changes: { mode: "last-stand" } });
  if (hours) await send(gm, "setPreparation", { hours });
  await placeSite(gm, "Hole", FOXHOLE, { i: 8, j: 4 });
  await openTool(gm, "sitrep");
  await press(mainWindowOf(gm), "Begin the fight");
  if (hours) await answer(gm, "Begin the fight");
  await table.wait(400);
  return { table, gm, alice, scoreboard: windowOf(gm, "scoreboard") };
}

test("a squad with no deadline is offered no lull", async () => {
  const { scoreboard } = await beginLastStand();
  await shows(scoreboard).toContain("Events and corrections");
  expect(await textOf(scoreboard)).not.toContain("lull");
});

test("the GM calls a lull from the scoreboard, a player digs in it, and ending it moves the clock", async () => {
  const { table, gm, alice, scoreboard } = await beginLastStand(10);
  await press(scoreboard, "Call a lull…");
  await type(windowOf(gm, "ask").getByLabel("Hours each"), "3");
  await answer(gm, "Begin the lull");
  await shows(cardsOf(alice, "preparation").last()).toContain("There is a lull in the fight. 3 hours left");
  await press(windowOf(alice, "scoreboard"), "Open the plan");
  await onBoard(alice, "Assign Sergeant to Hole");
  await alice.rolls(35);
  await onBoard(alice, "Roll my 1 shift");

  await table.wait(400);
  await press(scoreboard, "End the lull");
  await answer(gm, "Settle for less and fight on");
  expect([(await workOf(gm, "Hole")).condition, table.world.settings["core.time"] / 3600]).toEqual(["finished", 13]);
  expect([(await read(gm, "sitrepOf")).round, table.world.combats.length]).toEqual([1, 1]);
  expect(await alice.notifications("info")).toEqual(
    expect.arrayContaining(["There is a lull in the fight, so the squad can mend and dig.", "The lull is over."]),
  );
});
