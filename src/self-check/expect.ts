// A check uses these assertions to report that it failed, or that it cannot run in this world.
import { joinSentences, type KeyIn, t } from "../foundry/i18n.js";

/** Each reading is keyed by the name of what was inspected, and the report shows that name. */
type Readings = Record<string, unknown>;

const POLL_TIMEOUT_MS = 5000;
const POLL_MS = 25;

export class CheckSkipped extends Error {}

export function skipCheck(reason: KeyIn<"SelfCheck.Skip">): never {
  throw new CheckSkipped(t(`SelfCheck.Skip.${reason}`));
}

export function skipBeforeV14(): void {
  if (game.release.generation < 14) skipCheck("v14");
}

/** Formats a value for comparison and display. Keys are sorted, because Foundry may store them in another order. */
function formatValue(value: unknown): string {
  if (value === undefined || typeof value === "number") return String(value);
  return JSON.stringify(value, (_key, part: unknown) =>
    part instanceof Object && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

function listDifferences(found: Readings, expected: Readings): string[] {
  return Object.keys(expected)
    .map((what) => ({ what, expected: formatValue(expected[what]), found: formatValue(found[what]) }))
    .filter((reading) => reading.expected !== reading.found)
    .map((reading) => t("SelfCheck.mismatch", reading));
}

export function expect<Found extends Readings>(found: Found, expected: Record<keyof Found, unknown>): void {
  const problems = listDifferences(found, expected);
  if (problems.length > 0) throw new Error(joinSentences(problems));
}

export const pause = (ms = POLL_MS): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Polls until the readings match, and throws if they do not match in time. Use this for anything that Foundry draws, or
 * Dig In's upkeep writes, a moment after the call that caused it.
 */
export async function expectSoon<Found extends Readings>(
  read: () => Found,
  expected: Record<keyof Found, unknown>,
): Promise<void> {
  for (let waited = 0; waited < POLL_TIMEOUT_MS && listDifferences(read(), expected).length > 0; waited += POLL_MS) {
    await pause();
  }
  expect(read(), expected);
}

export function requireValue<Value>(what: string, value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error(t("SelfCheck.missing", { what }));
  return value;
}

const TIME_LIMIT_S = 30;

/** Runs a task and rejects if it exceeds the time limit. The task itself cannot be stopped, so it may keep running. */
export async function runWithTimeLimit<Result>(task: () => Result): Promise<Awaited<Result>> {
  let timer: number | undefined;
  const timeout = new Promise<never>((_resolve, reject) => {
    const error = new Error(t("SelfCheck.late", { seconds: TIME_LIMIT_S }));
    timer = window.setTimeout(reject, TIME_LIMIT_S * 1000, error);
  });
  try {
    return await Promise.race([task(), timeout]);
  } finally {
    clearTimeout(timer);
  }
}
