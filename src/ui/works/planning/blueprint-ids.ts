// This file converts between a blueprint and the id that stands for it in a form field.
import { BLUEPRINT_IDS, FIRST_BLUEPRINT } from "../../../rules/works/blueprints.js";
import type { Plan } from "../../../rules/works/plan.js";
import { ownBlueprint } from "../../../state/library/library.js";

/** This prefix keeps the name of one of the GM's own blueprints from clashing with the id of a shipped one. */
const OWN = "own:";

export const idOfBlueprint = (blueprint: string | { name: string }): string =>
  typeof blueprint === "string" ? blueprint : OWN + blueprint.name;

/**
 * Returns the blueprint with this id, or the first blueprint if there is none. The GM's blueprints are looked up in the
 * library each time, so that the builder window follows any edit or deletion there.
 */
export function blueprintWith(id: string): Plan["blueprint"] {
  const found = id.startsWith(OWN) ? ownBlueprint(id.slice(OWN.length)) : BLUEPRINT_IDS.find((other) => other === id);
  return found ?? FIRST_BLUEPRINT;
}

/** A window implements this interface to keep its chosen blueprint when that is renamed, which changes its id. */
export interface ChoosesBlueprint {
  followRenaming(from: string, to: string): void;
}

export const choosesBlueprint = <Window extends object>(window: Window): window is Window & ChoosesBlueprint =>
  "followRenaming" in window;
