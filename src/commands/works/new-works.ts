// These helpers build the first journal entry of a work, and create the Region that the work stands on.
import { buildFlagData } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { isTangled } from "../../geometry/course.js";
import type { Ring } from "../../geometry/plane.js";
import { requirePlan } from "../../rules/checked/plan.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { makesWallsAtFirst } from "../../rules/works/blueprint.js";
import { getBlueprint, type Plan } from "../../rules/works/plan.js";
import { computeFootprint, type Footprint, listLineSpaces, type Siting } from "../../state/works/footprint.js";
import { scatterMines } from "../../state/works/hazards.js";
import { buildEntryUpdate, createEmptyJournal } from "../../storage/journal.js";
import { type AnchoredHazard, WorkEntry } from "../../storage/works/entries.js";
import { refuse, requireValidInput, throwIfRefused } from "../refusal.js";
import { whyNoRoomForWorks } from "../scene-limits.js";
import { createDocumentsOrRefuse } from "../writes.js";

interface NewWork {
  /** This is the id of the work's opening entry. */
  id: string;
  name: string;
  plan: Plan;
  side: Side;
  hidden: boolean;
  finished: boolean;
  repeats?: boolean;
  hazards?: AnchoredHazard[];
  trapWeapon?: Weapon;
  walls?: boolean;
  entrance?: number;
}

export const WORK_COLOUR = "#8a6a3b";

export function buildOpeningEntry(scene: Scene, opening: NewWork, outline: Ring[]): WorkEntry {
  const { id, name, plan, side, hidden, finished, hazards: placed = [], trapWeapon, entrance } = opening;
  const walls = opening.walls ?? makesWallsAtFirst(getBlueprint(plan));
  const mines = scatterMines(scene, plan, outline, placed, id).map((mine) => ({ ...mine, scattered: true }));
  const hazards = [...placed, ...mines].map((hazard, index) => ({
    ...hazard,
    id: computeStableId(id, "hazard", index),
  }));
  const { repeatable } = getBlueprint(plan);
  return {
    type: "open",
    plan,
    name,
    side,
    hidden,
    finished,
    repeatable,
    ...(opening.repeats && { repeats: true }),
    ...(hazards.length > 0 && { hazards }),
    ...(trapWeapon && { trapWeapon }),
    ...(walls && { walls }),
    ...(entrance !== undefined && { entrance }),
  };
}

/** Sets a plan's length from the steps of a drawn line, because a line is priced by the spaces that it runs through. */
export function applyDrawnLength(plan: Plan, steps: number[] | undefined): Plan {
  if (!steps) return plan;
  const length = steps.length + 1;
  if (plan.length !== undefined && plan.length !== length) refuse("bad-argument", { field: "steps" });
  return requirePlan({ ...plan, length });
}

export function requireFootprint(scene: Scene, plan: Plan, siting: Siting): Footprint {
  const footprint = computeFootprint(scene, plan, siting);
  const wholeLine = siting.steps && listLineSpaces(scene, { ...footprint.laid, capacity: siting.steps.length + 1 });
  if (wholeLine && isTangled(wholeLine, scene.grid.size)) refuse("tangled");
  return footprint;
}

/**
 * Creates a Region for each site, with the site's id, all in one write. A drawn line stays exactly where it was drawn.
 */
export function createWorkRegions(scene: Scene, sites: (NewWork & Siting)[]): Promise<void> {
  throwIfRefused(whyNoRoomForWorks(scene, sites.length));
  const regions = sites.map((site) => {
    const plan = applyDrawnLength(site.plan, site.steps);
    const { data, laid, ring } = requireFootprint(scene, plan, { exact: !!site.steps, ...site });
    const entry = requireValidInput(WorkEntry, buildOpeningEntry(scene, { ...site, plan }, [ring]));
    const work = buildEntryUpdate(createEmptyJournal<WorkEntry>(), site.id, entry);
    return { _id: site.id, name: site.name, color: WORK_COLOUR, ...data, ...buildFlagData({ work, laid }) };
  });
  return createDocumentsOrRefuse(scene, "Region", ...regions);
}
