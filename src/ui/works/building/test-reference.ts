import { idOf } from "../../../foundry/ids.js";

/** Names a test for the system that may re-roll it. */
export const referenceTo = (scene: Scene, work: string, test: string): string => [idOf(scene), work, test].join(":");

export function testReferredTo(reference: string): { scene: Scene; work: string; test: string } | undefined {
  const [sceneId = "", work, test] = reference.split(":");
  const scene = game.scenes.get(sceneId);
  return scene && work && test ? { scene, work, test } : undefined;
}
