// Checks what is to go into the library. A refusal names the entry and its field.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { needBlueprint } from "../../rules/checked/blueprint.js";
import { isRecord } from "../../rules/checked/input.js";
import { needPlan } from "../../rules/checked/plan.js";
import { checkNumbers } from "../../rules/checked/sitrep.js";
import { LIMITS } from "../../rules/limits.js";
import { RuleError } from "../../rules/rule-error.js";
import {
  byShelf,
  countOf,
  ENTRY_SCHEMAS,
  entryNamed,
  type Library,
  LibraryHeading,
  type SavedLayout,
  type Shelf,
  SHELVES,
} from "../../storage/library/library.js";
import { LATEST_FORMAT } from "../../storage/migrations/formats.js";
import { Name } from "../arguments.js";
import { asRefusal, limitPassed, type Reason, Refusal, refuse } from "../refusal.js";
import { drawnPlan } from "../works/laying.js";

interface Fault {
  field: string;
  because?: Reason;
}

/** The first field that a schema left out, which is likely a misspelling of one that it knows. */
function strayField(given: unknown, read: unknown): string | undefined {
  if (typeof given !== "object" || given === null || typeof read !== "object" || read === null) return undefined;
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(read, key)) return key;
    const within = strayField(value, Reflect.get(read, key));
    if (within) return `${key}.${within}`;
  }
  return undefined;
}

/** What today's rules have against it. Without a `field`, they name their own. */
function ruleFault(check: () => unknown, field?: string): Fault | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof RuleError || error instanceof Refusal)) throw error;
    const { code, params } = asRefusal(error);
    return { field: field ?? String(params.field), because: { code, params } };
  }
}

const nameFault = (name: string, field = "name"): Fault | undefined =>
  v.is(Name, name)
    ? undefined
    : { field, because: { code: "too-long", params: { field: "name", limit: LIMITS.name } } };

function layoutFault({ works }: SavedLayout): Fault | undefined {
  if (works.length > LIMITS.worksPerLayout)
    return {
      field: "works",
      because: { code: "rules.too-many", params: { field: "works", max: LIMITS.worksPerLayout } },
    };
  const faults = works.map(
    ({ name, plan, steps }, at) =>
      nameFault(name, `works.${at}.name`) ?? ruleFault(() => drawnPlan(needPlan(plan), steps), `works.${at}.plan`),
  );
  return faults.find(Boolean);
}

const RULES: { [On in Shelf]: (entry: Library[On][number]) => Fault | undefined } = {
  blueprints: (blueprint) => ruleFault(() => needBlueprint(blueprint)),
  plans: ({ plan }) => ruleFault(() => needPlan(plan), "plan"),
  layouts: layoutFault,
  presets: (preset) =>
    ruleFault(() => {
      checkNumbers(preset);
    }),
};

function needEntry<On extends Shelf>(shelf: On, given: unknown, at: number): Library[On][number] {
  const name = isRecord(given) && typeof given.name === "string" ? given.name.slice(0, LIMITS.name) : "?";
  const refuseFor = ({ field, because }: Fault): never =>
    refuse("bad-entry", { shelf, number: at + 1, name, field }, because);
  const read = v.safeParse(ENTRY_SCHEMAS[shelf], given, { abortEarly: true });
  if (!read.success)
    return refuseFor({ field: v.getDotPath(read.issues[0]) ?? "name", because: limitPassed(read.issues[0]) });
  const entry = read.output as Library[On][number];
  const stray = strayField(given, entry);
  if (stray) return refuseFor({ field: stray, because: { code: "unknown-field", params: {} } });
  const fault = nameFault(entry.name) ?? RULES[shelf](entry);
  return fault ? refuseFor(fault) : entry;
}

/** Takes a list for each shelf, or none. */
export function needEntries(given: Record<string, unknown>): Library {
  const listOn = (shelf: Shelf): unknown[] => {
    const list = given[shelf] ?? [];
    return Array.isArray(list) ? list : refuse("bad-argument", { field: shelf });
  };
  if (sum(SHELVES.map((shelf) => listOn(shelf).length)) > LIMITS.libraryEntries)
    refuse("too-many-entries", { limit: LIMITS.libraryEntries });
  return byShelf((shelf) => {
    const entries = listOn(shelf).map((entry, at) => needEntry(shelf, entry, at));
    const twice = entries.find((entry) => entryNamed(entries, entry.name) !== entry);
    return twice ? refuse("named-twice", { shelf, name: twice.name }) : entries;
  });
}

/** The entries of a file that someone wants to import. */
export function needLibraryFile(text: string): Library {
  // What a letter becomes when the file is in an encoding that it does not declare.
  if (text.includes("\uFFFD")) refuse("file-encoding");
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) refuse("file-not-json", { reason: json.issues[0].received });
  if (!v.is(LibraryHeading, json.output)) refuse("file-not-library");
  if (json.output.format > LATEST_FORMAT) refuse("file-newer");
  const stray = Object.keys(json.output).find((key) => !(key in LibraryHeading.entries || key in ENTRY_SCHEMAS));
  if (stray) refuse("bad-argument", { field: stray }, { code: "unknown-field", params: {} });
  const entries = needEntries(json.output);
  return countOf(entries) > 0 ? entries : refuse("file-empty");
}
