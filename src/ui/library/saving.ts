// This file saves entries, such as a plan or a layout, to the library under a name.
import { refuse } from "../../commands/refusal.js";
import { snap } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { boundsOf, centreOf } from "../../geometry/plane.js";
import { library } from "../../state/library/library.js";
import { hazardsToKeep } from "../../state/seen/hazards.js";
import { laidNow } from "../../state/works/footprint.js";
import type { SeenWork } from "../../state/works/work.js";
import {
  entryNamed,
  type Library,
  type SavedLayout,
  type SavedPlan,
  type Shelf,
} from "../../storage/library/library.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { blueprintName } from "../works/planning/plan-text.js";

/**
 * Saves an entry to the library, and returns true if it was saved. The GM is asked before another entry of the same
 * name is replaced. `previousName` is the name that the entry was saved under before, if any.
 */
export async function saveEntry<TargetShelf extends Shelf>(
  scene: Scene,
  shelf: TargetShelf,
  entry: Library[TargetShelf][number],
  previousName?: string,
): Promise<boolean> {
  const entries: { name: string }[] = library()[shelf];
  const sameNamed = entryNamed(entries, entry.name);
  const replacesAnother = sameNamed && sameNamed !== entryNamed(entries, previousName ?? "");
  if (replacesAnother && !(await confirm(t("Library.replace"), [t("Library.replaceHint", { name: sameNamed.name })])))
    return false;
  await order(scene, "saveToLibrary", { [shelf]: [entry] });
  const previous = entryNamed(entries, previousName ?? "");
  if (previous && previous !== sameNamed) await order(scene, "removeFromLibrary", { shelf, name: previous.name });
  notify("info", t("Library.saved", { name: entry.name }));
  return true;
}

/** Saves a plan to the library. A plan without a name is named after its blueprint. */
export function keepPlan(scene: Scene, design: SavedPlan): Promise<boolean> {
  const taken = library().plans.map(({ name }) => name);
  return saveEntry(scene, "plans", { ...design, name: design.name || unusedName(blueprintName(design.plan), taken) });
}

/**
 * Builds a layout from the current positions of the works that Dig In laid out. The layout does not include their tests
 * or wear.
 */
export function layoutOf(name: string, works: SeenWork[]): SavedLayout {
  const laidOut = works.flatMap((work) => {
    const laid = laidNow(work);
    return laid ? { work, laid } : [];
  });
  const [first] = laidOut;
  if (!first) refuse("needs-works");
  const { scene } = first.work;
  const middle = snap(scene, centreOf(boundsOf(laidOut.map(({ work }) => centreOf(work.bounds)))));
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
      hazards: hazardsToKeep(work),
    })),
  };
}
