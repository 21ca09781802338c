import { buildFlagData, buildFlagRemoval, hasFlag, readFlag } from "../../foundry/flags.js";
import { type AlteredValue, FLAG_FORMAT } from "../../storage/flag-values.js";

export interface Alteration {
  work: string;
  values: Record<string, AlteredValue>;
}

type Alterable = WallDocument | RegionBehavior;

/** Returns the values that a work has replaced on a wall or a stair. */
export function readOriginalValues(document: Alterable): Record<string, AlteredValue> {
  const fields = readFlag(document, "altered")?.fields ?? [];
  return Object.fromEntries(fields.map(({ field, from }) => [field, from]));
}

/**
 * Returns the update that applies the wanted alteration, or that restores the original values if none is wanted.
 * Returns null if there is nothing to do, or if `isSpared` protects the work that altered the document. Each value is
 * set only once, so a door that the GM then unlocks by hand stays unlocked.
 */
export function buildAlterationUpdate(
  document: Alterable,
  wanted: Alteration | undefined,
  isSpared: (work: string) => boolean,
): object | null {
  const altered = readFlag(document, "altered");
  if (hasFlag(document, "altered") && (!altered || isSpared(altered.work))) return null;
  const originals = readOriginalValues(document);
  if (!wanted) return altered ? { ...originals, ...buildFlagRemoval() } : null;
  const fields = Object.entries(wanted.values).map(([field, to]) => ({
    field,
    from: originals[field] ?? (Reflect.get(document, field) as AlteredValue),
    to,
  }));
  if (altered?.work === wanted.work && JSON.stringify(altered.fields) === JSON.stringify(fields)) return null;
  return {
    ...originals,
    ...wanted.values,
    ...buildFlagData({ altered: { format: FLAG_FORMAT, work: wanted.work, fields } }),
  };
}
