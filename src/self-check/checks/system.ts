// These checks try each feature of the adapter on a token in works, through the game system's own code.
import { idOf } from "../../foundry/ids.js";
import { findCover } from "../../state/works/cover.js";
import { findActiveAdapter } from "../../systems/active.js";
import type { SystemAdapter } from "../../systems/adapter.js";
import { darkHeresyAdapter, onlyWarAdapter } from "../../systems/dark-heresy/adapter.js";
import { dnd5eAdapter } from "../../systems/dnd5e/adapter.js";
import { lancerAdapter } from "../../systems/lancer/adapter.js";
import { pf2eAdapter, sf2eAdapter } from "../../systems/pf2e/adapter.js";
import { wh40kAdapter } from "../../systems/wh40k-rpg/adapter.js";
import { CheckSkipped, expect, requireValue, skipCheck } from "../expect.js";
import type { CheckId, Checks, Fixture } from "../fixture.js";
import { addToken, addWork, waitForPlaceable } from "../pieces.js";
import { DARK_HERESY_TRIALS } from "../trials/dark-heresy.js";
import { DND5E_TRIALS } from "../trials/dnd5e.js";
import { LANCER_TRIALS } from "../trials/lancer.js";
import { PF2E_TRIALS } from "../trials/pf2e.js";
import { type Trial, TRIAL_SHELTER, type Trials, TRIED_FEATURES } from "../trials/trial.js";
import { WH40K_TRIALS } from "../trials/wh40k-rpg.js";

const TRIALS_BY_ADAPTER = new Map<SystemAdapter | undefined, Trials>([
  [lancerAdapter, LANCER_TRIALS],
  [darkHeresyAdapter, DARK_HERESY_TRIALS],
  [onlyWarAdapter, DARK_HERESY_TRIALS],
  [wh40kAdapter, WH40K_TRIALS],
  [dnd5eAdapter, DND5E_TRIALS],
  [pf2eAdapter, PF2E_TRIALS],
  [sf2eAdapter, PF2E_TRIALS],
]);

const CHECK_IDS: Record<keyof Trials, CheckId> = {
  roll: "systemRoll",
  attack: "systemAttack",
  save: "systemSave",
  damage: "systemDamage",
  movement: "systemMovement",
  reroll: "systemReroll",
  coverNote: "systemCoverNote",
  applyDamage: "systemApply",
  blastSave: "systemBlastSave",
  readWeapon: "systemWeapon",
  volley: "systemVolley",
};

const getActiveTrials = (): Trials => TRIALS_BY_ADAPTER.get(findActiveAdapter()) ?? {};

export const listFeaturesWithTrials = (): (keyof Trials)[] =>
  TRIED_FEATURES.filter((feature) => feature in getActiveTrials());

/**
 * Deletes the system's own cards when the check ends. They have no scratch flag, so they are recognised by the name of
 * the scratch actors.
 */
function deleteCardsAfterwards(fixture: Fixture, name: string): void {
  const posted = fixture.recordHookCalls("createChatMessage");
  fixture.addCleanup(async () => {
    const cards = posted.filter(
      ([{ content, speaker }, , userId]) =>
        userId === game.user.id && (content.includes(name) || speaker.alias === name),
    );
    await ChatMessage.deleteDocuments(cards.map(([card]) => idOf(card)).filter((id) => game.messages.has(id)));
  });
}

async function prepareTrial(fixture: Fixture): Promise<Trial> {
  const scene = await fixture.viewSharedScene();
  await addWork(scene, { blueprint: "foxhole", addons: { concealment: true } }, 4, 4);
  const placeNpc = async (column: number): Promise<TokenDocument> =>
    addToken(scene, column, 4, { actorId: (await fixture.createActor()).id, actorLink: true });
  const attacker = await placeNpc(8);
  const target = await placeNpc(4);
  const { cover, concealment } = requireValue("cover", findCover(target, attacker));
  expect({ cover, concealment }, TRIAL_SHELTER);
  (await waitForPlaceable(attacker)).control();
  fixture.target(await waitForPlaceable(target));
  deleteCardsAfterwards(fixture, scene.name);
  return { fixture, attacker: requireValue("token.actor", attacker.actor), target };
}

async function tryFeature(fixture: Fixture, feature: keyof Trials): Promise<void> {
  const { features } = fixture.shared;
  const trial = await prepareTrial(fixture);
  const before = features.get(feature) ?? "untried";
  // The feature is marked as failed in advance, because from here on any error is its fault, and so is a roll that
  // never ends.
  features.set(feature, "failed");
  try {
    await getActiveTrials()[feature]?.(trial);
    if (!fixture.ended && before === "untried") features.delete(feature);
  } catch (error) {
    if (error instanceof CheckSkipped) features.set(feature, before);
    throw error;
  }
}

/** Lists a check for each feature that has a trial. If there is none, one skipped check says why. */
export function listSystemChecks(): Checks {
  const checks = listFeaturesWithTrials().map(
    (feature) => [CHECK_IDS[feature], (fixture: Fixture) => tryFeature(fixture, feature)] as const,
  );
  if (checks.length > 0) return Object.fromEntries(checks);
  return { systemAttack: () => skipCheck(findActiveAdapter() ? "needsClick" : "noAdapter") };
}
