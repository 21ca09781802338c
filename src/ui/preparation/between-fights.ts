// This file leads from a preparation to its fight, and from a fight to the next preparation.
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { submitCommand } from "../framework/submit-command.js";
import { offerNextSitrep } from "../sitrep/next-sitrep.js";
import { openSitrep } from "../sitrep/open.js";
import { endPreparation, offerClockBeforeClearing } from "./attack.js";

export async function beginAttackAndOpenSitrep(scene: Scene): Promise<void> {
  await endPreparation(scene);
  // The scoreboard of a finished sitrep is of no use for this fight, so the GM is offered the next sitrep.
  if (findSeenInPlay(scene)?.state.outcome) await offerNextSitrep(scene);
  await openSitrep(scene);
}

/** Opens the next sitrep and begins a preparation for it. Returns whether the GM went through with it. */
export async function prepareNextFight(scene: Scene): Promise<boolean> {
  if (!(await offerClockBeforeClearing(scene)) || !(await offerNextSitrep(scene))) return false;
  await submitCommand(scene, "setPreparation", {});
  return true;
}
