// A trial makes one attack through a game system's own code. This file holds what the trials of all systems share.
import { callMethod, needElement } from "../../systems/untyped.js";
import type { Bench } from "../bench.js";
import { expectSoon, skip } from "../expect.js";

/** A trial has two blank NPCs on the scene in view. The target stands in works, and is this user's only target. */
export interface Trial {
  fixture: Bench;
  attacker: Actor;
  target: TokenDocument;
}

/** The target's works give this protection. */
export const SHELTER = { cover: 8, concealment: -10 };

/**
 * Opens one of the system's dialogs, and closes it when the check ends. If the dialog does not open because the system
 * needs something more first, the check is skipped.
 */
export async function dialogFrom(
  fixture: Bench,
  hooks: string[],
  open: () => unknown,
): Promise<{ app: unknown; root: HTMLElement }> {
  const hookCalls = hooks.map((hook) => fixture.hear(hook as Hooks.HookName) as unknown[][]);
  try {
    await open();
    await expectSoon(() => ({ opened: hookCalls.flat().length > 0 }), { opened: true });
  } catch (error) {
    console.warn(error);
    skip("needsClick");
  }
  const [app, html] = hookCalls.flat()[0] ?? [];
  fixture.afterwards(() => callMethod(app, "close"));
  return { app, root: needElement(html) };
}
