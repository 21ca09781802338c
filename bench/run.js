// npm run bench: measures the built module in a browser, prints a table, and fails if a goal is missed.
// The method is in docs/dev/figures.md.
import { readdirSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { openTable } from "../test/browser/harness.js";
import { doneDuring, doneInDrag, fetchedOnJoining, gzipped, START_UP_LIMIT } from "../test/browser/watch.js";
import { moduleFolder } from "../test/table/server.js";
import {
  joinUnseen,
  timePress,
  timeProtection,
  joinTimed,
  measureLoad,
  move,
  openCrowded,
  ROUTES,
  timeCommands,
  timeMoves,
} from "./measure.js";
import { BASE, BY_WALL, BY_ZONE, OPEN, TRENCH, squadOf } from "./scene.js";

const ROUNDS = { warmUp: 20, moves: 40, commands: 9, loads: 3 };
const IDLE_MS = 3000;
const SQUAD = 12;
const WALLS = 25;
const USERS = { gm: "GM", player: "player" };
const MOVES = { open: "in the open", trench: "into or out of works" };

let missed = 0;

/** Prints one line. A figure without a goal is only reported. */
function report(label, value, unit, goal, from = "") {
  const met = goal === undefined || value <= goal;
  if (!met) missed++;
  const figure = `${Number.isInteger(value) ? value : value.toFixed(value < 0.1 ? 3 : 2)} ${unit}`;
  const verdict = goal === undefined ? "" : `${met ? "ok" : "MISSED"}, at most ${goal}`;
  console.log(`  ${label.padEnd(58)}${figure.padEnd(11)}${verdict.padEnd(20)}${from}`.trimEnd());
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Measures each subject in turn, again and again, so that noise on the machine falls on all alike. */
async function interleaved(rounds, subjects, measure) {
  const results = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, subject] of subjects.entries()) results[at].push(await measure(subject));
  }
  return results.map((result) => result.flat());
}

function reportGrowth(label, [before, after], pick, unit, goal) {
  const [small, large] = [before, after].map((values) => median(values.map(pick)));
  report(label, large / small, "×", goal, `${small.toFixed(2)} to ${large.toFixed(2)} ${unit}`);
}

async function using(opening, use) {
  const table = await opening;
  try {
    await use(table);
    if (table.errors.length > 0) throw new Error(table.errors.join("\n"));
  } finally {
    await table.close();
  }
}

const seat = async (table) => ({ gm: await joinTimed(table, "gm"), player: await joinTimed(table, "alice") });

async function movesAt(parties, route) {
  await interleaved(ROUNDS.warmUp, parties, (party) => timeMoves(party, route));
  return interleaved(ROUNDS.moves, parties, (party) => timeMoves(party, route));
}

async function crowdedScene(table) {
  console.log(`\n${BASE.tokens} tokens, ${BASE.works} works and three logs of ${BASE.log} entries`);
  const party = await seat(table);
  for (const [kind, route] of Object.entries(ROUTES)) {
    const [times] = await movesAt([party], route);
    for (const [user, name] of Object.entries(USERS)) {
      report(`Move ${MOVES[kind]}, ${name}`, median(times.map((time) => time[user])), "ms", 1);
    }
  }
  for (const [kind, route] of Object.entries(ROUTES)) {
    const goal = kind === "open" ? 0 : undefined;
    const each = [];
    for (const [at, client] of [party.gm, party.player].entries()) {
      each.push(await doneDuring(client, () => move(party.player, route[at])));
    }
    // The token's own write is not the module's.
    report(`Writes for a move ${MOVES[kind]}`, Math.max(...each.map(({ writes }) => writes - 1)), "", goal);
    report(`Window renders for a move ${MOVES[kind]}`, Math.max(...each.map(({ renders }) => renders)), "", goal);
  }
  for (const [user, name] of Object.entries(USERS)) {
    const client = party[user];
    await client.page.addStyleTag({ content: "#board #map { display: block }" });
    await client.evaluate(() => globalThis.practiceTable.map.pan({ x: 600, y: 400, scale: 0.5 }));
    const drag = await doneInDrag(client, "Sergeant", TRENCH, { i: 1, j: 1 });
    report(`Writes, renders and calls of rules in a drag, ${name}`, drag.writes + drag.renders + drag.rules, "", 0);
    const idle = await doneDuring(client, () => sleep(IDLE_MS));
    report(`Calls of any of its functions while idle, ${name}`, idle.calls, "", 0);
  }
}

async function tenfold(what, tables) {
  console.log(`\nTen times the ${what}`);
  const goal = what === "tokens" ? undefined : 10;
  const loads = await interleaved(ROUNDS.loads, tables, measureLoad);
  reportGrowth("Loading the scene, GM", loads, ({ time }) => time, "ms", goal);
  reportGrowth("Memory, GM", loads, ({ memory }) => memory, "MB", goal);
  const parties = [await seat(tables[0]), await seat(tables[1])];
  for (const [kind, route] of Object.entries(ROUTES)) {
    const times = await movesAt(parties, route);
    for (const [user, name] of Object.entries(USERS)) {
      reportGrowth(`Move ${MOVES[kind]}, ${name}`, times, (time) => time[user], "ms", goal ?? 2);
    }
  }
  const commands = await interleaved(ROUNDS.commands, parties, ({ gm }) => timeCommands(gm));
  reportGrowth("A test and a sitrep event, GM", commands, Number, "ms", goal);
}

async function planningBoard(table) {
  console.log(`\nThe planning board, with ${SQUAD} builders and ${SQUAD} works`);
  const gm = await joinUnseen(table, "gm");
  await gm.evaluate(async (works) => {
    const { api } = game.modules.get("dig-in");
    await api.send(canvas.scene, "setPreparation", { hours: 72 });
    for (let at = 0; at < works; at++) {
      const plan = { blueprint: at % 2 ? "foxhole" : "trench", addons: { concealment: true } };
      await api.send(canvas.scene, "placeWork", {
        name: `Work ${at}`,
        plan,
        spot: { x: 50, y: 50 + 100 * at, elevation: 0 },
      });
    }
    api.open("board");
  }, SQUAD);
  await table.settle();
  const rounds = async (...presses) => interleaved(ROUNDS.commands, presses, (name) => timePress(gm, name));
  const [suggesting] = await rounds("Suggest", "Discard the suggestion");
  for (const name of ["Suggest", "Accept the suggestion"]) await timePress(gm, name);
  const [, redrawing] = await rounds("Suggest", "Discard the suggestion");
  report("The odds of a full board, with its drawing", median(redrawing), "ms", 50);
  report("Suggest on an empty board, with its drawing", median(suggesting), "ms", 500);
}

async function coverAmongWalls(table) {
  console.log(`\nCover against an attacker, among ${BASE.works} works of which ${WALLS} are walls`);
  const gm = await joinUnseen(table, "gm");
  for (const [what, times] of Object.entries(await timeProtection(gm)))
    report(`protectionOf, ${what}`, median(times), "ms", 0.1);
  const player = await joinUnseen(table, "alice");
  await move(player, BY_WALL[0]);
  const { writes } = await doneDuring(gm, () => move(player, BY_WALL[1]));
  report("Writes for a move along a wall", writes - 1, "", 0);
}

async function fourZones(tables) {
  console.log("\nControl's four zones, against Fortify on the same scene");
  const parties = [await seat(tables[0]), await seat(tables[1])];
  const routes = {
    "within a zone": ROUTES.open,
    "between a zone and works": ROUTES.trench,
  };
  for (const [kind, route] of Object.entries(routes)) {
    const times = await movesAt(parties, route);
    for (const [user, name] of Object.entries(USERS))
      reportGrowth(`Move ${kind}, ${name}`, times, (time) => time[user], "ms", 1.5);
  }
  // This move changes a label and the scoreboard, as one into works changes a badge, so it has that move's goal.
  const crossings = await movesAt(parties, [BY_ZONE, OPEN[0]]);
  for (const [user, name] of Object.entries(USERS)) {
    const [without, withZones] = crossings.map((times) => median(times.map((time) => time[user])));
    report(`Move into or out of a zone, ${name}`, withZones, "ms", 1, `${without.toFixed(2)} ms with no zone there`);
  }
  const { gm, player } = parties[1];
  const { writes } = await doneDuring(gm, () => move(player, BY_ZONE));
  report("Writes for a move out of a zone", writes - 1, "", 0);
}

async function sizes() {
  const kB = async (table, login) => gzipped(await fetchedOnJoining(table, login)) / 1000;
  const joining = { ...BASE, log: 10, tokens: 20, works: 5 };
  console.log("\nJS and CSS fetched, gzipped");
  await using(openCrowded(joining), async (table) => {
    report("Joining a running sitrep, GM", await kB(table, "gm"), "kB", START_UP_LIMIT / 1000);
    report("Joining a running sitrep, player", await kB(table, "alice"), "kB", START_UP_LIMIT / 1000);
  });
  const all = readdirSync(moduleFolder(), { recursive: true }).filter((path) => /\.(js|css)$/.test(path));
  report("All of it", gzipped(all) / 1000, "kB");
}

const scaling = (what) => () =>
  using(openCrowded(BASE), (small) =>
    using(openCrowded({ ...BASE, [what]: 10 * BASE[what] }), (large) => tenfold(what, [small, large])),
  );

const PARTS = {
  moves: () => using(openCrowded(BASE), crowdedScene),
  tokens: scaling("tokens"),
  works: scaling("works"),
  log: scaling("log"),
  board: () => using(openTable({ edit: squadOf(SQUAD) }), planningBoard),
  cover: () => using(openCrowded({ ...BASE, walls: WALLS }), coverAmongWalls),
  zones: () =>
    using(openCrowded(BASE), (plain) =>
      using(openCrowded({ ...BASE, zones: true }), (zoned) => fourZones([plain, zoned])),
    ),
  size: sizes,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((part) => Object.hasOwn(PARTS, part)))
  throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
for (const part of chosen) await PARTS[part]();
console.log(missed > 0 ? `\nGoals missed: ${missed}.` : "\nEvery goal is met.");
process.exitCode = missed > 0 ? 1 : 0;
