// These commands search for the other side's traps and mines, and clear them.
import * as v from "valibot";
import { getBodyAtPoint, getTokenCentre, isWithinRadius } from "../../foundry/grid.js";
import { findNearest, measureDistance } from "../../geometry/plane.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { ACTION_SKILLS, SEARCH_SPACES } from "../../rules/siege/actions.js";
import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import { getTrapWeapon } from "../../state/library/weapons.js";
import { isTrapKnown } from "../../state/seen/siege.js";
import { ANY_GM, ANY_PLAYER, toViewer } from "../../state/seen/viewer.js";
import { listTrapsNear } from "../../state/siege/traps.js";
import { PlaceArgument } from "../arguments.js";
import { command } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToScene, commitToWork } from "../writes.js";
import { buildTestFields, TEST_ARGS } from "./shared.js";

/** A success finds every trap and mine near the token. A failure looks the same as a search of empty ground. */
export const searchForMines = command({
  sender: "anyone",
  args: TEST_ARGS,
  async run(context, { skill = ACTION_SKILLS.search[0], check, ...args }) {
    const { scene } = context;
    const token = requireOwnToken(context, args.token);
    const near = isSuccess(check) ? listTrapsNear(scene, token, SEARCH_SPACES) : [];
    const found = near
      .filter((other) => !isTrapKnown(other, token.hidden ? ANY_GM : ANY_PLAYER))
      .map(({ work, trap }) => ({ work: work.id, opened: work.opened, hazard: trap.id }));
    await commitToScene(context, { type: "search", ...buildTestFields(context, token, skill, check), found });
    await copyEntriesToWorks(scene);
  },
});

/** A success makes a known trap or mine harmless, and a failure sets it off. Without `at`, the nearest is meant. */
export const clearMine = command({
  sender: "anyone",
  args: { ...TEST_ARGS, at: v.optional(PlaceArgument) },
  run(context, { skill = ACTION_SKILLS.clear[0], check, at, ...args }) {
    const { scene, user } = context;
    const token = requireOwnToken(context, args.token);
    const known = listTrapsNear(scene, token, 1)
      .filter((near) => isTrapKnown(near, toViewer(user)))
      .filter(({ trap }) => !at || isWithinRadius(scene, getBodyAtPoint(scene, at), getBodyAtPoint(scene, trap), 0));
    const { work, trap } =
      findNearest(known, (near) => measureDistance(near.trap, at ?? getTokenCentre(scene, token))) ??
      refuse("no-known-mine");
    // Upkeep lands the blast of a trap that goes off.
    return commitToWork(context, work, {
      type: "clear",
      ...buildTestFields(context, token, skill, check),
      hazard: trap.id,
      explosion: { weapon: getTrapWeapon(work), home: work.id },
    });
  },
});
