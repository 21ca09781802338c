// This file parses what users type into fields. Each `parse` function throws a FieldError that says what is wrong.
import { type KeyIn, type Params, t } from "../../foundry/i18n.js";
import { countCharacters } from "../../rules/text.js";

/** The message of a FieldError is shown beside the field that caused it. */
export class FieldError extends Error {
  constructor(key: KeyIn<"Field">, params: Params = {}) {
    super(t(`Field.${key}`, params));
  }
}

/**
 * Converts full-width digits and signs to ASCII, and trims the text. Other characters are left alone, because
 * normalizing them all would turn "4²" into 42.
 */
const normalizeFullWidth = (typed: string): string =>
  typed.replace(/[＋-９]/g, (wide) => wide.normalize("NFKC")).trim();

/**
 * Parses a decimal number. Accepts `1,5` and `1.5`, `+10`, a typographic minus and spaces. Refuses `1,000`, which could
 * mean one or a thousand.
 */
export function parseDecimal(typed: string): number {
  const text = normalizeFullWidth(typed);
  if (text === "") throw new FieldError("empty");
  const plain = text
    // The minus key of a Japanese keyboard types the long vowel mark.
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

/** Parses a count or a modifier, for which an empty field means zero. */
export const parseWholeOrZero = (typed: string, min: number, max: number): number =>
  typed.trim() === "" ? 0 : parseWhole(typed, min, max);

/**
 * Parses a field that may be left blank, and returns null if it is blank. An error names the field, because the form
 * has several similar ones.
 */
export function parseOptional(field: string, typed: string, parse: (typed: string) => number): number | null {
  try {
    return typed.trim() === "" ? null : parse(typed);
  } catch (error) {
    throw error instanceof FieldError ? new FieldError("named", { field, error: error.message }) : error;
  }
}

/** Parses a d100 roll. Percentile dice show 100 as 00, so that form is accepted too. */
export const parsePercentile = (typed: string): number =>
  /^0{2,3}$/.test(normalizeFullWidth(typed)) ? 100 : parseWhole(typed, 1, 100);

export function parseText(typed: string, max: number, isRequired = true): string {
  const text = typed.trim();
  if (isRequired && text === "") throw new FieldError("empty");
  const length = countCharacters(text);
  if (length > max) throw new FieldError("tooLong", { length, max });
  return text;
}
