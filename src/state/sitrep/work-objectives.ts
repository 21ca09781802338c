// In Dig In's own sitreps an objective can be a work. The GM marks one by making its Region a zone that is fought over.
import { idOf } from "../../foundry/ids.js";
import { findSectionStrength } from "../../rules/siege/strength.js";
import { hasZones, isLastStand } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { getBlueprint, isBuilding } from "../../rules/works/plan.js";
import { type Breakable, listBreakables } from "../siege/breakables.js";
import type { Work } from "../works/work.js";
import { findWork, isWorkUnreadable, listWorks } from "../works/works.js";
import type { Zone } from "./sitrep.js";
import { listZonesWithRole } from "./zones.js";

/** A house's barricades and a work's spools of wire can fall without the work being destroyed. */
const listOwnSections = (work: Work): Breakable[] => listBreakables(work).filter(({ kind }) => kind === "section");

export const canBeHeld = ({ plan }: Pick<Work, "plan">): boolean => hasSlots(getBlueprint(plan));
const canBeDestroyed = ({ plan }: Work): boolean => !isBuilding(plan) && !!findSectionStrength(getBlueprint(plan));

/** Ruling: a work is destroyed once all of its sections have fallen, or the GM has demolished it. */
export function isWorkDestroyed(scene: Scene, id: string): boolean {
  const work = findWork(scene, id);
  if (!work) return !isWorkUnreadable(scene, id);
  const sections = listOwnSections(work);
  return sections.length > 0 && sections.every(({ hp }) => hp === 0);
}

/**
 * Lists the works that can be objectives of the preset: the PCs' own in a last stand, and the enemy's in an assault.
 */
export function listMarkableWorks(scene: Scene, chosen: ChosenPreset): Work[] {
  const suitsPreset = (work: Work): boolean =>
    isLastStand(chosen)
      ? work.side === "pc" && canBeDestroyed(work)
      : work.side === "npc" && !!work.built && (canBeHeld(work) || canBeDestroyed(work));
  return isFoughtOverWorks(chosen)
    ? listWorks(scene).filter((work) => suitsPreset(work) && !isWorkDestroyed(scene, work.id))
    : [];
}

/**
 * Lists the zones that the preset would have as objectives. A last stand has only works, and an assault plain zones
 * too.
 */
export function listObjectiveZones(scene: Scene, chosen: ChosenPreset): Zone[] {
  const markable = new Set(listMarkableWorks(scene, chosen).map(idOf));
  const isObjectiveZone = ({ id }: Zone): boolean =>
    isFoughtOverWorks(chosen) && findWork(scene, id) ? markable.has(id) : hasZones(chosen);
  return listZonesWithRole(scene, "control").filter(isObjectiveZone);
}
