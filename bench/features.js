// Measures the planning board, cover behind walls, and zones.
import { openTable } from "../test/browser/harness.js";
import { doneDuring } from "../test/browser/watch.js";
import { countModuleWrites, joinUnseen, move, ROUTES, timePress, timeProtection, teleport } from "./measure.js";
import { BASE, BY_WALL, BY_ZONE, OPEN, squadOf } from "./scene.js";
import { crowdedAt, inTurn, movesAt, only, ROUNDS, seatAt, USERS, using } from "./turns.js";

const SQUAD = 12;
const WALLS = 25;

async function openFullBoard(table) {
  const gm = await joinUnseen(table, "gm");
  await gm.evaluate(async (works) => {
    const { api } = game.modules.get("dig-in");
    await api.send(canvas.scene, "setPreparation", { hours: 72 });
    for (let at = 0; at < works; at++) {
      const plan = { blueprint: at % 2 ? "foxhole" : "trench", addons: { concealment: true } };
      const spot = { x: 50, y: 50 + 100 * at, elevation: 0 };
      await api.send(canvas.scene, "placeWork", { name: `Work ${at}`, plan, spot });
    }
    api.open("board");
  }, SQUAD);
  await table.settle();
  return gm;
}

const timeSuggestion = async (gm) => ({
  suggest: await timePress(gm, "suggest"),
  discard: await timePress(gm, "suggest"),
});

export const planningBoard = (report, builds) =>
  using(
    builds.map(({ dist }) => openTable.bind(null, { edit: squadOf(SQUAD), dist })),
    async (tables) => {
      report.heading(`The planning board, with ${SQUAD} builders and ${SQUAD} works`);
      const gms = await Promise.all(tables.map(openFullBoard));
      const onEmptyBoard = await inTurn(ROUNDS.commands, gms, timeSuggestion);
      for (const gm of gms) for (const action of ["suggest", "acceptSuggestion"]) await timePress(gm, action);
      const onFullBoard = await inTurn(ROUNDS.commands, gms, timeSuggestion);
      report.time("The odds of a full board, with its drawing", only("discard", onFullBoard), { most: 50 });
      report.time("Suggest on an empty board, with its drawing", only("suggest", onEmptyBoard), { most: 500 });
    },
  );

export const coverAmongWalls = (report, builds) =>
  using(crowdedAt(builds, { ...BASE, walls: WALLS }), async (tables) => {
    report.heading(`Cover against an attacker, among ${BASE.works} works of which ${WALLS} are walls`);
    const gms = await Promise.all(tables.map((table) => joinUnseen(table, "gm")));
    const times = await inTurn(ROUNDS.batches, gms, timeProtection);
    for (const shot of Object.keys(times[0][0])) report.time(`protectionOf, ${shot}`, only(shot, times), { most: 0.1 });
    const player = await joinUnseen(tables[0], "alice");
    await teleport(player, BY_WALL[0]);
    const done = await doneDuring(gms[0], () => move(player, BY_WALL[1]));
    report.line("Writes for a move along a wall", [countModuleWrites(done)], "", { most: 0 });
  });

export const fourZones = (report, builds) =>
  using(crowdedAt(builds, BASE, { ...BASE, zones: true }), async (tables) => {
    report.heading("Control's four zones, against Fortify on the same scene");
    const parties = await seatAt(tables);
    const routes = { "within a zone": ROUTES.open, "between a zone and works": ROUTES.trench };
    for (const [kind, route] of Object.entries(routes)) {
      const times = await movesAt(parties, route);
      for (const [user, name] of Object.entries(USERS))
        report.growth(`Move ${kind}, ${name}`, only(user, times), "ms", 1.5);
    }
    // This move changes a label and the scoreboard, as a move into works changes a badge, so it has that move's goal.
    const withZones = parties.filter((_, at) => at % 2 === 1);
    const crossings = await movesAt(withZones, [BY_ZONE, OPEN[0]]);
    for (const [user, name] of Object.entries(USERS))
      report.time(`Move into or out of a zone, ${name}`, only(user, crossings), { most: 1 });
    const [{ gm, player }] = withZones;
    const done = await doneDuring(gm, () => move(player, BY_ZONE));
    report.line("Writes for a move out of a zone", [countModuleWrites(done)], "", { most: 0 });
  });
