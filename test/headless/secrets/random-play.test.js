import { expect, test } from "vitest";
import { read } from "../../steps/api.js";
import { giveHealthAdapter } from "../../steps/blasts.js";
import { change } from "../../steps/documents.js";
import { openPlanning } from "../../steps/preparation.js";
import { secretsShownTo } from "../../steps/secrets.js";
import { openWork } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { createChance } from "../../steps/chance.js";
import { tableFor } from "../table-for.js";
import { blastMoves } from "./random-play/moves/blasts.js";
import { buildingMoves } from "./random-play/moves/building.js";
import { crowdMoves } from "./random-play/moves/crowds.js";
import { elsewhereMoves } from "./random-play/moves/elsewhere.js";
import { fightingMoves } from "./random-play/moves/fighting.js";
import { objectiveMoves } from "./random-play/moves/objectives.js";
import { preparationMoves } from "./random-play/moves/preparation.js";
import { siegeMoves } from "./random-play/moves/siege.js";
import { waveMoves } from "./random-play/moves/waves.js";
import { zoneMoves } from "./random-play/moves/zones.js";
import { order } from "./random-play/orders.js";
import { playAtRandom } from "./random-play/play.js";
import {
  addSecretTokens,
  SECRET_TOKENS,
  setUpFortify,
  setUpOwnSitrep,
  setUpPreparation,
  setUpRecon,
} from "./random-play/scenes.js";
import { checkScreen, checkStoredChat, makeComparable } from "./random-play/shown.js";

/** Seats a GM and a player at a scene, and plays each of its moves twice in the order that `seed` gives. */
async function play({ seed, generation, setUp, moveSets }) {
  const [, gm, player] = await tableFor({ edit: addSecretTokens, generation }, "gm", "alice");
  for (const client of [gm, player]) await giveHealthAdapter(client);
  const context = { gm, player, chance: createChance(seed), ...(await setUp(gm, player)) };
  const moves = Object.assign({}, ...moveSets.map((movesFor) => movesFor(context)));
  const screens = await playAtRandom(moves, 2, context);
  // The GM must be shown a secret name, or the search for one would prove nothing.
  expect(await secretsShownTo(gm)).not.toEqual([]);
  return { ...context, screens };
}

/** A deleted token can no longer be asked whether it shows its name, so its name must have been stored as a secret. */
async function deleteSecretTokens(gm) {
  for (const name of Object.keys(SECRET_TOKENS)) await change(gm, "tokens", idFor(name), null);
}

async function checkAfterReload(player, openWindow) {
  await player.reload();
  await openWindow?.();
  await checkScreen(player);
  checkStoredChat(player);
}

test("a random fight among works shows a player no secret", async () => {
  const moveSets = [buildingMoves, fightingMoves, blastMoves, siegeMoves, objectiveMoves, waveMoves];
  const { gm, player } = await play({ seed: 1, generation: 14, setUp: setUpFortify, moveSets });
  await deleteSecretTokens(gm);
  await order(gm, "recordEvent", { event: { type: "retreat" } });
  await checkAfterReload(player, () => openWork(player, "Pit"));
});

test.each(["last-stand", "assault"])("a random %s with crowds shows a player no secret", async (mode) => {
  const setUp = (gm, player) => setUpOwnSitrep(gm, player, mode);
  const { gm, player } = await play({ seed: mode.length, generation: 13, setUp, moveSets: [crowdMoves] });
  await deleteSecretTokens(gm);
  await order(gm, "recordEvent", { event: { type: "retreat" } });
  await checkAfterReload(player);
});

test("a random preparation shows a player no secret", async () => {
  const moveSets = [buildingMoves, preparationMoves, elsewhereMoves];
  const { gm, player } = await play({ seed: 3, generation: 13, setUp: setUpPreparation, moveSets });
  await deleteSecretTokens(gm);
  await order(gm, "beginAttack", {});
  await checkAfterReload(player, () => openPlanning(player));
});

test("a random Recon looks the same to a player whichever zone is true", async () => {
  async function recordScreens(trueZone) {
    const setUp = (gm, player) => setUpRecon(gm, player, trueZone);
    const { gm, player, zones, screens } = await play({
      seed: 4,
      generation: 14,
      setUp,
      moveSets: [zoneMoves, waveMoves],
    });
    expect((await read(gm, "sitrepOf")).setup.trueZone).toBe(zones[trueZone]);
    await deleteSecretTokens(gm);
    await order(gm, "recordEvent", { event: { type: "retreat" } });
    await checkAfterReload(player);
    return [...screens, await checkScreen(player)].map(makeComparable);
  }
  expect(await recordScreens("C")).toEqual(await recordScreens("D"));
});
