// The GM plans a wave that is made from an actor, sends it in and takes it back.
import { expectForBoth, send, windowOf } from "../actions.js";
import { makeScratchCombat } from "../scratch.js";

const WAVE_NAME = "Night raid";
const WAVE_SIZE = 2;

/** Counts the enemy's tokens that are drawn and in view, and those that are in the combat. */
function countEnemies(scene, { enemy, combat }) {
  const tokens = scene.tokens.filter(({ actorId }) => actorId === enemy);
  return {
    tokens: tokens.length,
    visible: tokens.filter(({ id }) => canvas.tokens.get(id)?.visible).length,
    combatants: game.combats.get(combat).combatants.filter(({ actorId }) => actorId === enemy).length,
  };
}

const expectEnemies = (table, count) =>
  expectForBoth(table, "Enemies", { tokens: count, visible: count, combatants: count }, countEnemies, table.made);

async function planWave(table) {
  const { gm, player, made } = table;
  made.combat = await gm.evaluate(makeScratchCombat, made);
  await gm.evaluate(async (id) => void (await game.combats.get(id).startCombat()), made.combat);
  await send(gm, "newSitrep", { briefing: { mode: "last-stand" } });
  const actors = [{ actor: made.enemy, count: WAVE_SIZE }];
  made.wave = await send(gm, "setWave", { name: WAVE_NAME, zone: null, actors });
  await send(gm, "startSitrep", { pcs: 1, combat: made.combat });
  await windowOf(gm, "scoreboard").getByText(WAVE_NAME).first().waitFor();
  await windowOf(player, "scoreboard").waitFor();
  await expectEnemies(table, 0);
  const shown = await player.locator(".dig-in").allTextContents();
  if (shown.some((text) => text.includes(WAVE_NAME))) throw new Error("The player is shown its name.");
}

async function sendWave(table) {
  await send(table.gm, "sendWave", { wave: table.made.wave });
  await expectEnemies(table, WAVE_SIZE);
}

async function recallWave(table) {
  await send(table.gm, "recallWave", { wave: table.made.wave });
  await expectEnemies(table, 0);
}

export const WAVE_STEPS = {
  "A planned wave is shown to the GM and not to the player": planWave,
  "The wave's tokens are made from an actor, and both see them on the map and in the combat": sendWave,
  "Taking the wave back deletes its tokens": recallWave,
};
