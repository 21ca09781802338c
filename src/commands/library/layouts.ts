import { snapToSpace } from "../../foundry/grid.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { Spot } from "../../foundry/versions.js";
import { listWorks } from "../../state/works/works.js";
import { findEntryByName } from "../../storage/library/library.js";
import { Name } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { createWorkRegions } from "../works/new-works.js";
import { writeWithReceipt } from "../writes.js";
import { requireLibrary } from "./shared.js";

/**
 * Places all the works of a saved layout. The first work gets the command's id. A layout that would hang over the map's
 * edge keeps its shape, so its works are not slid back onto the map.
 */
export const placeLayout = command({
  sender: "gm",
  args: { layout: Name, spot: Spot },
  run(context, { layout: name, spot }) {
    const { id, scene } = context;
    const { works } = findEntryByName(requireLibrary().layouts, name) ?? refuse("no-entry", { name });
    const { x, y } = snapToSpace(scene, spot);
    const { size } = scene.grid;
    const takenNames = listWorks(scene).map((work) => work.name);
    const sites = works.map(({ offset, ...work }, index) => {
      const uniqueName = buildUnusedName(work.name, takenNames);
      takenNames.push(uniqueName);
      const start = { ...spot, x: x + offset.x * size, y: y + offset.y * size };
      return {
        ...work,
        name: uniqueName,
        id: index === 0 ? id : computeStableId("layout", id, index),
        spot: start,
        exact: true,
      };
    });
    return writeWithReceipt(context, () => createWorkRegions(scene, sites));
  },
});
