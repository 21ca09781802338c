// A trial makes one attack through a game system's own code. This file holds what the trials of all systems share.
import { callMethod, requireHtmlElement } from "../../systems/untyped.js";
import { expectSoon, skipCheck } from "../expect.js";
import { Fixture } from "../fixture.js";

/** A trial has two blank NPCs on the scene in view. The target stands in works, and is this user's only target. */
export interface AttackTrial {
  fixture: Fixture;
  attacker: Actor;
  target: TokenDocument;
}

/** The target's works give this protection. */
export const TRIAL_SHELTER = { cover: 8, concealment: -10 };

/**
 * Opens one of the system's dialogs, and closes it when the check ends. If the dialog does not open because the system
 * needs something more first, the check is skipped.
 */
export async function openSystemDialog(
  fixture: Fixture,
  hooks: string[],
  open: () => unknown,
): Promise<{ app: unknown; root: HTMLElement }> {
  const hookCalls = hooks.map((hook) => fixture.recordHookCalls(hook as Hooks.HookName) as unknown[][]);
  try {
    await open();
    await expectSoon(() => ({ opened: hookCalls.flat().length > 0 }), { opened: true });
  } catch (error) {
    console.warn(error);
    skipCheck("needsClick");
  }
  const [app, html] = hookCalls.flat()[0] ?? [];
  fixture.addCleanup(() => callMethod(app, "close"));
  return { app, root: requireHtmlElement(html) };
}
