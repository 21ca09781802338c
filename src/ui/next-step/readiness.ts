// These functions say which stage of play a scene has reached.
import { roundOffError } from "../../rules/arithmetic.js";
import { hasZones, isHaul, isLastStand } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type Board, countAllowedShifts } from "../../state/seen/board.js";
import { listMarkedObjectives } from "../../state/seen/sitrep.js";
import { listSeenObjectiveZones, listSeenZones } from "../../state/seen/zones.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { getScenePreset } from "../../state/sitrep/sitreps.js";

export const isPreparing = (scene: Scene): boolean => findPreparation(scene)?.attacked === false;

/** Returns whether some builder has the hours for a shift on a work that is not yet paid for. */
export const canStillBuild = ({ sites, builders }: Board): boolean =>
  sites.some(
    (site) =>
      !site.progress.canFinish &&
      builders.some(
        ({ character, hours, spent }) =>
          countAllowedShifts(site, character.key) > 0 && roundOffError(hours - spent) >= site.progress.cost.hours,
      ),
  );

const countSitrepPieces = (scene: Scene): number =>
  hasZones(getScenePreset(scene))
    ? listSeenObjectiveZones(scene, getScenePreset(scene)).length
    : listMarkedObjectives(scene).length;

/** Returns whether the map has something for the chosen sitrep to score. A last stand needs nothing. */
export const hasSitrepPieces = (scene: Scene): boolean =>
  isLastStand(getScenePreset(scene)) || countSitrepPieces(scene) > 0;

/** Returns whether the map suits the chosen sitrep, which it may not if it was laid out for another. */
export function isSitrepLaidOut(scene: Scene): boolean {
  const chosen = getScenePreset(scene);
  const count = countSitrepPieces(scene);
  if (isHaul(chosen) && listSeenZones(scene).every(({ role }) => role !== "extraction")) return false;
  const { single, least } = getPreset(chosen).objectives;
  if (single) return count === 1;
  // A single marker may be the first of several that the GM drags, but a single zone is left from another sitrep.
  return count >= (least ?? (hasZones(chosen) ? 2 : 1));
}

export const isPaused = ({ combat, run }: SeenInPlay): boolean => !combat && !run.awaitingCombat;

/** Returns whether a sitrep has started, and is waiting for its first combat to begin. */
export const isWaitingForCombat = ({ run, state, combat }: SeenInPlay): boolean =>
  !state.outcome && (combat ? !combat.started : run.awaitingCombat);
