export interface BarView {
  text: string;
  percent: number;
  full: boolean;
  mark: number | false;
}

/** For the `bar` part. `mark` is a second goal on the way. */
export function bar(value: number, goal: number, text: string, mark?: number): BarView {
  const percent = (part: number): number => (goal === 0 ? 100 : Math.min(100, Math.round((100 * part) / goal)));
  return {
    text,
    percent: percent(value),
    full: value >= goal,
    mark: mark !== undefined && mark < goal && percent(mark),
  };
}
