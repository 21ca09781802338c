import * as v from "valibot";
import { areAdjacent } from "../../foundry/grid.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { isObjective, sideOf, whoIs } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { interactRefusal } from "../../rules/sitrep/play.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { isDefeated } from "../../state/defeat.js";
import { isHandling } from "../../state/sitrep/carrying.js";
import { contestable, openContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { calledOffId, currentTurn, hasTheTurn, opponentsOf, turnsUsed } from "../../state/sitrep/turns.js";
import { rollsOf, type Contest } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { counting } from "../../systems/system.js";
import { Ids, Overrule } from "../arguments.js";
import { command, needGm, needOwnToken, type Context } from "../command.js";
import { refuse, type RefusalCode } from "../refusal.js";
import { commitToSitrep, Later, needRunning, needTiming } from "./shared.js";

/** The GM can overrule what the map says, but not an Interact that would change nothing. */
function whyNot(
  inPlay: SitrepInPlay,
  token: TokenDocument,
  side: Side,
  id: string,
  overruled: boolean,
): RefusalCode | null {
  const { run, state, sitrep } = inPlay;
  const objective = sitrep.scene.tokens.get(id);
  const pointless = interactRefusal(run.setup, state, { side, objective: id });
  if (pointless || !objective) return pointless ?? "objective-removed";
  if (overruled) return null;
  if (isHaul(run.setup) && !isHandling(inPlay, token)) return "not-handling";
  if (isDefeated(token)) return "defeated";
  return areAdjacent(sitrep.scene, token, objective) ? null : "too-far";
}

function needOpponents({ scene }: Context, opponents: string[], actor: string | null): void {
  if (opponents.some((id) => id === actor || !scene.tokens.has(id))) refuse("no-token");
}

/** Ruling: a player's second Interact needs a new turn of their token's own. The GM's needs any new turn. */
function isSpent({ user }: Context, inPlay: SitrepInPlay, token: TokenDocument): boolean {
  const used = turnsUsed(inPlay, token);
  const turn = currentTurn(inPlay);
  return user.isGM || hasTheTurn(inPlay, token) ? !!turn && used.includes(turn) : used.length > 0;
}

/** The GM may name the `opponents` instead of having them found. */
export const interact = command(
  "anyone",
  { token: Id, objective: Id, overrule: Overrule, opponents: v.optional(Ids), later: Later },
  (context, { objective: id, overrule, opponents, later, ...args }) => {
    const token = needOwnToken(context, args.token);
    const inPlay = needRunning(context);
    if (overrule || opponents) needGm(context);
    if (opponents) needOpponents(context, opponents, args.token);
    const objective = context.scene.tokens.get(id);
    const known = objective && inPlay.run.names.has(id) && (context.user.isGM || !objective.hidden);
    if (!known || isObjective(token)) refuse("no-objective");
    const side = sideOf(token) ?? refuse("no-side", { name: token.name });
    const turn = currentTurn(inPlay);
    const reason = whyNot(inPlay, token, side, id, overrule);
    if (reason) refuse(reason);
    // Beginning again would throw away a roll that has been seen.
    const begun = openContests(inPlay).some(({ who, answers }) => who.token === token.id && answers.length > 0);
    if (begun && !overrule) refuse("contest-open");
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
);

/** An Interact must still be possible when it resolves. If it is not, the contest is cancelled and spends nothing. */
export async function recheckContest(context: Context, inPlay: SitrepInPlay, contest: Contest): Promise<void> {
  const token = context.scene.tokens.get(contest.who.token ?? "") ?? refuse("no-token");
  const reason = whyNot(inPlay, token, contest.side, contest.objective, contest.overruled);
  if (!reason) return;
  const id = calledOffId(contest.id);
  await commitToSitrep({ ...context, id }, inPlay.sitrep, { type: "cancel", request: contest.id });
  refuse("contest-off", {}, { code: reason, params: {} });
}

/** With nobody left to oppose it, the Interact succeeds. */
export const setOpponents = command("gm", { request: Id, opponents: Ids }, async (context, { request, opponents }) => {
  const inPlay = needRunning(context);
  const contest = openContests(inPlay).find(({ id }) => id === request) ?? refuse("no-request");
  if (rollsOf(contest).opponent) refuse("opponent-rolled");
  needOpponents(context, opponents, contest.who.token);
  await recheckContest(context, inPlay, contest);
  return commitToSitrep(context, inPlay.sitrep, { type: "opponents", request, opponents });
});

/** Takes back an Interact that nobody contested, and opens the contest in its place. */
export const contestInteract = command("gm", { event: Id, opponents: v.pipe(Ids, v.minLength(1)) }, (context, args) => {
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
});
