// This file works out which combat a sitrep starts in, and for how many PCs, from the GM's choices and the scene.
import { isCombatOf } from "../../../foundry/combats.js";
import { LIMITS } from "../../../rules/limits.js";
import { findSeenSitrep } from "../../../state/seen/sitrep.js";
import { listSeenPcs } from "../../../state/seen/tokens.js";
import { isUsedCombat } from "../../../state/sitrep/sitreps.js";

/** Finds the scene's latest combat that no earlier sitrep was fought in. */
export const findUnusedCombat = (scene: Scene): Combat | undefined =>
  game.combats.contents.findLast((combat) => isCombatOf(scene, combat) && !isUsedCombat(scene, combat));

/** Returns the GM's own combat for the next fight. Returns undefined if there is none, or if they chose a new one. */
export function findChosenCombat(scene: Scene): Combat | undefined {
  const sitrep = findSeenSitrep(scene);
  const chosen = sitrep?.run ? undefined : sitrep?.combat;
  if (chosen === null) return undefined;
  return game.combats.get(chosen ?? "") ?? findUnusedCombat(scene);
}

export const countChosenPcs = (scene: Scene): number =>
  findSeenSitrep(scene)?.pcs ?? Math.min(LIMITS.pcs, listSeenPcs(scene).length);
