// A GM can be logged in twice, and Foundry names only the user. These tell one tab from the other.
import * as v from "valibot";

let id: string | undefined;

/** New with each load of the page. */
export const thisTab = (): string => (id ??= foundry.utils.randomID());

/** Options for a write of upkeep. Foundry hands them to every client's hooks, which so learn which tab wrote. */
export const signature = (scene: Scene): object => ({ digIn: { tab: thisTab(), scene: scene.id } });

const SignedWrite = v.object({ digIn: v.object({ tab: v.string(), scene: v.string() }) });

/** The scene that another tab was keeping up, if these are the options of such a write. */
export const keptUpElsewhere = (options: unknown): Scene | undefined =>
  v.is(SignedWrite, options) && options.digIn.tab !== thisTab() ? game.scenes.get(options.digIn.scene) : undefined;

export const isSigned = (options: unknown): boolean => v.is(SignedWrite, options);
