import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { submitCommand } from "../framework/submit-command.js";
import { offerNextSitrep } from "../sitrep/next-sitrep.js";
import { offerClockBeforeClearing } from "./clock.js";

/**
 * Begins a new preparation, and a new sitrep if the last fight had one. Returns whether the GM went through with it.
 */
export async function prepareNextFight(scene: Scene): Promise<boolean> {
  if (!(await offerClockBeforeClearing(scene))) return false;
  if (findSeenInPlay(scene) && !(await offerNextSitrep(scene))) return false;
  await submitCommand(scene, "setPreparation", {});
  return true;
}
