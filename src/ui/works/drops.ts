// This file defines the drops that put works, their traps and their wire on the map.
import * as v from "valibot";
import { refuse } from "../../commands/refusal.js";
import { idOf } from "../../foundry/ids.js";
import { isOnLevel, Spot } from "../../foundry/versions.js";
import { boundsOf, type Box, type Point } from "../../geometry/plane.js";
import { outlineOfProposal, proposalsOn } from "../../state/preparation/preparation.js";
import { seenHazards } from "../../state/seen/hazards.js";
import { knownWork, knownWorks } from "../../state/seen/works.js";
import { layOut } from "../../state/works/footprint.js";
import { storeyAt } from "../../state/works/hazards.js";
import type { SeenWork } from "../../state/works/work.js";
import type { SavedPlan } from "../../storage/library/library.js";
import { Id } from "../../storage/values.js";
import { HAZARDS } from "../../storage/works/entries.js";
import { dropType, squareAt } from "../framework/drop-type.js";
import { order } from "../framework/order.js";
import { freeSpot } from "../framework/viewport.js";
import { chosenStoreys } from "./hazards-part.js";
import { moveTo } from "./moving-part.js";
import { shownBuilder } from "./planning/builder.js";

/** Finds the nearest spot at which a planned work would lie on no other work or proposal. */
export function findRoomForWork(
  scene: Scene,
  { plan, direction }: Pick<SavedPlan, "plan" | "direction">,
  spot: Spot,
): Spot {
  const workBounds = knownWorks(scene)
    .filter(({ region }) => isOnLevel(region, spot.level))
    .map(({ bounds }) => bounds);
  const proposalBounds = proposalsOn(scene).map((proposal) => boundsOf(outlineOfProposal(scene, proposal)));
  const computeBoundsAt = (candidate: Spot): Box => boundsOf(layOut(scene, plan, { spot: candidate, direction }).ring);
  return freeSpot(scene, spot, computeBoundsAt, [...workBounds, ...proposalBounds]);
}

const needDroppedWork = (scene: Scene, id: string): SeenWork => knownWork(scene, id) ?? refuse("no-work");

/** This drop places a work, with the plan that the builder window shows at the moment of the drop. */
export const workDrop = dropType({
  schema: v.object({ kind: v.literal("work") }),
  place: (_scene, _drop, spot) => shownBuilder()?.place({ spot }),
  stepAside(scene, _drop, spot) {
    const design = shownBuilder()?.design;
    return design ? findRoomForWork(scene, design, spot) : spot;
  },
});

export const moveDrop = dropType({
  schema: v.object({ kind: v.literal("move"), work: Id }),
  place: (scene, { work }, spot) => moveTo(needDroppedWork(scene, work), spot),
});

export const hazardDrop = dropType({
  schema: v.object({ kind: v.picklist(HAZARDS), work: Id }),
  place(scene, drop, spot) {
    const work = needDroppedWork(scene, drop.work);
    const storey = idOf(storeyAt(work, spot, chosenStoreys.get(work.id)));
    return order(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
  },
  stepAside(scene, { work, kind }, spot) {
    const getSpaceAt = (point: Point): Box => squareAt(scene, point, 1);
    return freeSpot(scene, spot, getSpaceAt, seenHazards(needDroppedWork(scene, work), kind).map(getSpaceAt));
  },
});
