// This file measures and compares the texts that users type.

/**
 * One character may take up this many UTF-16 code units, which is far more than any letter or emoji needs. The cap
 * ensures that a text within its character limit also has a bounded size.
 */
export const MAX_UNITS_PER_CHARACTER = 32;

/** Counts characters as a reader would: an emoji, or a letter with its accents, counts as one. */
export function countCharacters(text: string): number {
  const graphemes = [...new Intl.Segmenter().segment(text)].length;
  return Math.max(graphemes, Math.ceil(text.length / MAX_UNITS_PER_CHARACTER));
}

/** Returns the one spelling of a typed name, so that "Iron Nails" and "iron nails" count as the same. */
export const toLowerCaseName = (typed: string): string => typed.normalize().trim().replace(/\s+/g, " ").toLowerCase();
