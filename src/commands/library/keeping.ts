// Changing the library, and placing its layouts. The library is the world's: the scene only keeps the receipt.
import * as v from "valibot";
import { snap } from "../../foundry/grid.js";
import { stableId } from "../../foundry/ids.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { MODULE_ID } from "../../foundry/module.js";
import { Spot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { storedLibrary } from "../../state/library.js";
import { worksOf } from "../../state/works/works.js";
import {
  countOf,
  entryNamed,
  libraryText,
  SHELVES,
  withEntries,
  withoutEntry,
  type Library,
  type Shelf,
} from "../../storage/library.js";
import { Name } from "../arguments.js";
import { command, withReceipt, type Context } from "../command.js";
import { refuse } from "../refusal.js";
import { layWorks } from "../works/laying.js";
import { needEntries } from "./entries.js";

function needLibrary(): Library {
  const stored = storedLibrary();
  return typeof stored === "string" ? refuse(`library-${stored}`) : stored;
}

/** It is held to the limits of a file, so that whatever is exported can be imported. */
function store(context: Context, changed: Library): Promise<void> {
  const text = libraryText(changed);
  if (countOf(changed) > LIMITS.libraryEntries || new Blob([text]).size > LIMITS.libraryBytes) {
    refuse("library-full", { limit: LIMITS.libraryEntries });
  }
  return withReceipt(context, () => game.settings.set(MODULE_ID, "library", text));
}

/** Each entry is checked by `needEntries`, which can name it. */
const given = <On extends Shelf>(): v.OptionalSchema<v.GenericSchema<Library[On]>, undefined> =>
  v.optional(v.custom<Library[On]>(() => true));

/** An entry takes the place of the one with its name. */
export const saveToLibrary = command(
  "gm",
  {
    blueprints: given<"blueprints">(),
    plans: given<"plans">(),
    layouts: given<"layouts">(),
    presets: given<"presets">(),
  },
  (context, entries) => store(context, withEntries(needLibrary(), needEntries(entries))),
);

export const removeFromLibrary = command(
  "gm",
  { shelf: v.picklist(SHELVES), name: Name },
  (context, { shelf, name }) => {
    const before = needLibrary();
    const after = withoutEntry(before, shelf, name);
    return countOf(after) < countOf(before) ? store(context, after) : refuse("no-entry", { name });
  },
);

/** The first of its works has the command's id. A layout that would hang over the map's edge keeps its shape. */
export const placeLayout = command("gm", { layout: Name, spot: Spot }, (context, { layout: name, spot }) => {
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
});
