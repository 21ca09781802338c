import * as v from "valibot";
import { flagged } from "../../foundry/flags.js";
import { neighbours, snap } from "../../foundry/grid.js";
import { Spot } from "../../foundry/versions.js";
import {
  boundsOf,
  carried,
  contains,
  distance,
  isSamePoint,
  nearest,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import { firstStep, hasDirection, laidNow } from "../../state/works/footprint.js";
import { anchoredAt, anchorOf } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import type { Laid } from "../../storage/flag-values.js";
import { Id } from "../../storage/values.js";
import { Direction } from "../arguments.js";
import { command, commit, needKnownWork } from "../command.js";
import { refuse } from "../refusal.js";
import { needFootprint } from "./laying.js";

/** Computes where each hazard lies after a work has moved: as many spaces along the work and to its side as before. */
function carriedHazards(work: Work, from: Laid, to: Laid, ring: Ring): { id: string; u: number; v: number }[] {
  const { scene } = work;
  // A block does not turn, whatever direction it was given.
  const facing = hasDirection(work.built ?? work.plan) ? from : { ...from, direction: to.direction };
  const placed: (Point & { kind: string })[] = [];
  return [...work.hazards.values()]
    .filter(({ storey }) => storey === null)
    .map((hazard) => {
      const { id, kind } = hazard;
      const oldPoint = anchoredAt(scene, work.bounds, hazard);

      const exact = carried(oldPoint, firstStep(scene, facing), firstStep(scene, to));
      // Turning a work away from a diagonal can bring two hazards into one space, so neighbouring spaces are candidates
      // too.
      const spaces = [snap(scene, exact), ...(scene.grid.isGridless ? [] : neighbours(scene, exact))];
      const free = spaces.filter((space) => placed.every((other) => other.kind !== kind || !isSamePoint(other, space)));
      // A block of hexes has a different shape on every other row, so prefer spaces that keep the hazard inside or
      // outside the outline, as it was before.
      const onSameSide = free.filter((space) => contains([ring], space) === contains(work.outline, oldPoint));
      const newPoint = nearest(onSameSide.length > 0 ? onSameSide : free, (space) => distance(space, exact)) ?? exact;
      placed.push({ ...newPoint, kind });
      return { id, ...anchorOf(scene, boundsOf(ring), newPoint) };
    });
}

/**
 * Moves or turns a work. `spot` and `direction` mean the same as in `placeWork`. If the direction or the level is
 * omitted, the work keeps its current one.
 */
export const moveWork = command({
  sender: "gm",
  args: { work: Id, spot: Spot, direction: v.optional(Direction), exact: v.optional(v.boolean(), false) },
  run(context, { spot, direction, exact, ...args }) {
    const work = needKnownWork(context, args.work);
    const from = laidNow(work) ?? refuse("not-laid-out");
    // An upgrade adds no room until it is finished, so the footprint comes from the built plan if there is one.
    const plan = work.built ?? work.plan;
    const siting = { spot, direction: direction ?? from.direction, steps: from.steps, exact };
    const { data, laid, ring } = needFootprint(work.scene, plan, siting);
    const hazards = carriedHazards(work, from, laid, ring);
    return commit(context, work, { type: "move", hazards }, { ...data, ...flagged({ laid }) });
  },
});
