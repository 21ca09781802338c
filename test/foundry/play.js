// This file plays a short game between a GM and a player. The game has several parts, and each has a scratch scene of
// its own, so that a failure in one does not hide the others. A step is given `{ gm, player }`, which are their pages,
// and `made`, which holds the ids of what its part has made.
import { DAMAGE_STEPS } from "./parts/damage.js";
import { FOXHOLE_STEPS } from "./parts/foxhole.js";
import { SITREP_STEPS } from "./parts/sitrep.js";
import { WALL_STEPS } from "./parts/walls.js";
import { WAVE_STEPS } from "./parts/waves.js";
import { GRID_SIZE, makeScratch, SOLDIER_CENTRE } from "./scratch.js";

export const PARTS = {
  foxhole: FOXHOLE_STEPS,
  walls: WALL_STEPS,
  damage: DAMAGE_STEPS,
  sitrep: SITREP_STEPS,
  waves: WAVE_STEPS,
};

async function viewScratch({ gm, player, made }) {
  const playerId = await player.evaluate(() => game.user.id);
  Object.assign(made, await gm.evaluate(makeScratch, { playerId, size: GRID_SIZE, centre: SOLDIER_CENTRE }));
  for (const page of [gm, player]) {
    await page.waitForFunction(({ scene, token }) => game.scenes.get(scene)?.tokens.has(token), made);
    await page.evaluate(async ({ scene }) => void (await game.scenes.get(scene).view()), made);
    await page.waitForFunction(
      ({ scene, token }) => canvas.ready && canvas.scene.id === scene && !!canvas.tokens.get(token),
      made,
    );
  }
}

/** After a step has failed, the rest of its part is skipped. Once `signal` is aborted, no further step is begun. */
export async function playParts(parts, pages, report, signal) {
  for (const [part, steps] of Object.entries(parts)) {
    const table = { ...pages, made: {} };
    let canGoOn = true;
    for (const [name, step] of Object.entries({ "Both look at a scratch scene": viewScratch, ...steps })) {
      const line = `[${part}] ${name}`;
      if (canGoOn && !signal.aborted) canGoOn = await report.run(line, () => step(table));
      else report.skip(line);
    }
  }
}
