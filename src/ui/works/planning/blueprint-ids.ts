// This file converts between a blueprint and the id that stands for it in a form field.
import { BLUEPRINT_IDS, DEFAULT_BLUEPRINT } from "../../../rules/works/blueprints.js";
import type { Plan } from "../../../rules/works/plan.js";
import { findOwnBlueprint, findReplacementBlueprint } from "../../../state/library/library.js";

/** This prefix keeps the name of one of the GM's own blueprints from clashing with the id of a shipped one. */
const OWN_BLUEPRINT_PREFIX = "own:";

export const toBlueprintFieldId = (blueprint: string | { name: string }): string =>
  typeof blueprint === "string" ? blueprint : OWN_BLUEPRINT_PREFIX + blueprint.name;

/**
 * Returns the blueprint with this id, or the first blueprint if there is none. The GM's blueprints are looked up in the
 * library each time, so that the builder page follows any edit or deletion there.
 */
export function getBlueprintByFieldId(id: string): Plan["blueprint"] {
  if (id.startsWith(OWN_BLUEPRINT_PREFIX))
    return findOwnBlueprint(id.slice(OWN_BLUEPRINT_PREFIX.length)) ?? DEFAULT_BLUEPRINT;
  const shipped = BLUEPRINT_IDS.find((other) => other === id) ?? DEFAULT_BLUEPRINT;
  return findReplacementBlueprint(shipped) ?? shipped;
}

/** A page implements this interface to keep its chosen blueprint when that is renamed, which changes its id. */
export interface BlueprintChooser {
  followRenaming(from: string, to: string): void;
}

export const isBlueprintChooser = <Shown extends object>(page: Shown): page is Shown & BlueprintChooser =>
  "followRenaming" in page;
