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
