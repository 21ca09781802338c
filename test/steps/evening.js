// A whole evening by clicks alone, for a GM and two players: plan, build, fight off two waves, and set up the next
// fight.
import { expect } from "vitest";
import { read } from "./api.js";
import {
  answer,
  cardsOf,
  expectNoWarnings,
  goTo,
  hudAction,
  markOn,
  openTool,
  openWindows,
  press,
  shows,
  shut,
  type,
  windowOf,
} from "./interface.js";
import { onBoard, openPlanning, planningOf, showOtherStores } from "./preparation.js";
import { screenOf, secretsShownTo } from "./secrets.js";
import { boardOf, rollFor, scoreOf } from "./sitrep.js";
import { chooseBlueprint } from "./works.js";

/** `dice` give Alice's PC and Bob's 2 DoS each. `contest` is the die that wins one, then the die that loses it. */
const CASTS = {
  "dark-heresy": {
    pcs: ["Sergeant", "Gunner"],
    enemy: "Raider",
    dice: [35, 45],
    contest: [1, 99],
    cover: ["Cover 8", "Cover 7"],
    hit: ["Take a hit", "Shot"],
  },
  lancer: {
    pcs: ["Anvil", "Kestrel"],
    enemy: "Assault",
    dice: [10, 12],
    contest: [20, 1],
    cover: ["Hard cover", "Hard cover"],
    hit: ["Wear the cover down", "Ranged"],
  },
  dnd5e: {
    pcs: ["Brakka", "Ilsa"],
    enemy: "Goblin",
    dice: [12, 17],
    contest: [20, 1],
    cover: ["Half cover", "Half cover"],
    hit: ["Wear the cover down", "Ranged"],
  },
};

export const SYSTEMS = Object.keys(CASTS);

export const FOXHOLE_AT = { i: 7, j: 13 };
const SECOND_WAVE = ["Secret 3", "Secret 4"];

/** The options of the table at which the evening is played. */
export const eveningIn = (system) => ({
  system,
  players: 2,
  edit({ scenes: [farm] }) {
    for (const [at, token] of farm.tokens.slice(-2).entries()) token.name = SECOND_WAVE[at];
  },
});

const seen = (client) => expect.poll(() => openWindows(client));

async function pressTwice(within, name) {
  await within.getByRole("button", { name }).dblclick();
}

async function plan({ gm, alice, bob, cast, pause }) {
  const board = await openPlanning(gm);
  await type(board.getByLabel("Hours each", { exact: true }), "4");
  await showOtherStores(board);
  await type(board.getByLabel("Sandbags"), "5");
  await goTo(gm, "Works", "New works");
  const builder = windowOf(gm, "builder");
  await builder.locator("summary", { hasText: "More blueprints" }).click();
  await builder.getByRole("radio", { name: "Sandbag wall" }).check();
  await gm.dropOnMap(builder.locator("[draggable=true]"), { i: 9, j: 13 });

  await pause(gm, "builder");
  await press(cardsOf(alice, "preparation"), "Open the plan");
  await goTo(alice, "Works", "New works");
  await chooseBlueprint(alice, "Foxhole");
  await alice.dropOnMap(windowOf(alice, "builder").locator("[draggable=true]"), FOXHOLE_AT);
  await pause(alice, "proposal");
  await goTo(alice, "Plan");
  await pressTwice(cardsOf(gm, "preparation"), "Accept");

  await onBoard(alice, `Assign ${cast.pcs[0]} to Foxhole 1`);
  await press(cardsOf(bob, "preparation"), "Open the plan");
  await onBoard(bob, "Suggest who works where");
  await pause(bob, "suggestion");
  await onBoard(bob, "Use the suggested shifts");
  await shows(planningOf(alice)).toMatch(/Sandbags: 2 free of 5.*0 h free.*0 h free/);
}

async function build({ table, gm, alice, bob, cast, pause }) {
  const [first, second] = cast.dice;
  await alice.rolls(first, first);
  await pressTwice(planningOf(alice), "Roll my 2 shifts");
  await table.settle();
  // His first shift fills the pool, so his second is not spent.
  await bob.rolls(second);
  await onBoard(bob, "Roll my 2 shifts");
  await press(cardsOf(bob, "preparation"), "Finish: Sandbag wall 1");
  await shows(cardsOf(gm, "preparation")).toContain(
    `Hours left: ${cast.pcs[0]} (0) and ${cast.pcs[1]} (2). Sandbags: 2 free of 2`,
  );
  await pause(alice, "built");
}

async function setUp({ table, gm, cast, pause }) {
  await goTo(gm, "Plan");
  await pause(gm, "built");
  await press(planningOf(gm), "Set up the sitrep");
  const setup = windowOf(gm, "setup");
  await setup.getByRole("radio", { name: "Long" }).check();
  await pause(gm, "setup");
  await press(setup, "Lay it out");
  await table.settle();
  await goTo(gm, "Enemy");
  for (const wave of [[`${cast.enemy} 1`, `${cast.enemy} 2`], SECOND_WAVE]) {
    await gm.select(...wave);
    await press(windowOf(gm, "waves"), "New wave");
    // Longer than a double click.
    await table.wait(400);
  }
  await pause(gm, "waves");
  await goTo(gm, "Sitrep");
  await shows(setup).toContain("The wave of round 3 may come too late, because the PCs can win before it.");
}

async function beginFight({ table, gm, alice, bob, cast, pause }) {
  await pressTwice(windowOf(gm, "setup"), "Begin the fight");
  await pause(gm, "attack");
  expect(await answer(gm, "Begin the fight")).toContain("Foxhole 1 is paid for, and will be finished.");
  expect(table.world.settings["core.time"]).toBe(4 * 3600);
  await scoreOf(alice).toBe("0 of 6");
  for (const client of [gm, bob]) await seen(client).toEqual(["scoreboard"]);
  expect(await bob.notifications("info")).toEqual(["The time for building is over."]);
  await alice.moveToken(cast.pcs[0], FOXHOLE_AT);
  expect(await markOn(bob, cast.pcs[0])).toContain(cast.cover[0]);
  await hudAction(alice, cast.pcs[0], "Dig In");
  await pause(alice, "in-cover");
  await shut(alice, "character");
}

/** A space next to an objective, wherever that was laid out. */
async function beside(gm, name, columns, rows = 0) {
  const { centre } = await gm.token(name);
  return { x: centre.x + 100 * columns, y: centre.y + 100 * rows };
}

async function fight({ table, gm, alice, bob, cast, pause }) {
  const raider = `${cast.enemy} 1`;
  await gm.combat("Next Round");
  await scoreOf(bob).toBe("3 of 6");
  for (const player of [alice, bob]) expect(await screenOf(player)).not.toMatch(new RegExp(`wave|${raider}`, "i"));
  await pause(gm, "wave-due");
  await pressTwice(boardOf(gm), "Bring on round 2's wave");
  await gm.moveToken(raider, await beside(gm, "Crate", 1));
  await hudAction(gm, raider, "Interact with Crate");
  expect(await markOn(alice, "Crate")).toBe("Lost");

  await hudAction(gm, cast.pcs[0], cast.hit[0]);
  await type(windowOf(gm, "hit").getByLabel("Damage"), "12");
  await press(windowOf(gm, "hit"), cast.hit[1]);
  await shows(cardsOf(alice, "note")).toContain("The cover there is worn down by 1.");
  expect(await markOn(alice, cast.pcs[0])).toContain(cast.cover[1]);
  await pause(gm, "hit");

  await gm.reload();
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("5 of 6");
  for (const player of [alice, bob]) expect(await secretsShownTo(player)).toEqual([]);
  await press(boardOf(gm), "Bring on round 3's wave");
  await bob.moveToken(cast.pcs[1], await beside(gm, "Crate", 1, -1));
  await hudAction(bob, cast.pcs[1], "Interact with Crate");
  await pause(bob, "contest");
  await openTool(gm, "sitrep");
  await pause(gm, "contest");
  await shut(gm, "running");
  await rollFor(bob, cast.pcs[1], cast.contest[0]);
  await rollFor(gm, raider, cast.contest[1]);
  expect(table.world.combats[0].combatants).toHaveLength(2 + 5 + 4);
  await gm.combat("Next Round");
}

async function debrief({ table, gm, alice, cast, pause }) {
  await scoreOf(alice).toBe("8 of 6");
  await shows(cardsOf(alice, "closing")).toMatch(
    new RegExp(`Total victory.*Round 2: ${cast.enemy} 1 took Crate. Round 3: ${cast.pcs[1]} retook Crate`),
  );
  await gm.tab("chat");
  await press(cardsOf(gm, "closing"), "Keep as a journal entry");
  await pause(gm, "debrief");
  expect(table.world.journal.map(({ name }) => name)).toEqual([expect.stringContaining("Fortify")]);
}

async function prepareAgain({ table, gm, alice, cast, pause }) {
  await pressTwice(boardOf(gm), "Prepare for the next fight");
  await answer(gm, "Keep them");
  await seen(gm).toEqual(["board"]);
  await seen(alice).toEqual([]);
  await shows(planningOf(gm)).toContain("Worn: Foxhole 1.");
  await pause(gm, "again");
  await onBoard(gm, "Repair all");
  expect(await markOn(alice, cast.pcs[0])).toContain(cast.cover[0]);
  await shows(planningOf(gm)).not.toContain("Worn");
  await shows(cardsOf(alice, "preparation").last()).toContain(
    `Hours left: ${cast.pcs[0]} (4) and ${cast.pcs[1]} (4). Sandbags: 2 free`,
  );
  await onBoard(gm, "Begin the fight");
  await answer(gm, "Begin the fight");
  await scoreOf(alice).toBe("0 of 6");
  await table.settle();
  expect(await read(gm, "sitrepOf")).toMatchObject({ round: 1, combat: table.world.combats[1]._id });
}

/** `look(client, moment)` is called at the moments that are worth a picture. */
export async function playEvening(system, [table, gm, alice, bob], look) {
  const pause = async (client, moment) => {
    await table.settle();
    for (const user of [gm, alice, bob]) expect((await openWindows(user)).length, moment).toBeLessThanOrEqual(3);
    await look?.(client, moment);
  };
  const evening = { table, gm, alice, bob, cast: CASTS[system], pause };
  for (const part of [plan, build, setUp, beginFight, fight, debrief, prepareAgain]) await part(evening);
  await expectNoWarnings(gm, alice, bob);
}
