// This check makes one attack on a token in works, through the game system's own code.
import { idOf } from "../../foundry/ids.js";
import { findCover } from "../../state/works/cover.js";
import { findActiveAdapter } from "../../systems/active.js";
import type { SystemAdapter } from "../../systems/adapter.js";
import { darkHeresyAdapter } from "../../systems/dark-heresy/adapter.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { lancerAdapter } from "../../systems/lancer/adapter.js";
import { wh40kAdapter } from "../../systems/wh40k-rpg/adapter.js";
import { runDarkHeresyTrial } from "../attacks/dark-heresy.js";
import { runDnd5eTrial } from "../attacks/dnd5e.js";
import { runLancerTrial } from "../attacks/lancer.js";
import { type AttackTrial, TRIAL_SHELTER } from "../attacks/trial.js";
import { runWh40kTrial } from "../attacks/wh40k-rpg.js";
import { CheckSkipped, expect, requireValue, skipCheck } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import { addToken, addWork, waitForPlaceable } from "../pieces.js";

const TRIALS = new Map<SystemAdapter | undefined, (trial: AttackTrial) => Promise<void>>([
  [lancerAdapter, runLancerTrial],
  [darkHeresyAdapter, runDarkHeresyTrial],
  [wh40kAdapter, runWh40kTrial],
  [dnd5eAdapter, runDnd5eTrial],
]);

/**
 * Deletes the system's own cards when the check ends. They have no scratch flag, so they are recognised by the name of
 * the scratch actors.
 */
function deleteCardsAfterwards(fixture: Fixture, name: string): void {
  const posted = fixture.recordHookCalls("createChatMessage");
  fixture.addCleanup(async () => {
    const cards = posted.filter(([{ content }, , userId]) => userId === game.user.id && content.includes(name));
    await ChatMessage.deleteDocuments(cards.map(([card]) => idOf(card)).filter((id) => game.messages.has(id)));
  });
}

async function prepareTrial(fixture: Fixture): Promise<AttackTrial> {
  const scene = await fixture.viewSharedScene();
  await addWork(scene, { blueprint: "foxhole", addons: { concealment: true } }, 4, 4);
  const placeNpc = async (column: number): Promise<TokenDocument> =>
    addToken(scene, column, 4, { actorId: (await fixture.createActor()).id, actorLink: true });
  const attacker = await placeNpc(8);
  const target = await placeNpc(4);
  const { cover, concealment } = requireValue("cover", findCover(target, attacker));
  expect({ cover, concealment }, TRIAL_SHELTER);
  (await waitForPlaceable(attacker)).control();
  const aimedAt = await waitForPlaceable(target);
  aimedAt.setTarget(true, { releaseOthers: true });
  fixture.addCleanup(() => {
    aimedAt.setTarget(false, { releaseOthers: false });
  });
  deleteCardsAfterwards(fixture, scene.name);
  return { fixture, attacker: requireValue("token.actor", attacker.actor), target };
}

export const systemChecks: Checks = {
  async systemAttack(fixture) {
    const tryAttack = TRIALS.get(findActiveAdapter());
    if (!tryAttack) fixture.shared.attack = "none";
    if (!tryAttack) skipCheck(findActiveAdapter() ? "needsClick" : "noAdapter");
    const trial = await prepareTrial(fixture);
    // The result is set to "failed" in advance, because from here on any error is the adapter's fault, and so is an
    // attack that never ends.
    fixture.shared.attack = "failed";
    try {
      await tryAttack(trial);
      if (!fixture.ended) fixture.shared.attack = "passed";
    } catch (error) {
      if (error instanceof CheckSkipped) fixture.shared.attack = "none";
      throw error;
    }
  },
};
