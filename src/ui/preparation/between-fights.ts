// This file leads from a preparation to its fight, and from a fight to the next preparation.
import { seenInPlay } from "../../state/seen/sitrep.js";
import { order } from "../framework/order.js";
import { followWithNew } from "../sitrep/next-sitrep.js";
import { openSitrep } from "../sitrep/open.js";
import { endPreparation, offerClockFirst } from "./attack.js";

export async function soundAttack(scene: Scene): Promise<void> {
  await endPreparation(scene);
  // The scoreboard of a finished sitrep is of no use for this fight, so the GM is offered the next sitrep.
  if (seenInPlay(scene)?.state.outcome) await followWithNew(scene);
  await openSitrep(scene);
}

/** Opens the next sitrep and begins a preparation for it. Returns whether the GM went through with it. */
export async function prepareNextFight(scene: Scene): Promise<boolean> {
  if (!(await offerClockFirst(scene)) || !(await followWithNew(scene))) return false;
  await order(scene, "setPreparation", {});
  return true;
}
