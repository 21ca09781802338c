import { t } from "../foundry/i18n.js";
import { notify } from "../foundry/interface/notifications.js";
import { isStandIn } from "../foundry/tokens.js";
import { isSwitchedOff, putOnTrial, switchAdapter } from "../systems/switch.js";
import { chosenSpot, isDrawn, panTo } from "../ui/framework/viewport.js";
import { tryActiveAdapter, type Finding } from "./adapter-contract.js";
import { Bench, type CheckId, type Shared } from "./bench.js";
import { CHECKS } from "./checks/index.js";
import { expect, expectSoon, inTime, messageOf, skip, Skipped } from "./expect.js";
import { deleteUnusedStandIn, leftovers, sweeping } from "./scratch.js";

export interface Result {
  /** Its key in the language file, and in docs/dev/foundry-calls.md. */
  id: CheckId;
  name: string;
  status: "passed" | "failed" | "skipped";
  detail: string;
}

async function judge(id: CheckId, check: () => unknown, name = t(`SelfCheck.Check.${id}`)): Promise<Result> {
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

async function judgeAdapter(shared: Shared): Promise<Result[]> {
  const findings: Finding[] = [];
  const asked = await judge("adapter", () => findings.push(...tryActiveAdapter()) || skip("noAdapter"));
  shared.adapterFailed = findings.some(({ isBroken }) => isBroken);
  const results = findings.map(({ name, problem, tried }) => {
    const check = (): void => {
      if (problem) throw new Error(problem);
      if (tried === 0) skip("nothingToTry");
    };
    return judge("adapter", check, name);
  });
  return results.length > 0 ? Promise.all(results) : [asked];
}

/** One that was off stays so until its attack has been tried too. */
async function switchByResult({ adapterFailed, attack }: Shared): Promise<void> {
  putOnTrial(false);
  const failed = adapterFailed || attack === "failed";
  if (failed === isSwitchedOff() || (!failed && !attack)) return;
  await switchAdapter(failed ? "off" : "on");
  if (failed) notify("warn", t("System.switchedOff"));
  else notify("info", t("System.switchedOn"));
}

/** Gives the way back to the scene, level and place that are now in view. */
function rememberView(): () => Promise<void> {
  const home: (Scene & { view(options: { level?: string }): Promise<unknown> }) | null | undefined = canvas.scene;
  const spot = home && chosenSpot(home, undefined);
  return async () => {
    if (!home || !spot || isDrawn(home)) return;
    await home.view({ level: spot.level });
    await expectSoon(() => ({ "scene.view": isDrawn(home) }), { "scene.view": true });
    await panTo(home, spot);
  };
}

/** Tells of each result as it comes. The last is whether the world is as it was. */
export async function runSelfCheck(tell: (result: Result) => void): Promise<void> {
  const goBack = rememberView();
  const shared: Shared = {};
  const problems: string[] = [];
  const hadStandIn = game.actors.some(isStandIn);
  try {
    putOnTrial(true);
    // First, while the GM's own scene is in view and the world holds only their own actors.
    for (const result of await judgeAdapter(shared)) tell(result);
    for (const id of Object.keys(CHECKS) as CheckId[]) {
      // Once something could not be deleted, nothing more is made.
      if (problems.length > 0) {
        tell(await judge(id, () => skip("untidy")));
        continue;
      }
      const bench = new Bench(shared);
      tell(await judge(id, () => inTime(() => CHECKS[id]?.(bench))));
      bench.ended = true;
      problems.push(...(await tryAll([...bench.undos, ...sweeping(shared.stage)])));
    }
  } finally {
    const last = [() => hadStandIn || deleteUnusedStandIn(), () => switchByResult(shared)];
    problems.push(...(await tryAll([goBack, ...sweeping(), ...last])));
    const isTidy = (): void => {
      const nothing = { scenes: 0, combats: 0, actors: 0, messages: 0, errors: [] };
      expect({ ...leftovers(), errors: [...new Set(problems)] }, nothing);
    };
    tell(await judge("tidy", isTidy));
  }
}
