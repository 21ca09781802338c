// This file tells every client to track a scene that is being viewed or is about to change. See
// state/tracked-scenes.ts.
import { idOf } from "../../foundry/ids.js";
import { trackScene } from "../../state/changes.js";
import { emitMessage } from "./messages.js";

/** No message is sent for the active scene, because every client tracks that one. */
export function announceSceneNeeded(scene: Scene): void {
  trackScene(scene);
  if (!scene.active) emitMessage({ type: "needed", scene: idOf(scene) });
}

export function trackNeededScene(sceneId: string): void {
  const scene = game.scenes.get(sceneId);
  if (scene) trackScene(scene);
}
