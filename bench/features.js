// The parts that only this build is measured in, as the first release has no board, walls or zones.
import { openTable } from "../test/browser/harness.js";
import { doneDuring } from "../test/browser/watch.js";
import { THIS_BUILD } from "./builds.js";
import { joinUnseen, move, ROUTES, timePress, timeProtection } from "./measure.js";
import { median } from "./report.js";
import { BASE, BY_WALL, BY_ZONE, OPEN, squadOf } from "./scene.js";
import { crowdedAt, inTurn, movesAt, only, ROUNDS, seatAt, USERS, using } from "./turns.js";

const SQUAD = 12;
const WALLS = 25;

export const planningBoard = (report) =>
  using([() => openTable({ edit: squadOf(SQUAD) })], async ([table]) => {
    report.heading(`The planning board, with ${SQUAD} builders and ${SQUAD} works`);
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
    const rounds = (...presses) => inTurn(ROUNDS.commands, presses, (name) => timePress(gm, name));
    const [suggesting] = await rounds("Suggest", "Discard the suggestion");
    for (const name of ["Suggest", "Accept the suggestion"]) await timePress(gm, name);
    const [, redrawing] = await rounds("Suggest", "Discard the suggestion");
    report.line("The odds of a full board, with its drawing", [median(redrawing)], "ms", { most: 50 });
    report.line("Suggest on an empty board, with its drawing", [median(suggesting)], "ms", { most: 500 });
  });

export const coverAmongWalls = (report) =>
  using(crowdedAt([THIS_BUILD], { ...BASE, walls: WALLS }), async ([table]) => {
    report.heading(`Cover against an attacker, among ${BASE.works} works of which ${WALLS} are walls`);
    const gm = await joinUnseen(table, "gm");
    for (const [what, times] of Object.entries(await timeProtection(gm)))
      report.line(`protectionOf, ${what}`, [median(times)], "ms", { most: 0.1 });
    const player = await joinUnseen(table, "alice");
    await move(player, BY_WALL[0]);
    const { writes } = await doneDuring(gm, () => move(player, BY_WALL[1]));
    report.line("Writes for a move along a wall", [writes - 1], "", { most: 0 });
  });

export const fourZones = (report) =>
  using(crowdedAt([THIS_BUILD], BASE, { ...BASE, zones: true }), async (tables) => {
    report.heading("Control's four zones, against Fortify on the same scene");
    const parties = await seatAt(tables);
    const routes = { "within a zone": ROUTES.open, "between a zone and works": ROUTES.trench };
    for (const [kind, route] of Object.entries(routes)) {
      const times = await movesAt(parties, route);
      for (const [user, name] of Object.entries(USERS))
        report.growth(`Move ${kind}, ${name}`, only(user, times), "ms", 1.5);
    }
    // This move changes a label and the scoreboard, as one into works changes a badge, so it has that move's goal.
    const crossings = await movesAt(parties, [BY_ZONE, OPEN[0]]);
    for (const [user, name] of Object.entries(USERS)) {
      const [without, withZones] = only(user, crossings).map(median);
      const note = `${without.toFixed(2)} ms with no zone there`;
      report.line(`Move into or out of a zone, ${name}`, [withZones], "ms", { most: 1, note });
    }
    const { gm, player } = parties[1];
    const { writes } = await doneDuring(gm, () => move(player, BY_ZONE));
    report.line("Writes for a move out of a zone", [writes - 1], "", { most: 0 });
  });
