export interface BarView {
  text: string;
  percent: number;
  /** A good bar is green and a bad one red. */
  tone: "good" | "bad" | "plain";
  mark: number | false;
}

/** Builds the data for the `bar` template partial. `mark` is an intermediate goal, which is marked on the bar. */
export function buildBarView(value: number, goal: number, text: string, mark?: number): BarView {
  const toPercent = (part: number): number =>
    goal === 0 ? 100 : Math.max(0, Math.min(100, Math.round((100 * part) / goal)));
  return {
    text,
    percent: toPercent(value),
    tone: value >= goal ? "good" : "plain",
    mark: mark !== undefined && mark < goal && toPercent(mark),
  };
}
