// This file works out which combat a sitrep starts in, and for how many PCs, from the GM's choices and the scene.
import { isCombatOf } from "../../../foundry/combats.js";
import { idOf } from "../../../foundry/ids.js";
import { LIMITS } from "../../../rules/limits.js";
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import type { ChosenPreset } from "../../../rules/sitrep/presets.js";
import { isDefeated } from "../../../state/characters/in-fight.js";
import { findSeenSitrep, listMarkedObjectives, listSeenSitreps } from "../../../state/seen/sitrep.js";
import { listSeenPcs } from "../../../state/seen/tokens.js";
import { listSeenObjectiveZones } from "../../../state/seen/zones.js";
import { isUsedCombat } from "../../../state/sitrep/sitreps.js";

/** Finds a combat of the scene that no earlier sitrep was fought in: the active one, or else the latest. */
export function findUnusedCombat(scene: Scene): Combat | undefined {
  const unused = game.combats.filter((combat) => isCombatOf(scene, combat) && !isUsedCombat(scene, combat));
  return unused.findLast(({ active }) => active) ?? unused.at(-1);
}

/**
 * Returns whether the combat belongs to another copy of this scene. Duplicating a scene also copies the GM's choice of
 * a combat, which must not count on the copy.
 */
const isCombatOfSceneCopy = (scene: Scene, combat: Combat): boolean =>
  !isCombatOf(scene, combat) &&
  game.scenes.some(
    (other) => isCombatOf(other, combat) && listSeenSitreps(other).some(({ id }) => id === findSeenSitrep(scene)?.id),
  );

/** Returns the GM's own combat for the next fight. Returns undefined if there is none, or if they chose a new one. */
export function findChosenCombat(scene: Scene): Combat | undefined {
  const sitrep = findSeenSitrep(scene);
  const chosen = sitrep?.run ? undefined : sitrep?.combat;
  if (chosen === null) return undefined;
  const combat = game.combats.get(chosen ?? "");
  return combat && !isCombatOfSceneCopy(scene, combat) ? combat : findUnusedCombat(scene);
}

export const countChosenPcs = (scene: Scene): number =>
  findSeenSitrep(scene)?.pcs ?? Math.min(LIMITS.pcs, listSeenPcs(scene).length);

/** Lists the ids of the zones and markers that the preset would start with. */
export const listChosenObjectiveIds = (scene: Scene, chosen: ChosenPreset): string[] =>
  [
    ...listSeenObjectiveZones(scene, chosen),
    ...(hasZones(chosen) ? [] : listMarkedObjectives(scene).filter((token) => !isDefeated(token))),
  ].map(idOf);
