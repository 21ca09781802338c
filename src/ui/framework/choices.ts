import { t, type Key } from "../../foundry/i18n.js";

export interface Choice {
  value: string;
  label: string;
  chosen: boolean;
}

/** For the `options` part, or a row of radio buttons. */
export const choices = <T extends string>(
  values: readonly T[],
  chosen: string | undefined,
  label: (value: T) => string,
): Choice[] => values.map((value) => ({ value, label: label(value), chosen: value === chosen }));

/** A checkbox in a list. */
export interface Tick {
  id: string;
  label: string;
  on: boolean;
}

/** For the `arrows` part, or a row of radio buttons. */
export interface Arrow {
  /** Clockwise from east. */
  degrees: number;
  label: string;
}

/** Their labels give a compass bearing, which counts from north. */
export const arrowsFor = (directions: number[], label: Key): Arrow[] =>
  directions.map((degrees) => ({ degrees, label: t(label, { degrees: (degrees + 90) % 360 }) }));
