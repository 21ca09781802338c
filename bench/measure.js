// The measurements, each of one client at a table with the crowded scene.
import { idFor, openTable } from "../test/browser/harness.js";
import { codePath, waitUntilChecked } from "../test/browser/watch.js";
import { OBJECTIVES, OPEN, SITE, TRENCH } from "./scene.js";
import { installStopwatch } from "./stopwatch.js";

const SAMPLE_EVERY_US = 200;

/** The table's map and sidebar are not the module's work, and are slow to paint at this size. */
function hideParts(selector) {
  const style = Object.assign(document.createElement("style"), { textContent: `${selector} { display: none }` });
  addEventListener("DOMContentLoaded", () => document.head.append(style));
}

export const joinUnseen = (table, login, before, hidden = "#map, #sidebar") =>
  table.join(login, { before: async (page) => (await page.addInitScript(hideParts, hidden), before?.(page)) });

/**
 * Opens a table whose GM has been once, and so has drawn the art and posted the cards. If `remembers` is set, the
 * table keeps what that GM's browser stored, as `gmStorage`.
 */
export async function openVisited(edit, { remembers, ...options }) {
  const table = await openTable({ edit, ...options });
  const gm = await joinUnseen(table, "gm");
  const [problem] = [...table.errors, ...(await gm.notifications())];
  if (remembers) await waitUntilChecked(gm);
  table.gmStorage = await gm.evaluate(() => ({ ...localStorage }));
  await gm.leave();
  if (!problem) return table;
  await table.close();
  throw new Error(`The scene is not sound: ${problem}`);
}

/** Runs in the page. Fills the screen with the first rows of works, at a zoom that people play at. */
export const zoomIn = () => canvas.animatePan({ x: 1400, y: 700, scale: 0.5 });

export async function joinTimed(table, login) {
  const client = await joinUnseen(table, login, (page) => page.addInitScript(installStopwatch));
  await client.evaluate(zoomIn);
  await client.evaluate(() => globalThis.stopwatch.postponeDrawing());
  if (!(await client.evaluate(() => crossOriginIsolated))) throw new Error("The page's clock is too coarse.");
  return client;
}

/** To and fro between two spaces. */
export const ROUTES = { open: [OPEN[1], OPEN[0]], trench: [TRENCH, OPEN[0]] };

export const move = (player, place) =>
  player.evaluate(
    async ([id, { i, j }]) => {
      await canvas.scene.tokens.get(id).update({ x: j * 100, y: i * 100 }, { animate: false });
      // The answer to this script must not be sent in the microtasks that are timed, nor compete with them.
      await new Promise((resolve) => setTimeout(resolve, 5));
    },
    [idFor("Sergeant"), place],
  );

/** Puts the Sergeant on a distant space, past the walls that would stop a walk. */
export const teleport = (player, place) =>
  player.evaluate(
    async ([id, { i, j }]) =>
      void (await canvas.scene.tokens.get(id).move({ x: j * 100, y: i * 100, action: "displace" })),
    [idFor("Sergeant"), place],
  );

/** Returns how many of a move's writes are the module's, which is all but the token's own. */
export function countModuleWrites({ writes }) {
  if (writes === 0) throw new Error("The token did not move.");
  return writes - 1;
}

/** The player walks a route. Gives each move's milliseconds in the GM's client and in the player's. */
export async function timeMoves({ gm, player }, route) {
  const lap = (client) => client.evaluate(() => globalThis.stopwatch.lap());
  const laps = async () => ({ gm: await lap(gm), player: await lap(player) });
  const times = [];
  await laps();
  for (const place of route) {
    await move(player, place);
    times.push(await laps());
  }
  return times;
}

/**
 * Starts the browser's profiler. The function that it gives ends it, with the milliseconds spent under the module's
 * code.
 */
export async function sample(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_EVERY_US });
  await session.send("Profiler.start");
  return async () => {
    const { profile } = await session.send("Profiler.stop");
    await session.detach();
    const ours = new Set();
    // A node is listed before those that it calls.
    for (const { id, callFrame, children = [] } of profile.nodes) {
      if (ours.has(id) || codePath(callFrame.url)) for (const one of [id, ...children]) ours.add(one);
    }
    return profile.samples.reduce((sum, id, at) => sum + (ours.has(id) ? profile.timeDeltas[at] : 0), 0) / 1000;
  };
}

const check = { dice: "d100", roll: 20, target: 40, bonus: 0 };
export const A_TEST = ["contribute", { work: SITE, token: idFor("Sergeant"), skill: "athletics", check }];
export const AN_EVENT = ["recordEvent", { event: { type: "set-control", objective: OBJECTIVES[1], held: false } }];

/** Milliseconds in the GM's client for an update to an actor that is nothing to Dig In. */
export const timeActorUpdate = (gm, name) =>
  gm.evaluate(async (actor) => {
    await globalThis.stopwatch.lap();
    await game.actors.getName(actor).update({ flags: { world: { note: foundry.utils.randomID() } } });
    await new Promise((resolve) => setTimeout(resolve, 5));
    return globalThis.stopwatch.lap();
  }, name);

/** Milliseconds in the GM's client for the deletion of an actor that has no token. */
export const timeActorDeletion = (gm) =>
  gm.evaluate(async () => {
    const actor = await Actor.create({ name: "Passer-by", type: game.actors.getName("Gunner").type });
    await globalThis.stopwatch.lap();
    await actor.delete();
    await new Promise((resolve) => setTimeout(resolve, 5));
    return globalThis.stopwatch.lap();
  });

/** Milliseconds in the GM's client for these commands, with their cards and all that they redraw. */
export async function timeCommands(gm, orders) {
  const stop = await sample(gm.page);
  for (const order of orders) {
    await gm.evaluate((args) => game.modules.get("dig-in").api.send(canvas.scene, ...args), order);
    await gm.table.settle();
  }
  return stop();
}

/** Milliseconds under the module's code from a press on the planning board until it is drawn again. */
export async function timePress(client, action) {
  // A press straight after another would be taken for half of a double click.
  await client.table.wait(400);
  const stop = await sample(client.page);
  await client.page.locator(`[data-do=${action}]`).click();
  await client.table.settle();
  return stop();
}

/**
 * Times one batch of calls for each kind of shot, in milliseconds a call. The works are those of `crowded` with walls.
 */
export const timeProtection = (gm) =>
  gm.evaluate(() => {
    const { protectionOf } = game.modules.get("dig-in").api;
    const token = (name) => canvas.scene.tokens.getName(`Soldier ${name}`);
    const shots = {
      "in a trench": { target: token(0), attacker: token(99), cover: 12 },
      "behind a wall": { target: token(90), attacker: token(10), cover: 8 },
      "across the whole map": { target: token(40), attacker: token(190), cover: 12 },
    };
    const CALLS = 200;
    const batch = ({ target, attacker, cover }) => {
      const start = performance.now();
      for (let call = 0; call < CALLS; call++) {
        if (protectionOf(target, attacker)?.cover !== cover) throw new Error(`${target.name} has no cover ${cover}.`);
      }
      return (performance.now() - start) / CALLS;
    };
    return Object.fromEntries(Object.entries(shots).map(([what, shot]) => [what, batch(shot)]));
  });
