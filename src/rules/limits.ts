/** Well above real use. Anything past one of these is refused. */
export const LIMITS = {
  name: 80,
  stakes: 1000,
  worksPerScene: 500,
  entriesPerLog: 10_000,
  round: 1000,
  pcs: 100,
  objectives: 50,
  proposals: 50,
  /** On one scene, and of one sitrep. */
  zones: 80,
  waves: 50,
  /** In spaces: either side of a zone. */
  zoneSide: 100,
  /** Of one builder at one work, still to be worked. */
  shifts: 30,
  /** In spaces: a line, the width of a blueprint, and all that it covers. */
  length: 60,
  width: 10,
  area: 100,
  /** In spaces: of a blast or a mine. */
  radius: 20,
  /** Of the library or one of its files. */
  libraryEntries: 500,
  libraryBytes: 1_000_000,
  worksPerLayout: 100,
  capacity: 1000,
  cover: 1000,
  /** Builders, traps, types of entrance, or entrances of one type. */
  count: 1000,
  /** Either side of 0: DoS, targets, damage, wear and points. */
  figure: 10_000,
} as const;

/** The largest modifier, total or damage that a form or a command takes. */
export const MAX_FIGURE = 999;

/** The most DoS that can be stated as a bonus. */
export const MAX_BONUS = 20;

/** Far more than any letter or emoji is made of, so that a text within its limit is of a bounded size too. */
export const MOST_UNITS_A_CHARACTER = 32;

/** As people count them: an emoji, or a letter with its accents, is one. */
export function charactersIn(text: string): number {
  const counted = [...new Intl.Segmenter().segment(text)].length;
  return Math.max(counted, Math.ceil(text.length / MOST_UNITS_A_CHARACTER));
}
