// The benchmark's table: this build's figure, the other build's, their ratio, and the goal.
const LABEL = 56;
const COLUMN = 13;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const written = (value, unit) =>
  `${Number.isInteger(value) ? value : value.toFixed(Math.abs(value) < 0.1 ? 3 : 2)} ${unit}`;

export class Report {
  missed = 0;

  /** `other` is the build that this one is compared with, if any. */
  constructor(other, print = console.log) {
    this.other = other;
    this.print = print;
  }

  #row(label, [now, other = "", ratio = ""], rest) {
    const cells = this.other ? [now, other, ratio] : [now];
    this.print(`${label.padEnd(LABEL)}${cells.map((cell) => cell.padEnd(COLUMN)).join("")}${rest}`.trimEnd());
  }

  heading(text) {
    this.print(`\n${text}`);
    this.#row("", ["now", this.other?.name, `÷ ${this.other?.name}`], "goal");
  }

  #verdict(value, most, goal) {
    const met = value <= most;
    if (!met) this.missed++;
    return `${met ? "ok" : "MISSED"}, at most ${goal}`;
  }

  /**
   * `figures` are this build's, then the other's if it was measured. The goal is the `most` that the first may be, or
   * its greatest `share` of the second.
   */
  line(label, [now, other], unit, { most, share, note } = {}) {
    const isCompared = other !== undefined;
    const verdicts = [
      most !== undefined && this.#verdict(now, most, written(most, unit).trim()),
      share &&
        isCompared &&
        this.other.setsGoals &&
        this.#verdict(now / other, share, `${share} of ${this.other.name}`),
    ];
    const compared = isCompared ? [written(other, unit), other > 0 ? (now / other).toFixed(2) : ""] : [];
    this.#row(`  ${label}`, [written(now, unit), ...compared], [...verdicts, note].filter(Boolean).join("; "));
  }

  /** `samples` are each build's, at the smaller size and then at the larger. */
  growth(label, samples, unit, most) {
    const medians = samples.map(median);
    const ratios = medians.flatMap((small, at) => (at % 2 === 0 ? medians[at + 1] / small : []));
    this.line(label, ratios, "×", { most, note: `${medians[0].toFixed(2)} to ${medians[1].toFixed(2)} ${unit}` });
  }
}
