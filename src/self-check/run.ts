import { checkActiveAdapter } from "../systems/contract.js";
import { t } from "../world/text.js";
import { Bench, type Shared } from "./bench.js";
import { CHECKS } from "./checks/index.js";
import { expect, inTime, messageOf, skip, Skipped } from "./expect.js";
import { leftovers, sweeping } from "./scratch.js";

export interface Result {
  /** Its key in the language file, and in docs/foundry-calls.md. */
  id: string;
  name: string;
  status: "passed" | "failed" | "skipped";
  detail: string;
}

async function judge(id: string, check: () => unknown, name = t(`SelfCheck.Check.${id}`)): Promise<Result> {
  try {
    await check();
    return { id, name, status: "passed", detail: "" };
  } catch (error) {
    return { id, name, status: error instanceof Skipped ? "skipped" : "failed", detail: messageOf(error) };
  }
}

/** Tries every step, whatever becomes of the others, and gives what went wrong. */
async function tryAll(steps: (() => unknown)[]): Promise<string[]> {
  const problems: string[] = [];
  for (const step of steps) await inTime(step).catch((error: unknown) => problems.push(messageOf(error)));
  return problems;
}

function checkAdapter(): Promise<Result>[] {
  const findings = checkActiveAdapter();
  if (findings.length === 0) return [judge("adapter", () => skip("noAdapter"))];
  return findings.map(({ name, problem, tried }) => {
    const check = (): void => {
      if (problem) throw new Error(problem);
      if (tried === 0) skip("nothingToTry");
    };
    return judge("adapter", check, name);
  });
}

/** Tells of each result as it comes. The last is whether the world is as it was. */
export async function runSelfCheck(tell: (result: Result) => void): Promise<void> {
  const home = canvas?.scene;
  const shared: Shared = {};
  const problems: string[] = [];
  try {
    // First, while the GM's own scene is in view and the world holds only their own actors.
    for (const result of await Promise.all(checkAdapter())) tell(result);
    for (const [id, check] of Object.entries(CHECKS)) {
      const bench = new Bench(shared);
      tell(await judge(id, () => inTime(() => check(bench))));
      bench.ended = true;
      problems.push(...(await tryAll([...bench.undos, ...sweeping(shared.stage)])));
    }
  } finally {
    problems.push(...(await tryAll([() => home && canvas?.scene !== home && home.view(), ...sweeping()])));
    const isTidy = (): void => {
      const nothing = { scenes: 0, combats: 0, actors: 0, messages: 0, errors: [], "canvas.scene": home?.id };
      expect({ ...leftovers(), errors: [...new Set(problems)], "canvas.scene": canvas?.scene?.id }, nothing);
    };
    tell(await judge("tidy", isTidy));
  }
}
