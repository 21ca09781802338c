// This file runs the self-check, which tests Dig In's assumptions about Foundry and the game system in the GM's own
// world, and cleans up afterwards.
import { t } from "../foundry/i18n.js";
import { isStandIn } from "../foundry/tokens.js";
import { getErrorMessage } from "../rules/error-message.js";
import { setAdapterUnderTest } from "../systems/switch.js";
import { getTokenOrViewSpot, isSceneDrawn, panTo } from "../ui/framework/viewport.js";
import { type ContractFinding, testActiveAdapter } from "./adapter-contract.js";
import { CHECKS } from "./checks/index.js";
import { listFeaturesWithTrials, listSystemChecks } from "./checks/system.js";
import { CheckSkipped, expect, expectSoon, runWithTimeLimit, skipCheck } from "./expect.js";
import { type CheckId, Fixture, type SharedRunState } from "./fixture.js";
import { countLeftovers, deleteUnusedStandIn, listCleanupSteps } from "./scratch.js";
import { switchFeatures } from "./switch-features.js";

export interface SelfCheckResult {
  /** The id is the check's key in the language file and in docs/dev/foundry-calls.md. */
  id: CheckId;
  name: string;
  status: "passed" | "failed" | "skipped";
  detail: string;
}

async function runCheck(
  id: CheckId,
  check: () => unknown,
  name = t(`SelfCheck.Check.${id}`),
): Promise<SelfCheckResult> {
  try {
    await check();
    return { id, name, status: "passed", detail: "" };
  } catch (error) {
    return { id, name, status: error instanceof CheckSkipped ? "skipped" : "failed", detail: getErrorMessage(error) };
  }
}

/** Runs every step, even if earlier ones fail, and returns the error messages. */
async function runAllSteps(steps: (() => unknown)[]): Promise<string[]> {
  const problems: string[] = [];
  for (const step of steps)
    await runWithTimeLimit(step).catch((error: unknown) => problems.push(getErrorMessage(error)));
  return problems;
}

async function runAdapterChecks(shared: SharedRunState): Promise<SelfCheckResult[]> {
  const findings: ContractFinding[] = [];
  const overallResult = await runCheck("adapter", () => {
    findings.push(...testActiveAdapter());
    if (findings.length === 0) skipCheck("noAdapter");
  });
  for (const feature of listFeaturesWithTrials()) shared.features.set(feature, "untried");
  for (const feature of findings.flatMap(({ isBroken, features }) => (isBroken ? features : []))) {
    shared.features.set(feature, "failed");
  }
  const results = findings.map(({ name, problem, tried }) => {
    const check = (): void => {
      if (problem) throw new Error(problem);
      if (tried === 0) skipCheck("nothingToTry");
    };
    return runCheck("adapter", check, name);
  });
  return results.length > 0 ? Promise.all(results) : [overallResult];
}

/** Returns a function that goes back to the scene, level and position that are currently in view. */
function rememberView(): () => Promise<void> {
  const originalScene: (Scene & { view(options: { level?: string }): Promise<unknown> }) | null | undefined =
    canvas.scene;
  const spot = originalScene && getTokenOrViewSpot(originalScene, undefined);
  return async () => {
    if (!originalScene || !spot || isSceneDrawn(originalScene)) return;
    await originalScene.view({ level: spot.level });
    await expectSoon(() => ({ "scene.view": isSceneDrawn(originalScene) }), { "scene.view": true });
    await panTo(originalScene, spot);
  };
}

/** Runs all checks and reports each result as it arrives. The last result says whether the world was left unchanged. */
export async function runSelfCheck(onResult: (result: SelfCheckResult) => void): Promise<void> {
  const restoreView = rememberView();
  const shared: SharedRunState = { features: new Map() };
  const checks = { ...CHECKS, ...listSystemChecks() };
  const problems: string[] = [];
  const hadStandIn = game.actors.some(isStandIn);
  try {
    setAdapterUnderTest(true);
    // The adapter is tested first, while the GM's own scene is in view and the world holds only their own actors.
    for (const result of await runAdapterChecks(shared)) onResult(result);
    for (const id of Object.keys(checks) as CheckId[]) {
      // After a clean-up has failed, the remaining checks are skipped so that nothing more is created.
      const skipReason = problems.length > 0 ? "untidy" : !Hooks.call("dig-in.preSelfCheck", id) && "leftOut";
      if (skipReason) {
        onResult(await runCheck(id, () => skipCheck(skipReason)));
        continue;
      }
      const fixture = new Fixture(shared);
      onResult(await runCheck(id, () => runWithTimeLimit(() => checks[id]?.(fixture))));
      fixture.ended = true;
      problems.push(...(await runAllSteps([...fixture.cleanups, ...listCleanupSteps(shared.viewedScene)])));
    }
  } finally {
    setAdapterUnderTest(false);
    const finalSteps = [
      ...(hadStandIn ? [] : [deleteUnusedStandIn]),
      () => switchFeatures(shared.features, listFeaturesWithTrials()),
    ];
    problems.push(...(await runAllSteps([restoreView, ...listCleanupSteps(), ...finalSteps])));
    const checkTidy = (): void => {
      const expected = { scenes: 0, combats: 0, actors: 0, messages: 0, errors: [] };
      expect({ ...countLeftovers(), errors: [...new Set(problems)] }, expected);
    };
    onResult(await runCheck("tidy", checkTidy));
  }
}
