// The commands for actions at works share these helpers.
import * as v from "valibot";
import { Spot } from "../../foundry/versions.js";
import { isSamePoint } from "../../geometry/plane.js";
import { toWho } from "../../state/characters/identity.js";
import { getCurrentMoment, type Moment } from "../../state/moments.js";
import { seesBreakable } from "../../state/seen/siege.js";
import { toViewer } from "../../state/seen/viewer.js";
import {
  type Breakable,
  canReachBreakable,
  findBreakableAt,
  getBreakableSpot,
  listBreakables,
} from "../../state/siege/breakables.js";
import { type BreakableAction, SUITS_ACTION } from "../../state/siege/targets.js";
import type { Who } from "../../storage/requests.js";
import { Id, type RolledCheck } from "../../storage/values.js";
import { CheckArgument, Name, PlaceArgument } from "../arguments.js";
import type { CommandContext } from "../command.js";
import { requireOwnToken, requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";

/** Every action that calls for a test takes these arguments. `skill` only says what was rolled. */
export const TEST_ARGS = { token: Id, skill: v.optional(Name), check: CheckArgument };

/** A spool of wire can lie in the same space as a section. `spool` then says which of the two is meant. */
export const TARGET_ARGS = { work: Id, at: PlaceArgument, spool: v.optional(v.boolean()) };

interface TargetArguments {
  work: string;
  at: v.InferOutput<typeof PlaceArgument>;
  spool?: boolean;
}

/** Returns the target of an action. One that the sender cannot see is refused as if it were not there. */
export function requireTarget(
  context: CommandContext,
  { work, at, spool }: TargetArguments,
  action: BreakableAction,
): Breakable {
  const seen = listBreakables(requireWork(context, work))
    .filter((other) => seesBreakable(other, toViewer(context.user)))
    .filter(({ kind }) => spool === undefined || spool === (kind === "spool"));
  const nearest = findBreakableAt(seen, at) ?? refuse("no-section");
  // Of a spool and a section in one space, only one may suit the action.
  const inSamePlace = seen.filter((other) => isSamePoint(other, nearest) && other.region === nearest.region);
  return inSamePlace.find(SUITS_ACTION[action]) ?? refuse(`unsuited.${action}`);
}

export function requireTargetInReach(
  context: CommandContext,
  args: TargetArguments & { token: string },
  action: BreakableAction,
): { token: TokenDocument; target: Breakable } {
  const token = requireOwnToken(context, args.token);
  const target = requireTarget(context, args, action);
  return canReachBreakable(token, target) ? { token, target } : refuse("not-next-to-it");
}

export const buildTargetFields = (target: Breakable): { target: string; at: Spot } => ({
  target: target.key,
  at: getBreakableSpot(target),
});

export const buildTestFields = <Rolled extends RolledCheck | undefined>(
  { scene }: CommandContext,
  token: TokenDocument,
  skill: string,
  check: Rolled,
): Moment & { who: Who; skill: string; check: Rolled } => ({
  who: toWho(token),
  skill,
  check,
  ...getCurrentMoment(scene),
});
