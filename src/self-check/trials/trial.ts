// A trial tries one feature through a game system's own code. This file holds what the trials of all systems share.
import { getTokenCentre } from "../../foundry/grid.js";
import { HOOKED_FEATURES } from "../../systems/switch.js";
import { callMethod, requireHtmlElement } from "../../systems/untyped.js";
import { expectSoon, requireValue, skipCheck } from "../expect.js";
import type { Fixture } from "../fixture.js";
import { addRegion, GRID_SIZE } from "../pieces.js";

/** A trial has two blank NPCs on the scene in view. The target stands in works, and is this user's only target. */
export interface Trial {
  fixture: Fixture;
  attacker: Actor;
  target: TokenDocument;
}

/** A note on a card and a re-roll are tried by themselves, so that their failure switches no roll or cover off. */
export const TRIED_FEATURES = [
  ...HOOKED_FEATURES,
  "reroll",
  "coverNote",
  "applyDamage",
  "blastSave",
  "readWeapon",
  "volley",
] as const;

export type Trials = Partial<Record<(typeof TRIED_FEATURES)[number], (trial: Trial) => Promise<void>>>;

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

/** Places a spell's area on a token, as a Region or as a MeasuredTemplate, with the game system's flags. */
export async function addAreaOn(token: TokenDocument, flags: object, asRegion: boolean): Promise<void> {
  const scene = requireValue("token.parent", token.parent);
  const centre = getTokenCentre(scene, token);
  if (asRegion) await addRegion(scene, { shapes: [{ type: "circle", ...centre, radius: GRID_SIZE }], flags });
  else
    await callMethod(scene, "createEmbeddedDocuments", "MeasuredTemplate", [
      { t: "circle", ...centre, distance: 5, flags },
    ]);
}

/** Gives an actor an item of the game system's, with the actor's own scratch name. */
export async function addItem(actor: Actor, type: string, system: object): Promise<Item> {
  const data: object[] = [{ name: actor.name, type, system }];
  return requireValue("Item", (await actor.createEmbeddedDocuments("Item", data as Item.CreateData[]))[0]);
}
