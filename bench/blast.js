// Measures how a blast's time and stored bytes grow with the tokens that it catches.
import { openTable } from "../test/browser/harness.js";
import { joinUnseen, timeCommands } from "./measure.js";
import { inTurn, only, using } from "./turns.js";

export const CROWDS = [20, 200];
const ROUNDS = 5;
const COLUMNS = 15;

/** A little more than the ratio of the crowds is allowed, because times vary between runs. */
export const MOST_GROWTH = (1.1 * CROWDS[1]) / CROWDS[0];

/** For `openTable`'s `edit`: the scene has only a block of raiders, each with a sheet and a name of its own. */
const crowdOf = (count) => (world) => {
  const [scene] = world.scenes;
  const raider = scene.tokens.find(({ name }) => name === "Raider 1");
  scene.walls = [];
  scene.tokens = Array.from({ length: count }, (_, at) => ({
    ...structuredClone(raider),
    _id: `raider${String(at).padStart(10, "0")}`,
    name: `Raider ${at}`,
    x: 100 * (at % COLUMNS),
    y: 100 * Math.floor(at / COLUMNS),
  }));
};

export const measureStoredBytes = ({ table }) => Buffer.byteLength(JSON.stringify(table.world));

/** Lands a blast with a save on everyone, applies it to every sheet, and undoes it. */
async function timeBlast(gm) {
  const id = await gm.evaluate(() => foundry.utils.randomID());
  const weapon = { name: "Shell", damage: "2d10+20", radius: 20, save: {} };
  const before = measureStoredBytes(gm);
  const land = await timeCommands(gm, [["landBlast", { spot: { x: 750, y: 750, elevation: 0 }, weapon }, id]]);
  const apply = await timeCommands(gm, [["applyDamage", { source: id }]]);
  const kilobytes = (measureStoredBytes(gm) - before) / 1000;
  const isEveryoneHurt = await gm.evaluate(() =>
    canvas.scene.tokens.contents.every(({ actor }) => actor.system.wounds.value),
  );
  if (!isEveryoneHurt) throw new Error("The blast did not reach every sheet.");
  return { land, apply, kilobytes, undo: await timeCommands(gm, [["undoBlast", { blast: id }]]) };
}

/** Only this checkout is measured, because the release that it is compared with may have no Apply. */
export const growingBlast = (report, [{ dist }]) =>
  using(
    CROWDS.map((count) => () => openTable({ system: "dark-heresy", edit: crowdOf(count), dist })),
    async (tables) => {
      report.heading(`A blast that catches ${CROWDS[1]} tokens, against one that catches ${CROWDS[0]}`);
      const gms = await Promise.all(tables.map((table) => joinUnseen(table, "gm")));
      const samples = await inTurn(ROUNDS, gms, timeBlast);
      report.growth("Landing it, with its saves and its card", only("land", samples), "ms", MOST_GROWTH);
      report.growth("Applying it", only("apply", samples), "ms", MOST_GROWTH);
      report.growth("Undoing it", only("undo", samples), "ms", MOST_GROWTH);
      report.growth("What it stores", only("kilobytes", samples), "kB", MOST_GROWTH);
    },
  );
