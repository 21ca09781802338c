type RuleCode =
  | "not-whole"
  | "out-of-range"
  | "unknown-name"
  | "wrong-kind"
  | "too-many"
  | "needs-building"
  | "needs-attic"
  | "needs-test"
  | "not-drawable"
  | "over-budget"
  | "not-for-form"
  | "bad-material"
  | "bad-picture"
  | "no-such-addon"
  | "no-such-position"
  | "not-an-upgrade"
  | "test-not-allowed"
  | "needs-tools"
  | "repeated-objective"
  | "holdout-needs-one"
  | "unknown-objective"
  | "other-mode"
  | "wave-too-large"
  | "formula-empty"
  | "formula-too-long"
  | "formula-word"
  | "formula-reference"
  | "formula-faces"
  | "formula-order"
  | "formula-unfinished"
  | "formula-brackets"
  | "formula-too-many-dice";

/** The rules throw this error on bad input. `code` names the cause, and `params` holds the values for its message. */
export class RuleError extends Error {
  override readonly name = "RuleError";

  constructor(
    readonly code: RuleCode,
    readonly params: Record<string, string | number> = {},
  ) {
    super(`${code} ${JSON.stringify(params)}`);
  }
}

export function fail(code: RuleCode, params?: Record<string, string | number>): never {
  throw new RuleError(code, params);
}
