import { refuse } from "../../commands/refusal.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";

/** Returns the scene's sitrep. Refuses if it has been reset or archived since the button was drawn. */
export const requireSeenInPlay = (scene: Scene): SeenInPlay => findSeenInPlay(scene) ?? refuse("no-sitrep");
