// Game systems throw on a token that has no actor, and Foundry lets any player move or delete such a token. So
// objectives and blank tokens share one blank actor, the stand-in, which only GMs own.
import { buildFlagData, hasFlag } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { asset } from "../foundry/module.js";
import { waitAtMost } from "../foundry/queue.js";
import { computeStandInId, hasActor, isObjective, isStandIn } from "../foundry/tokens.js";
import { buildOwnArtUpdate } from "../state/sitrep/objectives.js";
import { system } from "../systems/system.js";
import { buildAutomaticSizeUpdate } from "./fixed-size.js";
import { tellGm } from "./transport/notices.js";

/** This `sort` value draws an objective beneath every character, whose `sort` is 0 or more. */
export const OBJECTIVE_SORT = -1;

const CREATE_TIMEOUT_MS = 3000;

/** Once creating the stand-in has failed this often, it is not attempted again until the next page load. */
const MAX_CREATE_ATTEMPTS = 2;

let failedAttempts = 0;

/**
 * Creates the stand-in actor. `deletedId` is the id of an earlier stand-in that was deleted. The id is derived from
 * that one, so that a GM's two tabs create only one actor between them.
 */
async function createStandIn(deletedId: string | null): Promise<void> {
  let _id = computeStandInId(deletedId ?? undefined);
  // An earlier stand-in that the GM gave to a player, or kept after removing Dig In, must not be overwritten.
  while (game.actors.has(_id)) _id = computeStandInId(_id);
  const data = {
    _id,
    name: t("StandIn.name"),
    type: system.standInType(),
    system: system.standInData(),
    img: asset("objective-flag"),
    ...buildFlagData({ standIn: _id }),
  };
  // A game system may prompt the user who creates an actor, and that prompt must not block every other command.
  await waitAtMost(CREATE_TIMEOUT_MS, Actor.create(data, { keepId: true }));
}

/**
 * Returns the token data that assigns the stand-in actor, and creates that actor if necessary. The result is empty if
 * the game system refuses to create it.
 */
export async function ensureStandInData(deletedId: string | null = null): Promise<object> {
  while (failedAttempts < MAX_CREATE_ATTEMPTS && !game.actors.some(isStandIn)) {
    failedAttempts += 1;
    await createStandIn(deletedId).catch(console.warn);
  }
  const actor = game.actors.find(isStandIn);
  if (actor) failedAttempts = 0;
  else tellGm("StandIn.refused");
  return actor ? { actorId: actor.id, actorLink: false } : {};
}

/** Builds the update that restores one of the GM's own tokens to how it was before it became an objective. */
export const buildObjectiveResetUpdate = (token: TokenDocument): object => ({
  ...buildOwnArtUpdate(token),
  ...buildAutomaticSizeUpdate(token),
  ...(isStandIn(token.actor) && { actorId: null }),
  ...(token.sort === OBJECTIVE_SORT && { sort: 0 }),
});

/**
 * Builds the update that a token needs to be safe as an objective or as a blank token: the stand-in if
 * it has no actor and, for an objective, a `sort` beneath the characters.
 */
export async function buildSafeguardUpdate(token: TokenDocument, asObjective = isObjective(token)): Promise<object> {
  const needsActor = !hasActor(token) && (asObjective || hasFlag(token, "pc"));
  return {
    ...(needsActor && (await ensureStandInData(token.actorId))),
    ...(asObjective && token.sort >= 0 && { sort: OBJECTIVE_SORT }),
  };
}
