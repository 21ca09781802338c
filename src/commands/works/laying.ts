// These helpers build the first journal entry of a work, and create the Region that the work stands on.
import { flagged } from "../../foundry/flags.js";
import { stableId } from "../../foundry/ids.js";
import { isTangled } from "../../geometry/course.js";
import type { Ring } from "../../geometry/plane.js";
import { needPlan } from "../../rules/checked/plan.js";
import { LIMITS } from "../../rules/limits.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { blueprintOf, type Plan } from "../../rules/works/plan.js";
import { layOut, spacesAlong, type Footprint, type Siting } from "../../state/works/footprint.js";
import { scatter } from "../../state/works/hazards.js";
import { worksOf } from "../../state/works/works.js";
import { addition, emptyJournal } from "../../storage/journal.js";
import { WorkEntry, type AnchoredHazard } from "../../storage/works/entries.js";
import { needCreated } from "../command.js";
import { needSound, refuse } from "../refusal.js";

interface Opening {
  /** This is the id of the work's opening entry. */
  id: string;
  name: string;
  plan: Plan;
  side: Side;
  hidden: boolean;
  finished: boolean;
  hazards?: AnchoredHazard[];
}

export function checkRoomForWorks(scene: Scene, count: number): void {
  if (worksOf(scene).length + count > LIMITS.worksPerScene) refuse("too-many-works", { limit: LIMITS.worksPerScene });
}

export function openingEntry(scene: Scene, opening: Opening, outline: Ring[]): WorkEntry {
  const { id, name, plan, side, hidden, finished, hazards: placed = [] } = opening;
  const mines = scatter(scene, plan, outline, placed, id).map((mine) => ({ ...mine, scattered: true }));
  const hazards = [...placed, ...mines].map((hazard, index) => ({ ...hazard, id: stableId(id, "hazard", index) }));
  const { repeatable } = blueprintOf(plan);
  return { type: "open", plan, name, side, hidden, finished, repeatable, ...(hazards.length > 0 && { hazards }) };
}

/** Sets a plan's length from the steps of a drawn line, because a line is priced by the spaces that it runs through. */
export function drawnPlan(plan: Plan, steps: number[] | undefined): Plan {
  if (!steps) return plan;
  const length = steps.length + 1;
  if (plan.length !== undefined && plan.length !== length) refuse("bad-argument", { field: "steps" });
  return needPlan({ ...plan, length });
}

export function needFootprint(scene: Scene, plan: Plan, siting: Siting): Footprint {
  const footprint = layOut(scene, plan, siting);
  if (siting.steps && isTangled(spacesAlong(scene, footprint.laid), scene.grid.size)) refuse("tangled");
  return footprint;
}

/**
 * Creates a Region for each site, with the site's id, all in one write. A drawn line stays exactly where it was drawn.
 */
export function layWorks(scene: Scene, sites: (Opening & Siting)[]): Promise<void> {
  checkRoomForWorks(scene, sites.length);
  const regions = sites.map((site) => {
    const plan = drawnPlan(site.plan, site.steps);
    const { data, laid, ring } = needFootprint(scene, plan, { exact: !!site.steps, ...site });
    const entry = needSound(WorkEntry, openingEntry(scene, { ...site, plan }, [ring]));
    const work = addition(emptyJournal<WorkEntry>(), site.id, entry);
    return { _id: site.id, name: site.name, color: "#8a6a3b", ...data, ...flagged({ work, laid }) };
  });
  return needCreated(scene, "Region", ...regions);
}
