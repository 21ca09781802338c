import { snap } from "../../foundry/grid.js";
import { stableId } from "../../foundry/ids.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { Spot } from "../../foundry/versions.js";
import { worksOf } from "../../state/works/works.js";
import { entryNamed } from "../../storage/library/library.js";
import { Name } from "../arguments.js";
import { command, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { layWorks } from "../works/laying.js";
import { needLibrary } from "./shared.js";

/**
 * Places all the works of a saved layout. The first work gets the command's id. A layout that would hang over the map's
 * edge keeps its shape, so its works are not slid back onto the map.
 */
export const placeLayout = command({
  sender: "gm",
  args: { layout: Name, spot: Spot },
  run(context, { layout: name, spot }) {
    const { id, scene } = context;
    const { works } = entryNamed(needLibrary().layouts, name) ?? refuse("no-entry", { name });
    const { x, y } = snap(scene, spot);
    const { size } = scene.grid;
    const takenNames = worksOf(scene).map((work) => work.name);
    const sites = works.map(({ offset, ...work }, index) => {
      const uniqueName = unusedName(work.name, takenNames);
      takenNames.push(uniqueName);
      const start = { ...spot, x: x + offset.x * size, y: y + offset.y * size };
      return {
        ...work,
        name: uniqueName,
        id: index === 0 ? id : stableId("layout", id, index),
        spot: start,
        exact: true,
      };
    });
    return withReceipt(context, () => layWorks(scene, sites));
  },
});
