// A command that names a blueprint gets a shipped one before the GM's own, so the GM's own cannot share its id or name.
// The exceptions are the shipped blueprints whose place one of the GM's may take.
import { t } from "../../foundry/i18n.js";
import { buildNumberedName } from "../../foundry/interface/numbering.js";
import type { OwnBlueprint } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS, REPLACEABLE_BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { findEntryByName } from "../../storage/library/library.js";

/** Lists each of these shipped blueprints twice: by its id, and by its name in the user's language. */
export const listIdsAndNames = (ids: readonly (typeof BLUEPRINT_IDS)[number][]): string[] =>
  ids.flatMap((id) => [id, t(`Blueprint.${id}.name`)]);

export function isShippedName(name: string): boolean {
  const reserved = listIdsAndNames(BLUEPRINT_IDS.filter((id) => !REPLACEABLE_BLUEPRINT_IDS.includes(id)));
  const entries = reserved.map((shipped) => ({ name: shipped }));
  return !!findEntryByName(entries, name);
}

/** Earlier releases allowed such names, so in a file they are numbered, as in "Trench 2", instead of being refused. */
export function renameShippedNames(blueprints: OwnBlueprint[]): OwnBlueprint[] {
  const taken = blueprints.map(({ name }) => name);
  return blueprints.map((blueprint) =>
    isShippedName(blueprint.name) ? { ...blueprint, name: buildNumberedName(blueprint.name, taken, 2) } : blueprint,
  );
}
