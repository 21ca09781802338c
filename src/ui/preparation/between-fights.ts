// The ways from a preparation to its fight, and from a fight to the next preparation.
import { seenInPlay } from "../../state/seen/sitrep.js";
import { order } from "../framework/order.js";
import { followWithNew } from "../sitrep/next-sitrep.js";
import { openSitrep } from "../sitrep/open.js";
import { endPreparation, offerClockFirst } from "./attack.js";

export async function soundAttack(scene: Scene): Promise<void> {
  await endPreparation(scene);
  // The last fight's scoreboard is of no use for this one.
  if (seenInPlay(scene)?.state.outcome) await followWithNew(scene);
  await openSitrep(scene);
}

/** Says whether the GM went through with it. */
export async function prepareNextFight(scene: Scene): Promise<boolean> {
  if (!(await offerClockFirst(scene)) || !(await followWithNew(scene))) return false;
  await order(scene, "setPreparation", {});
  return true;
}
