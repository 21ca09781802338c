// This file defines the drops that put works, their traps and their wire on the map.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { type Box, computeBounds, type Point } from "../../geometry/plane.js";
import { computeProposalOutline, listOpenProposals } from "../../state/preparation/preparation.js";
import { listSeenHazards } from "../../state/seen/hazards.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { computeFootprint } from "../../state/works/footprint.js";
import { getStoreyAt } from "../../state/works/hazards.js";
import type { SavedPlan } from "../../storage/library/library.js";
import { Id } from "../../storage/values.js";
import { HAZARDS } from "../../storage/works/entries.js";
import { defineDropType } from "../framework/drop-type.js";
import { computeSquareAt, findFreeSpot } from "../framework/free-spot.js";
import { submitCommand } from "../framework/submit-command.js";
import { chosenStoreys } from "./hazards-part.js";
import { moveWorkTo } from "./moving-part.js";
import { findOpenBuilder } from "./planning/builder.js";
import { requireSeenWork } from "./require-work.js";

/** Finds the nearest spot at which a planned work would lie on no other work or proposal. */
export function findRoomForWork(
  scene: Scene,
  { plan, direction }: Pick<SavedPlan, "plan" | "direction">,
  spot: Spot,
): Spot {
  const workBounds = listKnownWorks(scene)
    .filter(({ region }) => isOnLevel(region, spot.level))
    .map(({ bounds }) => bounds);
  const proposalBounds = listOpenProposals(scene).map((proposal) =>
    computeBounds(computeProposalOutline(scene, proposal)),
  );
  const computeBoundsAt = (candidate: Spot): Box =>
    computeBounds(computeFootprint(scene, plan, { spot: candidate, direction }).ring);
  return findFreeSpot(scene, spot, computeBoundsAt, [...workBounds, ...proposalBounds]);
}

/** This drop places a work, with the plan that the builder page shows at the moment of the drop. */
export const workDrop = defineDropType({
  schema: v.object({ kind: v.literal("work") }),
  place: (_scene, _drop, spot) => findOpenBuilder()?.place({ spot }),
  stepAside(scene, _drop, spot) {
    const design = findOpenBuilder()?.design;
    return design ? findRoomForWork(scene, design, spot) : spot;
  },
});

export const moveDrop = defineDropType({
  schema: v.object({ kind: v.literal("move"), work: Id }),
  place: (scene, { work }, spot) => moveWorkTo(requireSeenWork(scene, work), spot),
});

export const hazardDrop = defineDropType({
  schema: v.object({ kind: v.picklist(HAZARDS), work: Id }),
  place(scene, drop, spot) {
    const work = requireSeenWork(scene, drop.work);
    const storey = idOf(getStoreyAt(work, spot, chosenStoreys.get(work.id)));
    return submitCommand(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
  },
  stepAside(scene, { work, kind }, spot) {
    const getSpaceAt = (point: Point): Box => computeSquareAt(scene, point, 1);
    return findFreeSpot(scene, spot, getSpaceAt, listSeenHazards(requireSeenWork(scene, work), kind).map(getSpaceAt));
  },
});
