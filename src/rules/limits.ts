/** These upper limits are well above what real play needs. Any input that exceeds one is refused. */
export const LIMITS = {
  name: 80,
  stakes: 1000,
  worksPerScene: 500,
  entriesPerLog: 10_000,
  round: 1000,
  pcs: 100,
  objectives: 50,
  proposals: 50,
  /** This limit applies to the builders on one board. */
  builders: 100,
  /** This limit applies to the zones on one scene. */
  zones: 80,
  /** This limit applies to the waves of one sitrep that have yet to arrive. */
  waves: 50,
  /** This limit applies to the tokens of one wave, and to the attackers of one volley. */
  crowd: 200,
  /** This limit applies to the kinds of actor in one wave. */
  actorsPerWave: 20,
  /** This limit applies to each side of a zone, in spaces. */
  zoneSide: 100,
  /** This limit applies to the shifts that one builder has yet to work at one work. */
  shifts: 30,
  /** The next three limits are in spaces: the length of a line, the width of a blueprint and its whole area. */
  length: 60,
  width: 10,
  area: 100,
  /** This limit applies to the radius of a blast or a mine, in spaces. */
  radius: 20,
  /** The next two limits apply to one formula: its dice, and its characters. */
  dice: 100,
  formula: 200,
  /** The next two limits apply both to the library and to each library file. */
  libraryEntries: 500,
  libraryBytes: 1_000_000,
  worksPerLayout: 100,
  /** This limit applies to the corners of one outline in a defence. */
  corners: 5000,
  /** This limit applies to the kinds of material that one blueprint uses. */
  materials: 12,
  /** This limit applies to the characters in the path of a picture. */
  path: 500,
  capacity: 1000,
  cover: 1000,
  /** This limit applies to counts, such as builders, traps, types of entrance, or entrances of one type. */
  count: 1000,
  /** This limit applies to the absolute value of DoS, targets, damage, wear and points. */
  figure: 10_000,
} as const;

/** This is the largest modifier, total or damage that a form or a command accepts. */
export const MAX_FIGURE = 999;

/** This is the largest number of DoS that can be entered as a bonus. */
export const MAX_BONUS = 20;
