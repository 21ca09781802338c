// Game systems throw on a token that has no actor, and Foundry lets any player move or delete one. So objectives and
// the sample's tokens share one blank actor, which only GMs own.
import { flagged, hasFlag } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { stableId } from "../foundry/ids.js";
import { asset } from "../foundry/module.js";
import { waitAtMost } from "../foundry/queue.js";
import { isObjective, isStandIn } from "../foundry/tokens.js";
import { withOwnArt } from "../state/sitrep/objectives.js";
import { FLAG_FORMAT } from "../storage/flag-values.js";
import { system } from "../systems/system.js";
import { tellGm } from "./transport/notices.js";

/** Under every character, whose `sort` is 0 or more. */
export const OBJECTIVE_SORT = -1;

const PATIENCE_MS = 3000;

/** It is not tried again until the next load. */
let refused = false;

/** `lost` is the id of one that was deleted. The new id follows from it, so that a GM's two tabs make one between them. */
async function create(lost: string | null): Promise<void> {
  const data = {
    _id: stableId("stand-in", lost ?? ""),
    name: t("StandIn.name"),
    type: system.standInType(),
    img: asset("objective-flag"),
    ...flagged({ standIn: FLAG_FORMAT }),
  };
  // A system that asks something of whoever makes an actor must not hold up every command.
  await waitAtMost(PATIENCE_MS, Actor.create(data, { keepId: true }));
}

/** The part of a token's data that gives it the stand-in, which is made if need be. Empty if the game system refuses. */
export async function withStandIn(lost: string | null = null): Promise<object> {
  if (!refused && !game.actors.some(isStandIn)) await create(lost).catch(console.warn);
  const actor = game.actors.find(isStandIn);
  refused = !actor;
  if (refused) tellGm("StandIn.refused");
  return actor ? { actorId: actor.id, actorLink: false } : {};
}

/** The update that gives a token of the GM's back what it had before it was an objective. */
export const asItWas = (token: TokenDocument): object => ({
  ...withOwnArt(token),
  ...(isStandIn(token.actor) && { actorId: null }),
  ...(token.sort === OBJECTIVE_SORT && { sort: 0 }),
});

/** What a token lacks to be safe as an objective, or as one of the sample's soldiers. */
export async function safeguardsFor(token: TokenDocument, objective = isObjective(token)): Promise<object> {
  const needsActor = !token.actor && (objective || hasFlag(token, "pc"));
  return {
    ...(needsActor && (await withStandIn(token.actorId))),
    ...(objective && token.sort >= 0 && { sort: OBJECTIVE_SORT }),
  };
}
