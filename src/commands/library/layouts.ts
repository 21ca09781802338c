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

/** The first of its works has the command's id. A layout that would hang over the map's edge keeps its shape. */
export const placeLayout = command({
  sender: "gm",
  args: { layout: Name, spot: Spot },
  run(context, { layout: name, spot }) {
    const { id, scene } = context;
    const { works } = entryNamed(needLibrary().layouts, name) ?? refuse("no-entry", { name });
    const { x, y } = snap(scene, spot);
    const { size } = scene.grid;
    const taken = worksOf(scene).map((work) => work.name);
    const sites = works.map(({ offset, ...work }, at) => {
      const own = unusedName(work.name, taken);
      taken.push(own);
      const start = { ...spot, x: x + offset.x * size, y: y + offset.y * size };
      return { ...work, name: own, id: at === 0 ? id : stableId("layout", id, at), spot: start, exact: true };
    });
    return withReceipt(context, () => layWorks(scene, sites));
  },
});
