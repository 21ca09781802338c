import { idOf } from "../../../foundry/ids.js";

/** Builds the string by which a game system identifies a test that it may re-roll. */
export const buildTestReference = (scene: Scene, work: string, test: string): string =>
  [idOf(scene), work, test].join(":");

export function findReferencedTest(reference: string): { scene: Scene; work: string; test: string } | undefined {
  const [sceneId = "", work, test] = reference.split(":");
  const scene = game.scenes.get(sceneId);
  return scene && work && test ? { scene, work, test } : undefined;
}
