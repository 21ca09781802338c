import * as v from "valibot";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { toWho } from "../../state/characters/identity.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findContestableInteract, listOpenContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { findCurrentTurnKey, hasTheTurn, listOpponents, listTurnsUsed } from "../../state/sitrep/turns.js";
import { findContestRolls } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { getWorldCounting } from "../../systems/system.js";
import { Ids, Overrule } from "../arguments.js";
import { checkSenderIsGm, command, type CommandContext } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { LaterEventsArgument, requireEventTiming } from "./event-timing.js";
import { recheckContest, whyNotInteract } from "./interact-checks.js";
import { commitToSitrep, requireRunningSitrep } from "./shared.js";

function checkOpponents({ scene }: CommandContext, opponents: string[], actingTokenId: string | null): void {
  if (opponents.some((id) => id === actingTokenId || !scene.tokens.has(id))) refuse("no-token");
}

/**
 * Returns true if the token has used up its Interact. Ruling: a player can Interact again only in a later turn of that
 * token's own, whereas the GM can do so in any later turn.
 */
function isInteractSpent({ user }: CommandContext, inPlay: SitrepInPlay, token: TokenDocument): boolean {
  const usedTurns = listTurnsUsed(inPlay, token);
  const turn = findCurrentTurnKey(inPlay);
  return user.isGM || hasTheTurn(inPlay, token) ? !!turn && usedTurns.includes(turn) : usedTurns.length > 0;
}

/** Begins an Interact with an objective. The GM may name the `opponents` instead of having them found on the map. */
export const interact = command({
  sender: "anyone",
  args: { token: Id, objective: Id, overrule: Overrule, opponents: v.optional(Ids), later: LaterEventsArgument },
  run(context, { objective: id, overrule, opponents, later, ...args }) {
    const token = requireOwnToken(context, args.token);
    const inPlay = requireRunningSitrep(context);
    if (overrule || opponents) checkSenderIsGm(context);
    if (opponents) checkOpponents(context, opponents, args.token);
    const objective = context.scene.tokens.get(id);
    const isKnown = objective && inPlay.run.names.has(id) && (context.user.isGM || !objective.hidden);
    if (!isKnown || isObjective(token)) refuse("no-objective");
    const side = findTokenSide(token) ?? refuse("no-side", { name: token.name });
    const turn = findCurrentTurnKey(inPlay);
    const reason = whyNotInteract(inPlay, token, side, id, overrule);
    if (reason) refuse(reason);
    // Beginning another contest would discard a roll that has already been seen.
    const hasRolledContest = listOpenContests(inPlay).some(
      ({ who, answers }) => who.token === token.id && answers.length > 0,
    );
    if (hasRolledContest && !overrule) refuse("contest-open");
    if (isInteractSpent(context, inPlay, token) && !overrule) refuse("already-used");
    return commitToSitrep(context, inPlay.sitrep, {
      type: "interact",
      ...requireEventTiming(context, inPlay, later),
      who: toWho(token),
      side,
      objective: id,
      turn,
      opponents: opponents ?? listOpponents(inPlay, token, objective).map(idOf),
      overruled: overrule,
      counting: getWorldCounting(),
    });
  },
});

/** Changes who opposes an open contest. If no opponent is left, the Interact succeeds. */
export const setOpponents = command({
  sender: "gm",
  args: { request: Id, opponents: Ids },
  async run(context, { request, opponents }) {
    const inPlay = requireRunningSitrep(context);
    const contest = listOpenContests(inPlay).find(({ id }) => id === request) ?? refuse("no-request");
    if (findContestRolls(contest).opponent) refuse("opponent-rolled");
    checkOpponents(context, opponents, contest.who.token);
    await recheckContest(context, inPlay, contest);
    return commitToSitrep(context, inPlay.sitrep, { type: "opponents", request, opponents });
  },
});

/** Undoes an Interact that nobody contested, and opens a contest in its place. */
export const contestInteract = command({
  sender: "gm",
  args: { event: Id, opponents: v.pipe(Ids, v.minLength(1)) },
  run(context, args) {
    const inPlay = requireRunningSitrep(context);
    const event = findContestableInteract(inPlay);
    if (event?.id !== args.event || !event.who) refuse("moved-on");
    const { round, who, side, objective, turn = null } = event;
    requireOwnToken(context, who.token ?? "");
    checkOpponents(context, args.opponents, who.token);
    const contest = {
      round,
      drops: [],
      who,
      side,
      objective,
      turn,
      opponents: args.opponents,
      counting: getWorldCounting(),
    };
    return commitToSitrep(
      context,
      inPlay.sitrep,
      { type: "interact", ...contest, overruled: true },
      {
        precedingEntries: [[computeStableId("undo", context.id), { type: "undo", event: event.id }]],
      },
    );
  },
});
