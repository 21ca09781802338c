// A blueprint as the value of a field.
import { BLUEPRINT_IDS, FIRST_BLUEPRINT } from "../../../rules/works/blueprints.js";
import type { Plan } from "../../../rules/works/plan.js";
import { ownBlueprint } from "../../../state/library/library.js";

/** Keeps the name of one of the GM's blueprints apart from the id of a shipped one. */
const OWN = "own:";

export const idOfBlueprint = (blueprint: string | { name: string }): string =>
  typeof blueprint === "string" ? blueprint : OWN + blueprint.name;

/** The builder follows the library, so a blueprint that is edited or deleted there is so here. */
export function blueprintWith(id: string): Plan["blueprint"] {
  const found = id.startsWith(OWN) ? ownBlueprint(id.slice(OWN.length)) : BLUEPRINT_IDS.find((other) => other === id);
  return found ?? FIRST_BLUEPRINT;
}

/** A window that has a blueprint chosen, and keeps it when its name, and so its id, changes. */
export interface ChoosesBlueprint {
  followRenaming(from: string, to: string): void;
}

export const choosesBlueprint = <Window extends object>(window: Window): window is Window & ChoosesBlueprint =>
  "followRenaming" in window;
