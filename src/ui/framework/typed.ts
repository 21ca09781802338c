// Reads what people type into fields. Each `parse` throws a FieldError that says what is wrong.
import { t, type KeyIn, type Params } from "../../foundry/i18n.js";
import { charactersIn } from "../../rules/limits.js";

/** Shown beside the field. */
export class FieldError extends Error {
  constructor(key: KeyIn<"Field">, params: Params = {}) {
    super(t(`Field.${key}`, params));
  }
}

/** Only full-width forms are folded, as folding all would make 42 of "4²".  */
const folded = (typed: string): string => typed.replace(/[＋-９]/g, (wide) => wide.normalize("NFKC")).trim();

/** Takes `1,5` and `1.5`, `+10`, a typographic minus and spaces. `1,000` could be one or a thousand, so it is refused. */
export function parseDecimal(typed: string): number {
  const text = folded(typed);
  if (text === "") throw new FieldError("empty");
  const plain = text
    // A Japanese keyboard's minus key gives the long vowel mark.
    .replace(/^[\p{Dash}ーｰ]/u, "-")
    .replace(/^([+-])\s+/, "$1")
    .replace(/(?<=\d)\s(?=\d{3}\b)/g, "");
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(plain)) throw new FieldError("notNumber", { text });
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(plain)) throw new FieldError("ambiguous", { text });
  return Number(plain.replace(",", ".")) + 0;
}

export function parseNumber(typed: string, min: number, max: number): number {
  const value = parseDecimal(typed);
  if (value < min || value > max) throw new FieldError("range", { text: typed.trim(), min, max });
  return value;
}

export function parseWhole(typed: string, min: number, max: number): number {
  if (!Number.isInteger(parseDecimal(typed))) throw new FieldError("notWhole", { text: typed.trim() });
  return parseNumber(typed, min, max);
}

/** For a count or a modifier, where an empty field means none. */
export const parseWholeOrZero = (typed: string, min: number, max: number): number =>
  typed.trim() === "" ? 0 : parseWhole(typed, min, max);

/** For a field that may be left blank, in a form with several like it: its error names it. */
export function parseOptional(field: string, typed: string, parse: (typed: string) => number): number | null {
  try {
    return typed.trim() === "" ? null : parse(typed);
  } catch (error) {
    throw error instanceof FieldError ? new FieldError("named", { field, error: error.message }) : error;
  }
}

/** Percentile dice show 100 as 00. */
export const parsePercentile = (typed: string): number =>
  /^0{2,3}$/.test(folded(typed)) ? 100 : parseWhole(typed, 1, 100);

export function parseText(typed: string, max: number, needed = true): string {
  const text = typed.trim();
  if (needed && text === "") throw new FieldError("empty");
  const length = charactersIn(text);
  if (length > max) throw new FieldError("tooLong", { length, max });
  return text;
}
