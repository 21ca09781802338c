// These commands handle proposals, which are works that a player asks for. Until the GM accepts a proposal, it is only
// an outline on the map.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import type { Plan } from "../../rules/works/plan.js";
import { findOwnBlueprint } from "../../state/library/library.js";
import { findPreparation, getProposedWorkId } from "../../state/preparation/preparation.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { Id } from "../../storage/values.js";
import { Direction, Name, PlanArgument, StepsArgument } from "../arguments.js";
import { checkSenderIsGm, command, type CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { applyDrawnLength, createWorkRegions, requireFootprint } from "../works/new-works.js";
import { commitToPreparation, requireOpenBoard } from "./shared.js";

const requireProposal = (context: CommandContext, id: string): Proposal =>
  requireOpenBoard(context).proposals.find((proposal) => proposal.id === id) ?? refuse("no-proposal");

/**
 * Returns true if a plan's blueprint is one that Dig In ships, or matches the current version of one in the GM's
 * library.
 */
const usesOfferedBlueprint = ({ blueprint }: Plan): boolean =>
  typeof blueprint === "string" || JSON.stringify(blueprint) === JSON.stringify(findOwnBlueprint(blueprint.name));

export const proposeWork = command({
  sender: "anyone",
  args: { name: Name, plan: PlanArgument, spot: Spot, direction: v.optional(Direction, 0), steps: StepsArgument },
  run(context, proposal) {
    if (requireOpenBoard(context).proposals.length >= LIMITS.proposals)
      refuse("too-many-proposals", { limit: LIMITS.proposals });
    // The GM accepts a proposal with one click, so it must not carry prices that the player made up.
    if (!usesOfferedBlueprint(proposal.plan) || proposal.plan.budget !== undefined) checkSenderIsGm(context);
    const plan = applyDrawnLength(proposal.plan, proposal.steps);
    requireFootprint(context.scene, plan, proposal);
    return commitToPreparation(context, { type: "propose", user: idOf(context.user), ...proposal, plan });
  },
});

export const acceptProposal = command({
  sender: "gm",
  args: { proposal: Id },
  makes: { from: "proposal", id: getProposedWorkId },
  async run(context, args) {
    // A proposal whose work stands but whose answer was never stored is left from an interrupted attempt.
    const isInterrupted = context.scene.regions.has(getProposedWorkId(args.proposal));
    const unanswered = isInterrupted ? findPreparation(context.scene)?.proposals.get(args.proposal) : undefined;
    const { id, ...proposal } = unanswered ?? requireProposal(context, args.proposal);
    await createWorkRegions(context.scene, [
      { ...proposal, id: getProposedWorkId(id), side: "pc", hidden: false, finished: false },
    ]);
    await commitToPreparation(context, { type: "settle", proposal: id, accepted: true });
  },
});

/** The GM can decline any proposal, and a player can withdraw their own. */
export const declineProposal = command({
  sender: "anyone",
  args: { proposal: Id },
  run(context, args) {
    const { id, user } = requireProposal(context, args.proposal);
    if (user !== context.user.id) checkSenderIsGm(context);
    return commitToPreparation(context, { type: "settle", proposal: id, accepted: false });
  },
});
