import { flagged, hasFlag, readFlag, unflagged } from "../../foundry/flags.js";
import { type AlteredValue, FLAG_FORMAT } from "../../storage/flag-values.js";

export interface Alteration {
  work: string;
  values: Record<string, AlteredValue>;
}

type Alterable = WallDocument | RegionBehavior;

/** Returns the values that a work has replaced on a wall or a stair. */
export function originalsOf(document: Alterable): Record<string, AlteredValue> {
  const fields = readFlag(document, "altered")?.fields ?? [];
  return Object.fromEntries(fields.map(({ field, from }) => [field, from]));
}

/**
 * The update that brings a document to what is wanted of it, or back to what it was; null if there is nothing to do.
 * A value is set once, so a door that the GM then unlocks by hand stays unlocked.
 */
export function alter(
  document: Alterable,
  wanted: Alteration | undefined,
  spared: (work: string) => boolean,
): object | null {
  const altered = readFlag(document, "altered");
  if (hasFlag(document, "altered") && (!altered || spared(altered.work))) return null;
  const originals = originalsOf(document);
  if (!wanted) return altered ? { ...originals, ...unflagged() } : null;
  const fields = Object.entries(wanted.values).map(([field, to]) => ({
    field,
    from: originals[field] ?? (Reflect.get(document, field) as AlteredValue),
    to,
  }));
  if (altered?.work === wanted.work && JSON.stringify(altered.fields) === JSON.stringify(fields)) return null;
  return {
    ...originals,
    ...wanted.values,
    ...flagged({ altered: { format: FLAG_FORMAT, work: wanted.work, fields } }),
  };
}
