// This check makes one attack on a token in works, through the game system's own code.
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

/**
 * Deletes the system's own cards when the check ends. They have no scratch flag, so they are recognised by the name of
 * the scratch actors.
 */
function deleteCardsAfterwards(fixture: Bench, name: string): void {
  const posted = fixture.hear("createChatMessage");
  fixture.afterwards(async () => {
    const cards = posted.filter(([{ content }, , userId]) => userId === game.user.id && content.includes(name));
    await ChatMessage.deleteDocuments(cards.map(([card]) => idOf(card)).filter((id) => game.messages.has(id)));
  });
}

async function prepare(fixture: Bench): Promise<Trial> {
  const scene = await fixture.stage();
  await addWork(scene, { blueprint: "foxhole", addons: { concealment: true } }, 4, 4);
  const placeNpc = async (column: number): Promise<TokenDocument> =>
    addToken(scene, column, 4, { actorId: (await fixture.actor()).id, actorLink: true });
  const attacker = await placeNpc(8);
  const target = await placeNpc(4);
  const { cover, concealment } = need("cover", coverOf(target, attacker));
  expect({ cover, concealment }, SHELTER);
  (await placeableOf(attacker)).control();
  const aimedAt = await placeableOf(target);
  aimedAt.setTarget(true, { releaseOthers: true });
  fixture.afterwards(() => {
    aimedAt.setTarget(false, { releaseOthers: false });
  });
  deleteCardsAfterwards(fixture, scene.name);
  return { fixture, attacker: need("token.actor", attacker.actor), target };
}

export const systemChecks: Checks = {
  async systemAttack(fixture) {
    const tryAttack = TRIALS.get(activeAdapter());
    if (!tryAttack) fixture.shared.attack = "none";
    if (!tryAttack) skip(activeAdapter() ? "needsClick" : "noAdapter");
    const trial = await prepare(fixture);
    // The result is set to "failed" in advance, because from here on any error is the adapter's fault, and so is an
    // attack that never ends.
    fixture.shared.attack = "failed";
    try {
      await tryAttack(trial);
      if (!fixture.ended) fixture.shared.attack = "passed";
    } catch (error) {
      if (error instanceof Skipped) fixture.shared.attack = "none";
      throw error;
    }
  },
};
