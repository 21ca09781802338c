// This file builds the GM's preview of a blast. Nobody else is shown a blast before it lands.
import type { BlastVictim } from "../../storage/scene-entries.js";
import { type Blast, findUnexplodedGrenade, listBlasts, resolveBlast } from "../fighting/blasts.js";
import { findSumpsAround } from "./hazards.js";
import { getCurrentViewer } from "./viewer.js";

export interface BlastPreview {
  caught: (Pick<BlastVictim, "shelter" | "result"> & { name: string })[];
  /** This is the state of the reaction to sump the grenade. It is null if nobody there has that reaction. */
  reaction: "unasked" | "waiting" | "sumped" | "missed" | null;
}

function findSumpReaction(scene: Scene, { spot }: Blast): BlastPreview["reaction"] {
  const grenade = findUnexplodedGrenade(scene, spot);
  if (grenade?.sumped) return "sumped";
  if (grenade) return grenade.waiting.length > 0 ? "waiting" : "missed";
  const { needsScale, works } = findSumpsAround(scene, spot);
  return needsScale || works.length > 0 ? "unasked" : null;
}

export function previewBlast(scene: Scene, blast: Blast): BlastPreview {
  if (!getCurrentViewer().isGM) return { caught: [], reaction: null };
  return {
    caught: resolveBlast(scene, blast).map(({ who, shelter, result }) => ({ name: who.name, shelter, result })),
    reaction: findSumpReaction(scene, blast),
  };
}

export const findLastBlastId = (scene: Scene): string | undefined => listBlasts(scene).at(-1)?.id;
