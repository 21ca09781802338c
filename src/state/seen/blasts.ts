// This file builds the GM's preview of a blast. Nobody else is shown a blast before it lands.
import type { Caught } from "../../storage/scene-entries.js";
import { blastsOn, grenadeFor, judgeBlast, type Blast } from "../fighting/blasts.js";
import { sumpsAround } from "./hazards.js";
import { me } from "./viewer.js";

export interface BlastPreview {
  caught: (Pick<Caught, "shelter" | "result"> & { name: string })[];
  /** This is the state of the reaction to sump the grenade. It is null if nobody there has that reaction. */
  reaction: "unasked" | "waiting" | "sumped" | "missed" | null;
}

function reactionAt(scene: Scene, { spot }: Blast): BlastPreview["reaction"] {
  const grenade = grenadeFor(scene, spot);
  if (grenade?.sumped) return "sumped";
  if (grenade) return grenade.waiting.length > 0 ? "waiting" : "missed";
  const { needsScale, works } = sumpsAround(scene, spot);
  return needsScale || works.length > 0 ? "unasked" : null;
}

export function previewBlast(scene: Scene, blast: Blast): BlastPreview {
  if (!me().isGM) return { caught: [], reaction: null };
  return {
    caught: judgeBlast(scene, blast).map(({ who, shelter, result }) => ({ name: who.name, shelter, result })),
    reaction: reactionAt(scene, blast),
  };
}

export const lastBlastId = (scene: Scene): string | undefined => blastsOn(scene).at(-1)?.id;
