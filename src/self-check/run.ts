// This file runs the self-check, which tests Dig In's assumptions about Foundry and the game system in the GM's own
// world, and cleans up afterwards.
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
  /** The id is the check's key in the language file and in docs/dev/foundry-calls.md. */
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

/** Runs every step, even if earlier ones fail, and returns the error messages. */
async function tryAll(steps: (() => unknown)[]): Promise<string[]> {
  const problems: string[] = [];
  for (const step of steps) await inTime(step).catch((error: unknown) => problems.push(messageOf(error)));
  return problems;
}

async function judgeAdapter(shared: Shared): Promise<Result[]> {
  const findings: Finding[] = [];
  const overallResult = await judge("adapter", () => findings.push(...tryActiveAdapter()) || skip("noAdapter"));
  shared.adapterFailed = findings.some(({ isBroken }) => isBroken);
  const results = findings.map(({ name, problem, tried }) => {
    const check = (): void => {
      if (problem) throw new Error(problem);
      if (tried === 0) skip("nothingToTry");
    };
    return judge("adapter", check, name);
  });
  return results.length > 0 ? Promise.all(results) : [overallResult];
}

/**
 * Switches the adapter off if it failed, or on if it passed. An adapter that was off stays off until its attack has
 * been tried too.
 */
async function switchByResult({ adapterFailed, attack }: Shared): Promise<void> {
  putOnTrial(false);
  const failed = adapterFailed || attack === "failed";
  if (failed === isSwitchedOff() || (!failed && !attack)) return;
  await switchAdapter(failed ? "off" : "on");
  if (failed) notify("warn", t("System.switchedOff"));
  else notify("info", t("System.switchedOn"));
}

/** Returns a function that goes back to the scene, level and position that are currently in view. */
function rememberView(): () => Promise<void> {
  const originalScene: (Scene & { view(options: { level?: string }): Promise<unknown> }) | null | undefined =
    canvas.scene;
  const spot = originalScene && chosenSpot(originalScene, undefined);
  return async () => {
    if (!originalScene || !spot || isDrawn(originalScene)) return;
    await originalScene.view({ level: spot.level });
    await expectSoon(() => ({ "scene.view": isDrawn(originalScene) }), { "scene.view": true });
    await panTo(originalScene, spot);
  };
}

/** Runs all checks and reports each result as it arrives. The last result says whether the world was left unchanged. */
export async function runSelfCheck(onResult: (result: Result) => void): Promise<void> {
  const restoreView = rememberView();
  const shared: Shared = {};
  const problems: string[] = [];
  const hadStandIn = game.actors.some(isStandIn);
  try {
    putOnTrial(true);
    // The adapter is tested first, while the GM's own scene is in view and the world holds only their own actors.
    for (const result of await judgeAdapter(shared)) onResult(result);
    for (const id of Object.keys(CHECKS) as CheckId[]) {
      // After a clean-up has failed, the remaining checks are skipped so that nothing more is created.
      if (problems.length > 0) {
        onResult(await judge(id, () => skip("untidy")));
        continue;
      }
      const fixture = new Bench(shared);
      onResult(await judge(id, () => inTime(() => CHECKS[id]?.(fixture))));
      fixture.ended = true;
      problems.push(...(await tryAll([...fixture.undos, ...sweeping(shared.stage)])));
    }
  } finally {
    const finalSteps = [() => hadStandIn || deleteUnusedStandIn(), () => switchByResult(shared)];
    problems.push(...(await tryAll([restoreView, ...sweeping(), ...finalSteps])));
    const checkTidy = (): void => {
      const expected = { scenes: 0, combats: 0, actors: 0, messages: 0, errors: [] };
      expect({ ...leftovers(), errors: [...new Set(problems)] }, expected);
    };
    onResult(await judge("tidy", checkTidy));
  }
}
