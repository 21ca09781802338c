// People who write a library file by hand often capitalise its fixed words. This file puts those in lower case.
import { isRecord } from "../../rules/checked/input.js";
import { toLowerCaseName } from "../../rules/text.js";

/** The values of these fields come from fixed lists. */
const FIELDS_WITH_FIXED_VALUES = [
  "form",
  "art",
  "side",
  "kind",
  "mode",
  "blueprint",
  "type",
  "blocks",
  "role",
  "grid",
  "duration",
  "gate",
];

/** The keys of these tables come from fixed lists, or are the names of materials, which are kept in lower case. */
const TABLES_WITH_FIXED_KEYS = ["tests", "addons", "materials", "wire", "stores"];

/** No valid entry is nested more deeply, and a file that is must not overflow the stack. */
const MAX_DEPTH = 8;

/** Returns a copy of `value` with its fixed words in lower case. `field` is the key that the value is stored under. */
export function lowerFixedWords(value: unknown, field = "", depth = 0): unknown {
  if (depth > MAX_DEPTH) return value;
  if (typeof value === "string") return FIELDS_WITH_FIXED_VALUES.includes(field) ? toLowerCaseName(value) : value;
  if (Array.isArray(value)) return value.map((item) => lowerFixedWords(item, "", depth + 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([written, inner]) => {
      const key = TABLES_WITH_FIXED_KEYS.includes(field) ? toLowerCaseName(written) : written;
      return [key, lowerFixedWords(inner, key, depth + 1)];
    }),
  );
}
