// These commands handle proposals, which are works that a player asks for. Until the GM accepts a proposal, it is only
// an outline on the map.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import type { Plan } from "../../rules/works/plan.js";
import { ownBlueprint } from "../../state/library/library.js";
import { workIdOf } from "../../state/preparation/preparation.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { Id } from "../../storage/values.js";
import { Direction, GivenPlan, GivenSteps, Name } from "../arguments.js";
import { command, type Context, needGm } from "../command.js";
import { refuse } from "../refusal.js";
import { drawnPlan, layWorks, needFootprint } from "../works/laying.js";
import { commitToPreparation, needOpenBoard } from "./shared.js";

const needProposal = (context: Context, id: string): Proposal =>
  needOpenBoard(context).proposals.find((proposal) => proposal.id === id) ?? refuse("no-proposal");

/**
 * Returns true if a plan's blueprint is one that Dig In ships, or matches the current version of one in the GM's
 * library.
 */
const isOffered = ({ blueprint }: Plan): boolean =>
  typeof blueprint === "string" || JSON.stringify(blueprint) === JSON.stringify(ownBlueprint(blueprint.name));

export const proposeWork = command({
  sender: "anyone",
  args: { name: Name, plan: GivenPlan, spot: Spot, direction: v.optional(Direction, 0), steps: GivenSteps },
  run(context, proposal) {
    if (needOpenBoard(context).proposals.length >= LIMITS.proposals)
      refuse("too-many-proposals", { limit: LIMITS.proposals });
    // The GM accepts a proposal with one click, so it must not carry prices that the player made up.
    if (!isOffered(proposal.plan)) needGm(context);
    const plan = drawnPlan(proposal.plan, proposal.steps);
    needFootprint(context.scene, plan, proposal);
    return commitToPreparation(context, { type: "propose", user: idOf(context.user), ...proposal, plan });
  },
});

export const acceptProposal = command({
  sender: "gm",
  args: { proposal: Id },
  makes: { from: "proposal", id: workIdOf },
  async run(context, args) {
    const { id, ...proposal } = needProposal(context, args.proposal);
    await layWorks(context.scene, [{ ...proposal, id: workIdOf(id), side: "pc", hidden: false, finished: false }]);
    await commitToPreparation(context, { type: "settle", proposal: id, accepted: true });
  },
});

/** The GM can decline any proposal, and a player can withdraw their own. */
export const declineProposal = command({
  sender: "anyone",
  args: { proposal: Id },
  run(context, args) {
    const { id, user } = needProposal(context, args.proposal);
    if (user !== context.user.id) needGm(context);
    return commitToPreparation(context, { type: "settle", proposal: id, accepted: false });
  },
});
