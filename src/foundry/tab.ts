// A GM can be logged in from two tabs, and Foundry identifies only the user. These functions tell the tabs apart.
import * as v from "valibot";

let currentTabId: string | undefined;

/** Returns this tab's random id, which changes with each load of the page. */
export const getTabId = (): string => (currentTabId ??= foundry.utils.randomID());

/**
 * Returns the options that sign a write made by upkeep. Foundry passes them to every client's hooks, so each client
 * learns which tab wrote.
 */
export const buildTabSignature = (scene: Scene): object => ({ digIn: { tab: getTabId(), scene: scene.id } });

const SignedWrite = v.object({ digIn: v.object({ tab: v.string(), scene: v.string() }) });

/** If the options are signed by another tab's upkeep, returns the scene that the upkeep was for. */
export const findSceneSignedByOtherTab = (options: unknown): Scene | undefined =>
  v.is(SignedWrite, options) && options.digIn.tab !== getTabId() ? game.scenes.get(options.digIn.scene) : undefined;

export const hasTabSignature = (options: unknown): boolean => "digIn" in Object(options);
