// Measures how the time of a wave and of a volley grows with its size.
import { idFor } from "../test/table/store/seed.js";
import { CROWDS, measureStoredBytes, MOST_GROWTH } from "./blast.js";
import { openTable } from "../test/browser/harness.js";
import { joinUnseen, timeCommands } from "./measure.js";
import { inTurn, only, using } from "./turns.js";

const ROUNDS = 5;

/** For `openTable`'s `edit`: the farm has room for the crowd, and no walls. */
function withRoom({ scenes: [scene] }) {
  Object.assign(scene, { width: 4000, height: 3000, walls: [] });
}

/** Starts a last stand with the PCs in a trench, and plans one wave. */
async function planWave(table, count) {
  const gm = await joinUnseen(table, "gm");
  const wave = await gm.evaluate(
    async ([actor, size]) => {
      const send = (name, args) => game.modules.get("dig-in").api.send(canvas.scene, name, args);
      const spot = { x: 250, y: 250, elevation: 0 };
      await send("placeWork", { name: "Line", plan: { blueprint: "trench" }, spot, direction: 90, finished: true });
      const zone = await send("placeZone", { role: "ingress", spot: { ...spot, x: 2550, y: 1450 } });
      const combat = await Combat.create({ active: true, round: 1, turn: 0 });
      await send("briefSitrep", { changes: { mode: "last-stand" } });
      await send("startSitrep", { pcs: 4, combat: combat.id });
      return send("setWave", { zone, actors: [{ actor, count: size }] });
    },
    [idFor("enemy"), count],
  );
  await table.settle();
  return { gm, wave, count };
}

/** Brings the wave on, has all of it fire, and takes both back. */
async function timeCrowd({ gm, wave, count }) {
  const writesBefore = gm.table.writes;
  const arrive = await timeCommands(gm, [["sendWave", { wave }]]);
  const writes = gm.table.writes - writesBefore;
  const [volley, attackers] = await gm.evaluate(() => [
    foundry.utils.randomID(),
    game.modules.get("dig-in").api.sitrepOf(canvas.scene).waves[0].tokens,
  ]);
  const bytesBefore = measureStoredBytes(gm);
  const fire = await timeCommands(gm, [["volley", { attackers }, volley]]);
  const kilobytes = (measureStoredBytes(gm) - bytesBefore) / 1000;
  if (!gm.table.world.messages.at(-1).content.includes(`Volley of ${count} attacks`))
    throw new Error("Not every token of the wave attacked.");
  const apply = await timeCommands(gm, [["applyDamage", { source: volley }]]);
  const undo = await timeCommands(gm, [["undoVolley", { volley }]]);
  return { arrive, writes, fire, kilobytes, apply, undo, recall: await timeCommands(gm, [["recallWave", { wave }]]) };
}

/** Only this checkout is measured, because the release that it is compared with may have no volleys. */
export const growingCrowd = (report, [{ dist }]) =>
  using(
    CROWDS.map(() => () => openTable({ system: "dark-heresy", edit: withRoom, dist })),
    async (tables) => {
      report.heading(`A wave and a volley of ${CROWDS[1]}, against those of ${CROWDS[0]}`);
      const parties = await Promise.all(tables.map((table, at) => planWave(table, CROWDS[at])));
      const samples = await inTurn(ROUNDS, parties, timeCrowd);
      report.growth("Bringing the wave on", only("arrive", samples), "ms", MOST_GROWTH);
      report.growth("Its writes", only("writes", samples), "writes", 1);
      report.growth("Taking it back", only("recall", samples), "ms", MOST_GROWTH);
      report.growth("Rolling the volley, with its card", only("fire", samples), "ms", MOST_GROWTH);
      report.growth("Applying it", only("apply", samples), "ms", MOST_GROWTH);
      report.growth("Undoing it", only("undo", samples), "ms", MOST_GROWTH);
      report.growth("What it stores", only("kilobytes", samples), "kB", MOST_GROWTH);
    },
  );
