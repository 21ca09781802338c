// These functions say how far the evening has come on a scene.
import { roundOffError } from "../../rules/arithmetic.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type Board, countAllowedShifts } from "../../state/seen/board.js";
import { listMarkedObjectives } from "../../state/seen/sitrep.js";
import { listSeenZones } from "../../state/seen/zones.js";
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

/** Returns whether the map has something for the chosen sitrep to score. */
export const isSitrepLaidOut = (scene: Scene): boolean =>
  hasZones(getScenePreset(scene))
    ? listSeenZones(scene).some(({ role }) => role === "control")
    : listMarkedObjectives(scene).length > 0;

/** Returns whether a sitrep has started, and is waiting for its first combat to begin. */
export const isWaitingForCombat = ({ run, state, combat }: SeenInPlay): boolean =>
  !state.outcome && (combat ? !combat.started : run.awaitingCombat);
