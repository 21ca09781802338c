import * as v from "valibot";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { displaceToken } from "../../foundry/token-moves.js";
import { findNearest, measureTurn } from "../../geometry/plane.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { ACTION_SKILLS } from "../../rules/siege/actions.js";
import { type Climb, listClimbs } from "../../state/siege/climbing.js";
import { CheckArgument, Direction } from "../arguments.js";
import { command } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";
import { buildTestFields, TEST_ARGS } from "./shared.js";

/** A given direction names the way across that is within this many degrees of it. */
const DIRECTION_TOLERANCE = 25;

function requireClimb(scene: Scene, token: TokenDocument, direction: number | undefined): Climb {
  const measureOffset = (climb: Climb): number => Math.abs(measureTurn(climb.direction, direction ?? climb.direction));
  const climbs = listClimbs(scene, token).filter((climb) => measureOffset(climb) <= DIRECTION_TOLERANCE);
  const free = climbs.filter(({ isBlocked }) => !isBlocked);
  return findNearest(free, measureOffset) ?? refuse(climbs.length > 0 ? "no-room-to-land" : "no-wall-to-climb");
}

/**
 * Takes a token over the wall next to it, or off the wall that it stands on. Without a direction it takes the shortest
 * way. A token that flies or steps off needs no check.
 */
export const climbWall = command({
  sender: "anyone",
  args: { ...TEST_ARGS, check: v.optional(CheckArgument), direction: v.optional(Direction) },
  async run(context, { skill = ACTION_SKILLS.climb[0], ...args }) {
    const token = requireOwnToken(context, args.token);
    const { work, direction, to, manner } = requireClimb(context.scene, token, args.direction);
    const check = manner === "climb" ? (args.check ?? refuse("bad-argument", { field: "check" })) : undefined;
    const { x, y, elevation } = getTokenPlacement(token);
    await commitToWork(context, work, {
      type: "climb",
      ...buildTestFields(context, token, skill, check),
      direction,
      from: { x, y, elevation },
      to: { ...to, elevation },
    });
    // The token moves after the entry is stored, or a command that is run again would take it back over the wall. The
    // move is an ordinary one, so that the token meets any trap where it lands.
    if (!check || isSuccess(check)) await displaceToken(token, { ...to, elevation });
  },
});
