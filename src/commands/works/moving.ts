import * as v from "valibot";
import { buildFlagData } from "../../foundry/flags.js";
import { Spot } from "../../foundry/versions.js";
import { containsPoint, type Ring, transformPoint } from "../../geometry/plane.js";
import { getFirstStep, hasDirection } from "../../state/works/footprint.js";
import { anchorHazards, toHazardPoint } from "../../state/works/hazard-anchors.js";
import { findCurrentLaid } from "../../state/works/laid-regions.js";
import type { Work } from "../../state/works/work.js";
import type { RegionLayout } from "../../storage/flag-values.js";
import { Id } from "../../storage/values.js";
import { Direction } from "../arguments.js";
import { command } from "../command.js";
import { requireKnownWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";
import { requireFootprint } from "./new-works.js";

/** Computes where each hazard lies after a work has moved: as many spaces along the work and to its side as before. */
function computeMovedHazards(
  work: Work,
  from: RegionLayout,
  to: RegionLayout,
  ring: Ring,
): { id: string; u: number; v: number }[] {
  const { scene } = work;
  // A block does not turn, whatever direction it was given.
  const facing = hasDirection(work.built ?? work.plan) ? from : { ...from, direction: to.direction };
  const wanted = [...work.hazards.values()]
    .filter(({ storey }) => storey === null)
    .map((hazard) => {
      const oldPoint = toHazardPoint(scene, work.bounds, hazard);
      const point = transformPoint(oldPoint, getFirstStep(scene, facing), getFirstStep(scene, to));
      return { id: hazard.id, kind: hazard.kind, point, isInside: containsPoint(work.outline, oldPoint) };
    });
  return anchorHazards(scene, [ring], wanted).map(({ id, u, v }) => ({ id, u, v }));
}

/**
 * Moves or turns a work. `spot` and `direction` mean the same as in `placeWork`. If the direction or the level is
 * omitted, the work keeps its current one.
 */
export const moveWork = command({
  sender: "gm",
  args: { work: Id, spot: Spot, direction: v.optional(Direction), exact: v.optional(v.boolean(), false) },
  run(context, { spot, direction, exact, ...args }) {
    const work = requireKnownWork(context, args.work);
    const from = findCurrentLaid(work) ?? refuse("not-laid-out");
    // An upgrade adds no room until it is finished, so the footprint comes from the built plan if there is one.
    const plan = work.built ?? work.plan;
    const siting = { spot, direction: direction ?? from.direction, steps: from.steps, exact };
    const { data, laid, ring } = requireFootprint(work.scene, plan, siting);
    const hazards = computeMovedHazards(work, from, laid, ring);
    return commitToWork(context, work, { type: "move", hazards }, { ...data, ...buildFlagData({ laid }) });
  },
});
