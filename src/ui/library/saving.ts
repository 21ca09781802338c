// Keeping a plan or a layout under a name.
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

/** Says whether it was saved. The GM is asked before an entry of the same name is replaced. `ownName` is what it was saved as before. */
export async function saveEntry<On extends Shelf>(
  scene: Scene,
  shelf: On,
  entry: Library[On][number],
  ownName?: string,
): Promise<boolean> {
  const entries: { name: string }[] = library()[shelf];
  const other = entryNamed(entries, entry.name);
  const replacesAnother = other && other !== entryNamed(entries, ownName ?? "");
  if (replacesAnother && !(await confirm(t("Library.replace"), [t("Library.replaceHint", { name: other.name })])))
    return false;
  await order(scene, "saveToLibrary", { [shelf]: [entry] });
  const before = entryNamed(entries, ownName ?? "");
  if (before && before !== other) await order(scene, "removeFromLibrary", { shelf, name: before.name });
  notify("info", t("Library.saved", { name: entry.name }));
  return true;
}

/** Without a name, it is called after its blueprint. */
export function keepPlan(scene: Scene, design: SavedPlan): Promise<boolean> {
  const taken = library().plans.map(({ name }) => name);
  return saveEntry(scene, "plans", { ...design, name: design.name || unusedName(blueprintName(design.plan), taken) });
}

/** The works that Dig In laid out, as they now lie. Their tests and wear are left behind. */
export function layoutOf(name: string, works: SeenWork[]): SavedLayout {
  const lying = works.flatMap((work) => {
    const laid = laidNow(work);
    return laid ? { work, laid } : [];
  });
  const [first] = lying;
  if (!first) refuse("needs-works");
  const { scene } = first.work;
  const middle = snap(scene, centreOf(boundsOf(lying.map(({ work }) => centreOf(work.bounds)))));
  const inSpaces = (pixels: number): number => Math.round((1000 * pixels) / scene.grid.size) / 1000;
  return {
    name,
    works: lying.map(({ work, laid: { start, direction, steps } }) => ({
      name: work.name,
      plan: work.built ?? work.plan,
      direction,
      side: work.side,
      hidden: work.hidden,
      finished: !!work.built,
      offset: { x: inSpaces(start.x - middle.x), y: inSpaces(start.y - middle.y) },
      ...(steps && { steps }),
      hazards: hazardsToKeep(work),
    })),
  };
}
