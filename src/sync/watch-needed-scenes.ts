// This file decides when a client begins to track a scene that has not changed. Any change starts the tracking
// too, but that is too late for the public hooks and the notices, which compare the scene with how it was before.
import { listLockTickets } from "../commands/fighting/damage-lock.js";
import { announceSceneNeeded } from "../commands/transport/needed-scenes.js";
import { readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { trackScene } from "../state/changes.js";
import { followsCombat } from "../state/sitrep/in-play.js";
import { findCurrentSitrep } from "../state/sitrep/sitreps.js";
import { stopTrackingScene } from "../state/tracked-scenes.js";
import { listUncheckedSceneIds } from "./last-check.js";

/**
 * A lent Observer permission and half-applied damage affect actors, so they cannot wait until their scene is viewed.
 */
const reachesOtherScenes = (scene: Scene): boolean =>
  !!readFlag(scene, "lentSight")?.length || listLockTickets(scene).length > 0;

function listScenesNeededAtLoad(): Scene[] {
  const viewedIds = game.users.contents.flatMap(({ active, viewedScene }) => (active && viewedScene) || []);
  const neededIds = new Set([canvas.scene?.id, ...viewedIds, ...listUncheckedSceneIds()]);
  return game.scenes.filter(
    (scene) => scene.active || neededIds.has(idOf(scene)) || (game.user.isGM && reachesOtherScenes(scene)),
  );
}

function listScenesFollowing(combat: Combat): Scene[] {
  return game.scenes.filter((scene) => {
    const run = findCurrentSitrep(scene)?.run;
    return !!run && followsCombat(scene, run, combat);
  });
}

export function watchNeededScenes(): void {
  for (const scene of listScenesNeededAtLoad()) trackScene(scene);
  Hooks.on("createScene", trackScene);
  Hooks.on("deleteScene", stopTrackingScene);
  for (const hook of ["preUpdateCombat", "preDeleteCombat"] as const) {
    Hooks.on(hook, (combat: Combat) => {
      for (const scene of listScenesFollowing(combat)) announceSceneNeeded(scene);
    });
  }
  // A combatant's defeat can end a sitrep.
  Hooks.on("updateCombatant", ({ parent }) => {
    for (const scene of listScenesFollowing(parent)) trackScene(scene);
  });
  Hooks.on("canvasReady", () => {
    if (canvas.scene) announceSceneNeeded(canvas.scene);
  });
  if (canvas.scene) announceSceneNeeded(canvas.scene);
}
