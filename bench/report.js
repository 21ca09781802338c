// The benchmark's table: this build's figure, the other build's, their ratio, and the goal.
const LABEL = 56;
const COLUMN = 13;

/** This build may take at most this multiple of the other build's time. */
const MOST_SLOWDOWN = 1.1;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Returns the 95% confidence interval of the median, from the samples' ranks alone. */
function medianInterval(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.floor(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)));
  return { low: sorted[outside], high: sorted.at(-1 - outside) };
}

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

  /** Prints this build's figure, and the other build's if it was measured. `most` is the goal for the first. */
  line(label, [now, other], unit, { most, note } = {}) {
    const verdict = most !== undefined && this.#verdict(now, most, written(most, unit).trim());
    const compared = other === undefined ? [] : [written(other, unit), other > 0 ? (now / other).toFixed(2) : ""];
    this.#row(`  ${label}`, [written(now, unit), ...compared], [verdict, note].filter(Boolean).join("; "));
  }

  /**
   * Prints each build's median time. This build misses if it is too slow even after allowing for both builds' noise.
   */
  time(label, samples, { most } = {}) {
    const [now, other] = samples.map(medianInterval);
    const note = other && this.#verdict(now.low / other.high, MOST_SLOWDOWN, `${MOST_SLOWDOWN} × beyond noise`);
    this.line(label, samples.map(median), "ms", { most, note });
  }

  /** Prints each build's median time. This build misses if its own is more than the share `most` of the other's. */
  share(label, samples, most) {
    const [now, other] = samples.map(median);
    this.line(label, [now, other], "ms", { note: other && this.#verdict(now / other, most, `${most} ×`) });
  }

  /** `samples` are each build's, at the smaller size and then at the larger. */
  growth(label, samples, unit, most) {
    const medians = samples.map(median);
    const ratios = medians.flatMap((small, at) => (at % 2 === 0 ? medians[at + 1] / small : []));
    this.line(label, ratios, "×", { most, note: `${medians[0].toFixed(2)} to ${medians[1].toFixed(2)} ${unit}` });
  }
}
