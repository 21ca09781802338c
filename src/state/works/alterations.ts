import * as v from "valibot";
import { FLAG_FORMAT, flagged, flagsOf, unflagged, type Stored } from "../../foundry/flags.js";

const Value = v.union([v.number(), v.boolean()]);
type Value = v.InferOutput<typeof Value>;

/** A wall or a stair that a work has changed keeps its own original values, so that it needs no work to be restored. */
const Altered = v.object({
  format: v.literal(FLAG_FORMAT),
  work: v.string(),
  fields: v.array(v.object({ field: v.string(), from: Value, to: Value })),
});

export interface Alteration {
  work: string;
  values: Record<string, Value>;
}

export function originalsOf({ altered }: Record<string, unknown>): Record<string, Value> {
  return v.is(Altered, altered) ? Object.fromEntries(altered.fields.map(({ field, from }) => [field, from])) : {};
}

/**
 * The update that brings a document to what is wanted of it, or back to what it was; null if there is nothing to do.
 * A value is set once, so a door that the GM then unlocks by hand stays unlocked.
 */
export function alter(
  document: Stored,
  wanted: Alteration | undefined,
  spared: (work: string) => boolean,
): object | null {
  const flags = flagsOf(document);
  const { altered } = flags;
  if (altered !== undefined && (!v.is(Altered, altered) || spared(altered.work))) return null;
  const originals = originalsOf(flags);
  if (!wanted) return altered ? { ...originals, ...unflagged() } : null;
  const fields = Object.entries(wanted.values).map(([field, to]) => ({
    field,
    from: originals[field] ?? (Reflect.get(document, field) as Value),
    to,
  }));
  if (altered?.work === wanted.work && JSON.stringify(altered.fields) === JSON.stringify(fields)) return null;
  return {
    ...originals,
    ...wanted.values,
    ...flagged({ altered: { format: FLAG_FORMAT, work: wanted.work, fields } }),
  };
}
