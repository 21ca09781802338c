// This file decides whether a token is in the fight: on the map, and not defeated.
import { isCombatOf, listDefeatedTokenIds } from "../../foundry/combats.js";
import { idOf } from "../../foundry/ids.js";
import { hasDefeatedStatus, isExtracted, isObjective } from "../../foundry/tokens.js";
import { system } from "../../systems/system.js";
import { derived } from "../derived.js";
import { findPreparation } from "../preparation/preparation.js";
import { getRevision } from "../revisions.js";
import { findInPlay } from "../sitrep/in-play.js";
import { findCurrentSitrep, isUsedCombat } from "../sitrep/sitreps.js";

/**
 * Returns the combat whose marks count on the scene. That is the one that its running sitrep follows, or else the
 * scene's current combat. An earlier fight's combat may still be open, and so counts neither once its sitrep is
 * archived nor while the next fight is being prepared or waits for a combat.
 */
export function findCombatOfFight(scene: Scene): Combat | undefined {
  const inPlay = findInPlay(scene);
  if (inPlay && !inPlay.state.outcome) return inPlay.combat;
  if (findPreparation(scene)?.attacked === false) return undefined;
  const combats = game.combats.filter((combat) => isCombatOf(scene, combat) && !isUsedCombat(scene, combat));
  return combats.findLast(({ active }) => active) ?? combats.at(-1);
}

/** These sets hold the ids of the tokens that are out of the fight for a reason that is not stored on the token. */
export interface Absences {
  defeated: Set<string>;
  waiting: Set<string>;
}

export const getAbsences = derived(
  (scene: Scene) => [getRevision(game, "combats"), getRevision(scene, "sceneJournals")],
  (scene): Absences => {
    const combat = findCombatOfFight(scene);
    return {
      defeated: new Set(combat && listDefeatedTokenIds(scene, combat)),
      waiting: new Set(findCurrentSitrep(scene)?.waves.flatMap(({ from, tokens }) => (from ? [] : tokens))),
    };
  },
);

/** A token is defeated if it has the status, the adapter says so, or its combatant in this fight is marked. */
export function isDefeated(token: TokenDocument): boolean {
  const { actor, parent: scene } = token;
  if (hasDefeatedStatus(token) || (actor && system.isDestroyed(actor))) return true;
  return !!scene && getAbsences(scene).defeated.has(idOf(token));
}

/**
 * A token is off the map once it has been extracted, and while its wave has yet to arrive. It stays on the scene,
 * hidden, but nothing there affects it. Ruling: a token that the GM reveals by hand is on the map.
 */
export const isOffMap = (token: TokenDocument): boolean =>
  token.hidden && (isExtracted(token) || (!!token.parent && getAbsences(token.parent).waiting.has(idOf(token))));

/** Returns whether blasts and works affect the token. They affect an ordinary hidden token too. */
export const isInFight = (token: TokenDocument): boolean =>
  !isObjective(token) && !isDefeated(token) && !isOffMap(token);

/** A bystander, such as a deployable or a mounted pilot, takes no part in contests and holds no zone. */
export const isBystander = (token: TokenDocument): boolean => system.isBystander(token, isDefeated);

/** Foundry and the supported game systems give these statuses to a character who is out cold but not defeated. */
const HELPLESS_STATUSES = ["unconscious", "petrified"];

/** These statuses take a character out of the world that the others are in, in Lancer and in dnd5e. */
const INTANGIBLE_STATUSES = ["intangible", "ethereal"];

/** Returns whether the token cannot act. Unlike a defeated token, a merely helpless one still has cover and is hit. */
export const isDown = (token: TokenDocument): boolean =>
  isDefeated(token) || HELPLESS_STATUSES.some((status) => token.hasStatusEffect(status));

/**
 * Returns whether the token can hold ground or stand in anyone's way. Ruling: a token that the GM hides is not on the
 * field yet.
 */
export const isOnField = (token: TokenDocument): boolean =>
  !token.hidden &&
  !isObjective(token) &&
  !isDown(token) &&
  !isBystander(token) &&
  !INTANGIBLE_STATUSES.some((status) => token.hasStatusEffect(status));
