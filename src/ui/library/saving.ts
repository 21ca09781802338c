// This file saves entries, such as a plan or a layout, to the library under a name.
import { refuse } from "../../commands/refusal.js";
import { snapToSpace } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { computeBounds, getBoxCentre } from "../../geometry/plane.js";
import { getLibrary } from "../../state/library/library.js";
import { listLayoutHazards } from "../../state/seen/hazards.js";
import { canMakeWalls } from "../../state/siege/outlines.js";
import { findCurrentLaid } from "../../state/works/laid-regions.js";
import type { SeenWork } from "../../state/works/work.js";
import {
  findEntryByName,
  type Library,
  type SavedLayout,
  type SavedPlan,
  type Shelf,
} from "../../storage/library/library.js";
import { askToConfirm } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { getBlueprintName } from "../works/planning/plan-text.js";

/**
 * Saves an entry to the library, and returns true if it was saved. The GM is asked before another entry of the same
 * name is replaced. `previousName` is the name that the entry was saved under before, if any.
 */
export async function saveLibraryEntry<TargetShelf extends Shelf>(
  scene: Scene,
  shelf: TargetShelf,
  entry: Library[TargetShelf][number],
  previousName?: string,
): Promise<boolean> {
  const entries: { name: string }[] = getLibrary()[shelf];
  const sameNamed = findEntryByName(entries, entry.name);
  const replacesAnother = sameNamed && sameNamed !== findEntryByName(entries, previousName ?? "");
  if (
    replacesAnother &&
    !(await askToConfirm(t("Library.replace"), [t("Library.replaceHint", { name: sameNamed.name })]))
  )
    return false;
  await submitCommand(scene, "saveToLibrary", { [shelf]: [entry] });
  const previous = findEntryByName(entries, previousName ?? "");
  if (previous && previous !== sameNamed)
    await submitCommand(scene, "removeFromLibrary", { shelf, name: previous.name });
  showNotification("info", t("Library.saved", { name: entry.name }));
  return true;
}

/** Saves a plan to the library. A plan without a name is named after its blueprint. */
export function savePlanToLibrary(scene: Scene, design: SavedPlan): Promise<boolean> {
  const taken = getLibrary().plans.map(({ name }) => name);
  return saveLibraryEntry(scene, "plans", {
    ...design,
    name: design.name || buildUnusedName(getBlueprintName(design.plan), taken),
  });
}

/**
 * Builds a layout from the current positions of the works that Dig In laid out. The layout does not include their tests
 * or wear.
 */
export function buildSavedLayout(name: string, works: SeenWork[]): SavedLayout {
  const laidOut = works.flatMap((work) => {
    const laid = findCurrentLaid(work);
    return laid ? { work, laid } : [];
  });
  const [first] = laidOut;
  if (!first) refuse("needs-works");
  const { scene } = first.work;
  const middle = snapToSpace(scene, getBoxCentre(computeBounds(laidOut.map(({ work }) => getBoxCentre(work.bounds)))));
  const toSpaces = (pixels: number): number => Math.round((1000 * pixels) / scene.grid.size) / 1000;
  return {
    name,
    works: laidOut.map(({ work, laid: { start, direction, steps } }) => ({
      name: work.name,
      plan: work.built ?? work.plan,
      direction,
      side: work.side,
      hidden: work.hidden,
      finished: !!work.built,
      offset: { x: toSpaces(start.x - middle.x), y: toSpaces(start.y - middle.y) },
      ...(steps && { steps }),
      hazards: listLayoutHazards(work),
      ...(work.trapWeapon && { trapWeapon: work.trapWeapon }),
      ...(canMakeWalls(work) && { walls: work.walls, entrance: work.entrance }),
    })),
  };
}
