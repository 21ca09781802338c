// Works that a player asks for. Until the GM accepts one, it is nothing but an outline.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { workIdOf } from "../../state/preparation/preparation.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { Id } from "../../storage/values.js";
import { Direction, GivenPlan, Name } from "../arguments.js";
import { command, needGm, type Context } from "../command.js";
import { refuse } from "../refusal.js";
import { layWork } from "../works/planning.js";
import { commitToPreparation, needOpenBoard } from "./shared.js";

const needProposal = (context: Context, id: string): Proposal =>
  needOpenBoard(context).proposals.find((proposal) => proposal.id === id) ?? refuse("no-proposal");

export const proposeWork = command(
  "anyone",
  { name: Name, plan: GivenPlan, spot: Spot, direction: v.optional(Direction, 0) },
  (context, proposal) => {
    if (needOpenBoard(context).proposals.length >= LIMITS.proposals)
      refuse("too-many-proposals", { limit: LIMITS.proposals });
    // One click must not accept prices that the player made up.
    if (typeof proposal.plan.blueprint !== "string") needGm(context);
    return commitToPreparation(context, { type: "propose", user: idOf(context.user), ...proposal });
  },
);

const accepting = command("gm", { proposal: Id }, async (context, args) => {
  const { id, name, plan, spot, direction } = needProposal(context, args.proposal);
  const opening = { name, plan, side: "pc", hidden: false, finished: false } as const;
  await layWork(context.scene, workIdOf(id), opening, spot, direction);
  await commitToPreparation(context, { type: "settle", proposal: id, accepted: true });
});

export const acceptProposal: typeof accepting = {
  ...accepting,
  makes: (input) => (v.is(v.object({ proposal: Id }), input) ? workIdOf(input.proposal) : undefined),
};

/** The GM can decline any, and a player can withdraw their own. */
export const declineProposal = command("anyone", { proposal: Id }, (context, args) => {
  const { id, user } = needProposal(context, args.proposal);
  if (user !== context.user.id) needGm(context);
  return commitToPreparation(context, { type: "settle", proposal: id, accepted: false });
});
