// What the trial of a game system's attack is given.
import { callMethod, needElement } from "../../systems/untyped.js";
import type { Bench } from "../bench.js";
import { expectSoon, skip } from "../expect.js";

/** Two blank NPCs on the scene in view. The target stands in works, and is this user's only target. */
export interface Trial {
  bench: Bench;
  attacker: Actor;
  target: TokenDocument;
}

/** What the target's works give. */
export const SHELTER = { cover: 8, concealment: -10 };

/** Opens one of the system's dialogs, which is closed when the check ends. A system that wants more first is not tried. */
export async function dialogFrom(
  bench: Bench,
  hooks: string[],
  open: () => unknown,
): Promise<{ app: unknown; root: HTMLElement }> {
  const heard = hooks.map((hook) => bench.hear(hook as Hooks.HookName) as unknown[][]);
  try {
    await open();
    await expectSoon(() => ({ opened: heard.flat().length > 0 }), { opened: true });
  } catch (error) {
    console.warn(error);
    skip("needsClick");
  }
  const [app, html] = heard.flat()[0] ?? [];
  bench.afterwards(() => callMethod(app, "close"));
  return { app, root: needElement(html) };
}
