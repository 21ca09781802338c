import * as v from "valibot";
import { idOf, stableId } from "../../foundry/ids.js";
import { isObjective, sideOf, whoIs } from "../../foundry/tokens.js";
import { contestable, openContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { currentTurn, hasTheTurn, opponentsOf, turnsUsed } from "../../state/sitrep/turns.js";
import { rollsOf } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { counting } from "../../systems/system.js";
import { Ids, Overrule } from "../arguments.js";
import { command, type Context, needGm, needOwnToken } from "../command.js";
import { refuse } from "../refusal.js";
import { recheckContest, whyNotInteract } from "./interact-checks.js";
import { commitToSitrep, Later, needRunning, needTiming } from "./shared.js";

function needOpponents({ scene }: Context, opponents: string[], actingTokenId: string | null): void {
  if (opponents.some((id) => id === actingTokenId || !scene.tokens.has(id))) refuse("no-token");
}

/**
 * Returns true if the token has used up its Interact. Ruling: a player can Interact again only in a later turn of that
 * token's own, whereas the GM can do so in any later turn.
 */
function isSpent({ user }: Context, inPlay: SitrepInPlay, token: TokenDocument): boolean {
  const usedTurns = turnsUsed(inPlay, token);
  const turn = currentTurn(inPlay);
  return user.isGM || hasTheTurn(inPlay, token) ? !!turn && usedTurns.includes(turn) : usedTurns.length > 0;
}

/** Begins an Interact with an objective. The GM may name the `opponents` instead of having them found on the map. */
export const interact = command({
  sender: "anyone",
  args: { token: Id, objective: Id, overrule: Overrule, opponents: v.optional(Ids), later: Later },
  run(context, { objective: id, overrule, opponents, later, ...args }) {
    const token = needOwnToken(context, args.token);
    const inPlay = needRunning(context);
    if (overrule || opponents) needGm(context);
    if (opponents) needOpponents(context, opponents, args.token);
    const objective = context.scene.tokens.get(id);
    const isKnown = objective && inPlay.run.names.has(id) && (context.user.isGM || !objective.hidden);
    if (!isKnown || isObjective(token)) refuse("no-objective");
    const side = sideOf(token) ?? refuse("no-side", { name: token.name });
    const turn = currentTurn(inPlay);
    const reason = whyNotInteract(inPlay, token, side, id, overrule);
    if (reason) refuse(reason);
    // Beginning another contest would discard a roll that has already been seen.
    const hasRolledContest = openContests(inPlay).some(
      ({ who, answers }) => who.token === token.id && answers.length > 0,
    );
    if (hasRolledContest && !overrule) refuse("contest-open");
    if (isSpent(context, inPlay, token) && !overrule) refuse("already-used");
    return commitToSitrep(context, inPlay.sitrep, {
      type: "interact",
      ...needTiming(context, inPlay, later),
      who: whoIs(token),
      side,
      objective: id,
      turn,
      opponents: opponents ?? opponentsOf(inPlay, token, objective).map(idOf),
      overruled: overrule,
      counting: counting(),
    });
  },
});

/** Changes who opposes an open contest. If no opponent is left, the Interact succeeds. */
export const setOpponents = command({
  sender: "gm",
  args: { request: Id, opponents: Ids },
  async run(context, { request, opponents }) {
    const inPlay = needRunning(context);
    const contest = openContests(inPlay).find(({ id }) => id === request) ?? refuse("no-request");
    if (rollsOf(contest).opponent) refuse("opponent-rolled");
    needOpponents(context, opponents, contest.who.token);
    await recheckContest(context, inPlay, contest);
    return commitToSitrep(context, inPlay.sitrep, { type: "opponents", request, opponents });
  },
});

/** Undoes an Interact that nobody contested, and opens a contest in its place. */
export const contestInteract = command({
  sender: "gm",
  args: { event: Id, opponents: v.pipe(Ids, v.minLength(1)) },
  run(context, args) {
    const inPlay = needRunning(context);
    const event = contestable(inPlay);
    if (event?.id !== args.event || !event.who) refuse("moved-on");
    const { round, who, side, objective, turn = null } = event;
    needOwnToken(context, who.token ?? "");
    needOpponents(context, args.opponents, who.token);
    const contest = { round, drops: [], who, side, objective, turn, opponents: args.opponents, counting: counting() };
    return commitToSitrep(context, inPlay.sitrep, { type: "interact", ...contest, overruled: true }, [
      [stableId("undo", context.id), { type: "undo", event: event.id }],
    ]);
  },
});
