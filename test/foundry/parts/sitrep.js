// The GM starts a sitrep, and a round is scored.
import { open, press, type, until, windowOf } from "../actions.js";
import { makeScratchCombat } from "../scratch.js";

async function startSitrep({ gm, player, made }) {
  await gm.evaluate(makeScratchCombat, made);
  await open(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  await press(setup, "place");
  await setup.locator(".dig-in-objective").waitFor();
  await type(setup.locator("[name=pcs]"), "1");
  await press(setup.locator("footer"), "next");
  await windowOf(player, "scoreboard").waitFor();
}

async function spareObjective({ gm, player }) {
  const id = await gm.evaluate(() => game.modules.get("dig-in").api.sitrepOf(canvas.scene).setup.objectives[0]);
  const outcome = await player.evaluate(async (objective) => {
    const selected = canvas.tokens.get(objective).control();
    await Promise.allSettled([canvas.scene.tokens.get(objective).delete()]);
    return { selected, deleted: !canvas.scene.tokens.has(objective) };
  }, id);
  if (outcome.selected || outcome.deleted) throw new Error(JSON.stringify(outcome));
}

async function scoreRound({ gm, player }) {
  const id = await gm.evaluate(() => game.modules.get("dig-in").api.sitrepOf(canvas.scene).combat);
  // The round is set directly, because Next Round would also advance the world clock.
  await gm.evaluate(
    (combat) =>
      game.combats
        .get(combat)
        .update({ round: 2 })
        .then(() => {}),
    id,
  );
  await windowOf(player, "scoreboard")
    .getByRole("progressbar")
    .filter({ hasText: /^\D*1\D/ })
    .waitFor();
  const isPosted = (_api, scene) =>
    game.messages.some(
      ({ flags, content }) => flags["dig-in"]?.card?.scene === scene.id && content.includes("dig-in-round-card"),
    );
  await until(player, isPosted);
}

export const SITREP_STEPS = {
  "The GM starts a sitrep, and the player's scoreboard opens": startSitrep,
  "The player can neither select nor delete an objective": spareObjective,
  "A round is scored for the player, and has its card": scoreRound,
};
