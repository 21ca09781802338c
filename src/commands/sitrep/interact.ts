import * as v from "valibot";
import { rollsOf, type Contest } from "../../storage/sitrep/fold.js";
import { Id, Ids } from "../../storage/values.js";
import { interactRefusal, type Side } from "../../rules/index.js";
import { counting } from "../../state/characters.js";
import { currentTurn, hasInteracted, opponentsOf } from "../../state/sitrep/turns.js";
import { idOf, stableId } from "../../foundry/flags.js";
import { areAdjacent } from "../../foundry/grid.js";
import { openContests, type Standing } from "../../state/sitrep/sitreps.js";
import { isDefeated, isObjective, sideOf, whoIs } from "../../foundry/tokens.js";
import { command, needGm, ownToken, type Context } from "../command.js";
import { Refusal, refuse } from "../refusal.js";
import { commitToSitrep, Later, running, timing } from "./running.js";

/** The GM can overrule what the map says, but not an Interact that would change nothing. */
function whyNot(standing: Standing, token: TokenDocument, side: Side, id: string, overruled: boolean): string | null {
  const { run, state, sitrep } = standing;
  const objective = sitrep.scene.tokens.get(id);
  const pointless = interactRefusal(run.setup, state, { side, objective: id });
  if (pointless || !objective) return pointless ?? "objective-removed";
  if (overruled) return null;
  if (isDefeated(token)) return "defeated";
  return areAdjacent(sitrep.scene, token, objective) ? null : "too-far";
}

function needOpponents({ scene }: Context, opponents: string[], actor: string | null): void {
  if (opponents.some((id) => id === actor || !scene.tokens.has(id))) refuse("no-token");
}

/** The GM may name the `opponents` instead of having them found. */
export const interact = command(
  "anyone",
  { token: Id, objective: Id, overrule: v.optional(v.boolean(), false), opponents: v.optional(Ids), later: Later },
  (context, { objective: id, overrule, opponents, later, ...args }) => {
    const token = ownToken(context, args.token);
    const standing = running(context);
    if (overrule || opponents) needGm(context);
    if (opponents) needOpponents(context, opponents, args.token);
    const objective = context.scene.tokens.get(id);
    const known = objective && standing.run.names.has(id) && (context.user.isGM || !objective.hidden);
    if (!known || isObjective(token)) refuse("no-objective");
    const side = sideOf(token) ?? refuse("no-side", { name: token.name });
    const turn = currentTurn(standing);
    const reason = whyNot(standing, token, side, id, overrule);
    if (reason) refuse(reason);
    if (!overrule && turn && hasInteracted(standing, token, turn)) refuse("already-used");
    // Beginning again would throw away a roll that has been seen.
    const begun = openContests(standing).some(
      ({ who, answers, turn: then }) => who.token === token.id && answers.length > 0 && turn && then === turn,
    );
    if (begun && !overrule) refuse("contest-open");
    return commitToSitrep(context, standing.sitrep, {
      type: "interact",
      ...timing(context, standing, later),
      who: whoIs(token),
      side,
      objective: id,
      turn,
      opponents: opponents ?? opponentsOf(standing, token, objective).map(idOf),
      overruled: overrule,
      counting: counting(),
    });
  },
);

/** An Interact must still be possible when it resolves. If it is not, the contest is cancelled and spends nothing. */
export async function recheckContest(context: Context, standing: Standing, contest: Contest): Promise<void> {
  const token = context.scene.tokens.get(contest.who.token ?? "") ?? refuse("no-token");
  const reason = whyNot(standing, token, contest.side, contest.objective, contest.overruled);
  if (!reason) return;
  const id = stableId("cancel", contest.id);
  await commitToSitrep({ ...context, id }, standing.sitrep, { type: "cancel", request: contest.id });
  refuse("contest-off", { reason: new Refusal(reason).message });
}

/** With nobody left to oppose it, the Interact succeeds. */
export const setOpponents = command("gm", { request: Id, opponents: Ids }, async (context, { request, opponents }) => {
  const standing = running(context);
  const contest = openContests(standing).find(({ id }) => id === request) ?? refuse("no-request");
  if (rollsOf(contest).opponent) refuse("opponent-rolled");
  needOpponents(context, opponents, contest.who.token);
  await recheckContest(context, standing, contest);
  return commitToSitrep(context, standing.sitrep, { type: "opponents", request, opponents });
});
