// This file validates entries before they go into the library. A refusal names the entry and the faulty field.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { requireBlueprint } from "../../rules/checked/blueprint.js";
import { isRecord } from "../../rules/checked/input.js";
import { requirePlan } from "../../rules/checked/plan.js";
import { checkPresetNumbers } from "../../rules/checked/sitrep.js";
import { requireWeapon } from "../../rules/checked/weapon.js";
import { LIMITS } from "../../rules/limits.js";
import {
  buildLibrary,
  ENTRY_SCHEMAS,
  findEntryByName,
  type Library,
  type SavedLayout,
  type Shelf,
  SHELVES,
} from "../../storage/library/library.js";
import { findAllowedValues, refuse } from "../refusal.js";
import { applyDrawnLength } from "../works/new-works.js";
import { findDefenceFault } from "./defence-faults.js";
import { type Fault, findCountFault, findItemFault, findNameFault, findRuleFault } from "./faults.js";
import { lowerFixedWords } from "./letter-case.js";

/**
 * Returns the path of the first field that is in the input but not in the schema's output. Such a field is probably a
 * misspelling of one that the schema knows.
 */
function findUnknownField(input: unknown, parsed: unknown): string | undefined {
  if (typeof input !== "object" || input === null || typeof parsed !== "object" || parsed === null) return undefined;
  for (const [key, value] of Object.entries(input)) {
    if (!Object.hasOwn(parsed, key)) return key;
    const nestedPath = findUnknownField(value, Reflect.get(parsed, key));
    if (nestedPath) return `${key}.${nestedPath}`;
  }
  return undefined;
}

const findLayoutFault = ({ works }: SavedLayout): Fault | undefined =>
  findCountFault(works, LIMITS.worksPerLayout, "works") ??
  findItemFault(
    works,
    "works",
    ({ name, plan, steps, trapWeapon }) =>
      findNameFault(name) ??
      findRuleFault(() => applyDrawnLength(requirePlan(plan), steps), "plan") ??
      findRuleFault(() => trapWeapon && requireWeapon(trapWeapon), "trapWeapon"),
  );

const FAULT_FINDERS: { [On in Shelf]: (entry: Library[On][number]) => Fault | undefined } = {
  defences: findDefenceFault,
  blueprints: (blueprint) => findRuleFault(() => requireBlueprint(blueprint)),
  plans: ({ plan }) => findRuleFault(() => requirePlan(plan), "plan"),
  layouts: findLayoutFault,
  weapons: (weapon) => findRuleFault(() => requireWeapon(weapon)),
  presets: (preset) =>
    findRuleFault(() => {
      checkPresetNumbers(preset);
    }),
};

function requireLibraryEntry<On extends Shelf>(shelf: On, input: unknown, index: number): Library[On][number] {
  const name = isRecord(input) && typeof input.name === "string" ? input.name.slice(0, LIMITS.name) : "?";
  const refuseEntry = ({ field, because }: Fault): never =>
    refuse("bad-entry", { shelf, number: index + 1, name, field }, because);
  const parsed = v.safeParse(ENTRY_SCHEMAS[shelf], input, { abortEarly: true });
  if (!parsed.success)
    return refuseEntry({
      field: v.getDotPath(parsed.issues[0]) ?? "name",
      because: findAllowedValues(parsed.issues[0]),
    });
  const entry = parsed.output as Library[On][number];
  const unknownField = findUnknownField(input, entry);
  if (unknownField) return refuseEntry({ field: unknownField, because: { code: "unknown-field", params: {} } });
  const fault = findNameFault(entry.name) ?? FAULT_FINDERS[shelf](entry);
  return fault ? refuseEntry(fault) : entry;
}

/** Validates the entries for every shelf and returns them as a library. The input may omit the list for any shelf. */
export function requireLibraryEntries(input: Record<string, unknown>): Library {
  const readShelf = (shelf: Shelf): unknown[] => {
    const list = input[shelf] ?? [];
    return Array.isArray(list) ? list : refuse("bad-argument", { field: shelf });
  };
  if (sum(SHELVES.map((shelf) => readShelf(shelf).length)) > LIMITS.libraryEntries)
    refuse("too-many-entries", { limit: LIMITS.libraryEntries });
  return buildLibrary((shelf) => {
    const entries = readShelf(shelf).map((entry, index) => requireLibraryEntry(shelf, lowerFixedWords(entry), index));
    const duplicate = entries.find((entry) => findEntryByName(entries, entry.name) !== entry);
    return duplicate ? refuse("named-twice", { shelf, name: duplicate.name }) : entries;
  });
}
