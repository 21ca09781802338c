// This file updates the walls, doors and stairs that houses change.
import { idOf } from "../../foundry/ids.js";
import { buildTabSignature } from "../../foundry/tab.js";
import { UNRESTRICTED } from "../../foundry/versions.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import type { Addon } from "../../rules/works/addons.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { type Alteration, buildAlterationUpdate } from "../../state/works/alterations.js";
import { listBarricades, listHouseWalls, listOpenings } from "../../state/works/house.js";
import { hasBuilt, type Work } from "../../state/works/work.js";
import { isWorkUnreadable, listWorks } from "../../state/works/works.js";

const ALTERING_ADDONS: Addon[] = ["firing-holes", "barricades", "stairs-removed"];

/**
 * Returns true if a work's blueprint has an add-on that changes a wall or a stair. The check is on the blueprint, so it
 * also covers a work that had such an effect before its last entry.
 */
export const mayAlterWalls = ({ plan }: Work): boolean =>
  ALTERING_ADDONS.some((addon) => addon in getBlueprint(plan).addons);

/** Collects the alterations that the scene's houses need, keyed by the id of the wall or the stair Region. */
function collectAlterations(scene: Scene): Map<string, Alteration> {
  const wanted = new Map<string, Alteration>();
  // Ruling: a hidden house changes nothing until it is revealed, because players would see or meet the change.
  for (const work of listWorks(scene).filter(({ hidden }) => !hidden)) {
    const addAlteration = (id: string, values: Alteration["values"]): void => {
      wanted.set(id, { work: work.id, values: { ...wanted.get(id)?.values, ...values } });
    };
    for (const { id } of hasBuilt(work, "firing-holes") ? listHouseWalls(work) : []) {
      if (work.links.hole.has(id)) addAlteration(id, { sight: UNRESTRICTED, light: UNRESTRICTED });
    }
    for (const { id, kind } of listBarricades(work)) {
      const forced = work.breached.has(id);
      if (kind === "door") addAlteration(id, { ds: CONST.WALL_DOOR_STATES[forced ? "OPEN" : "LOCKED"] });
      else if (forced) addAlteration(id, { move: UNRESTRICTED });
    }
    // A door can be opened, but a window lets nobody through unless it is changed.
    for (const { id, kind } of hasBuilt(work, "barricades") ? listOpenings(work) : []) {
      if (kind === "window" && work.links.escape.has(id)) addAlteration(id, { move: UNRESTRICTED });
    }
    if (work.ladderUp && hasBuilt(work, "stairs-removed"))
      for (const id of work.links.stair) addAlteration(id, { disabled: true });
  }
  return wanted;
}

/** Lists the updates that the scene's walls need, and those that its stairs need. */
function planAlterations(scene: Scene): { walls: { _id: string }[]; stairs: [RegionBehavior, object][] } {
  const wanted = collectAlterations(scene);
  const isSpared = (work: string): boolean => isWorkUnreadable(scene, work);
  return {
    walls: scene.walls.contents.flatMap((wall) => {
      const update = buildAlterationUpdate(wall, wanted.get(idOf(wall)), isSpared);
      return update ? [{ ...update, _id: idOf(wall) }] : [];
    }),
    stairs: scene.regions.contents.flatMap((region) =>
      region.behaviors.contents.flatMap((behavior): [RegionBehavior, object][] => {
        const update = buildAlterationUpdate(behavior, wanted.get(idOf(region)), isSpared);
        return update ? [[behavior, update]] : [];
      }),
    ),
  };
}

export function areAlterationsMade(scene: Scene): boolean {
  const { walls, stairs } = planAlterations(scene);
  return walls.length + stairs.length === 0;
}

export async function syncAlterations(scene: Scene): Promise<void> {
  const { walls, stairs } = planAlterations(scene);
  await updateSceneDocuments(scene, "Wall", walls);
  for (const [behavior, update] of stairs) await behavior.update(update, buildTabSignature(scene));
}
