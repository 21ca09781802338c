import { refuse } from "../../commands/refusal.js";
import { findKnownWork } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";

/** Returns a work that this user knows. Refuses if it is gone, or has been hidden since its button was drawn. */
export const requireSeenWork = (scene: Scene, id: string): SeenWork => findKnownWork(scene, id) ?? refuse("no-work");
