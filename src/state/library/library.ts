import { t } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import type { Blueprint, OwnBlueprint } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS, type BlueprintId, REPLACEABLE_BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { listMaterialsIn, SHIPPED_MATERIALS, sortMaterials } from "../../rules/works/materials.js";
import type { Plan } from "../../rules/works/plan.js";
import type { ReadProblem } from "../../storage/journal.js";
import { EMPTY_LIBRARY, findEntryByName, type Library, readLibraryText } from "../../storage/library/library.js";
import { derived } from "../derived.js";

const readCachedLibrary = derived(
  (_world: object, text: string) => [text],
  (_world, text) => readLibraryText(text),
);

/** Returns the world's library, or why it cannot be read. A library that cannot be read is never written over. */
export const readStoredLibrary = (): Library | ReadProblem =>
  readCachedLibrary(game, game.settings.get(MODULE_ID, "library"));

/** Returns the world's library, or an empty one if it cannot be read. */
export function getLibrary(): Library {
  const stored = readStoredLibrary();
  return typeof stored === "string" ? EMPTY_LIBRARY : stored;
}

export const findOwnBlueprint = (name: string): OwnBlueprint | undefined =>
  findEntryByName(getLibrary().blueprints, name);

/** Lists the shipped materials, and those that these blueprints name. */
export const listBlueprintMaterials = (blueprints: Blueprint[]): string[] =>
  sortMaterials([...SHIPPED_MATERIALS, ...listMaterialsIn(...blueprints.map(({ materials = {} }) => materials))]);

export const listLibraryMaterials = (): string[] => listBlueprintMaterials(getLibrary().blueprints);

/** Returns the GM's blueprint that has the id or the name of a shipped one, if it may take that one's place. */
export const findReplacementBlueprint = (id: BlueprintId): OwnBlueprint | undefined =>
  REPLACEABLE_BLUEPRINT_IDS.includes(id)
    ? (findOwnBlueprint(id) ?? findOwnBlueprint(t(`Blueprint.${id}.name`)))
    : undefined;

/** Lists the blueprints that can be chosen: the shipped ones, or the GM's in their place, and then the GM's others. */
export const listBlueprints = (): Plan["blueprint"][] => [
  ...new Set([...BLUEPRINT_IDS.map((id) => findReplacementBlueprint(id) ?? id), ...getLibrary().blueprints]),
];
