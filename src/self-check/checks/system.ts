// One attack on a token in works, through the game system's own code.
import { idOf } from "../../foundry/ids.js";
import { coverOf } from "../../state/works/cover.js";
import { activeAdapter } from "../../systems/active.js";
import type { SystemAdapter } from "../../systems/adapter.js";
import { darkHeresyAdapter } from "../../systems/dark-heresy/adapter.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { lancerAdapter } from "../../systems/lancer/adapter.js";
import { wh40kAdapter } from "../../systems/wh40k-rpg/adapter.js";
import { tryDarkHeresy } from "../attacks/dark-heresy.js";
import { tryDnd5e } from "../attacks/dnd5e.js";
import { tryLancer } from "../attacks/lancer.js";
import { SHELTER, type Trial } from "../attacks/trial.js";
import { tryWh40k } from "../attacks/wh40k-rpg.js";
import type { Bench, Checks } from "../bench.js";
import { expect, need, skip, Skipped } from "../expect.js";
import { addToken, addWork, placeableOf } from "../pieces.js";

const TRIALS = new Map<SystemAdapter | undefined, (trial: Trial) => Promise<void>>([
  [lancerAdapter, tryLancer],
  [darkHeresyAdapter, tryDarkHeresy],
  [wh40kAdapter, tryWh40k],
  [dnd5eAdapter, tryDnd5e],
]);

/** The system's own cards name the scratch actors, and are not flagged. */
function deleteCardsAfterwards(bench: Bench, name: string): void {
  const posted = bench.hear("createChatMessage");
  bench.afterwards(async () => {
    const cards = posted.filter(([{ content }, , userId]) => userId === game.user.id && content.includes(name));
    await ChatMessage.deleteDocuments(cards.map(([card]) => idOf(card)).filter((id) => game.messages.has(id)));
  });
}

async function prepare(bench: Bench): Promise<Trial> {
  const scene = await bench.stage();
  await addWork(scene, { blueprint: "foxhole", addons: { concealment: true } }, 4, 4);
  const place = async (column: number): Promise<TokenDocument> =>
    addToken(scene, column, 4, { actorId: (await bench.actor()).id, actorLink: true });
  const attacker = await place(8);
  const target = await place(4);
  const { cover, concealment } = need("cover", coverOf(target, attacker));
  expect({ cover, concealment }, SHELTER);
  (await placeableOf(attacker)).control();
  const aimedAt = await placeableOf(target);
  aimedAt.setTarget(true, { releaseOthers: true });
  bench.afterwards(() => {
    aimedAt.setTarget(false, { releaseOthers: false });
  });
  deleteCardsAfterwards(bench, scene.name);
  return { bench, attacker: need("token.actor", attacker.actor), target };
}

export const systemChecks: Checks = {
  async systemAttack(bench) {
    const tryAttack = TRIALS.get(activeAdapter());
    if (!tryAttack) bench.shared.attack = "none";
    if (!tryAttack) skip(activeAdapter() ? "needsClick" : "noAdapter");
    const trial = await prepare(bench);
    // From here on a fault is the adapter's, and so is an attack that never ends.
    bench.shared.attack = "failed";
    try {
      await tryAttack(trial);
      if (!bench.ended) bench.shared.attack = "passed";
    } catch (error) {
      if (error instanceof Skipped) bench.shared.attack = "none";
      throw error;
    }
  },
};
