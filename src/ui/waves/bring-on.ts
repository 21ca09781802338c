// This file brings a wave on, for every button that offers to.
import { mergeBoxes } from "../../geometry/plane.js";
import { listSeenArrivedWaves, measureSeenWave } from "../../state/seen/waves.js";
import { keepInSight } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { getTokenBox } from "../framework/viewport.js";

/** The GM's map pans to the new tokens, because they arrive at its edge, which is often out of view. */
export async function bringOnWave(scene: Scene, id: string): Promise<void> {
  await submitCommand(scene, "sendWave", { wave: id });
  const wave = listSeenArrivedWaves(scene).find((arrived) => arrived.id === id);
  const boxes = (wave ? measureSeenWave(scene, wave).standing : []).map((token) => getTokenBox(scene, token));
  if (boxes.length > 0) await keepInSight(scene, mergeBoxes(boxes));
}
