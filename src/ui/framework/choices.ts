import { type Key, t } from "../../foundry/i18n.js";

export interface Choice {
  value: string;
  label: string;
  chosen: boolean;
}

/** Builds the data for the `options` template partial, or for a row of radio buttons. */
export const buildChoices = <T extends string>(
  values: readonly T[],
  chosen: string | undefined,
  formatLabel: (value: T) => string,
): Choice[] => values.map((value) => ({ value, label: formatLabel(value), chosen: value === chosen }));

/** Describes one checkbox in a list. */
export interface Checkbox {
  id: string;
  label: string;
  on: boolean;
}

/** Describes one direction in the `arrows` template partial, or in a row of radio buttons. */
export interface Arrow {
  /** The angle is measured clockwise from east. */
  degrees: number;
  label: string;
}

/** Builds an arrow for each direction. The labels show a compass bearing, which is measured from north. */
export const buildArrows = (directions: number[], label: Key): Arrow[] =>
  directions.map((degrees) => ({ degrees, label: t(label, { degrees: (degrees + 90) % 360 }) }));
