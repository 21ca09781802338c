import { refuse } from "../../../commands/refusal.js";
import { addToCombat, isCombatOf } from "../../../foundry/combats.js";
import { idOf } from "../../../foundry/ids.js";
import { isComrade } from "../../../foundry/tokens.js";
import { isOnField } from "../../../state/characters/in-fight.js";
import { findTokenSide } from "../../../state/characters/sides.js";
import { listSeenTokens } from "../../../state/seen/tokens.js";
import { isUsedCombat } from "../../../state/sitrep/sitreps.js";
import { endPreparation, isPreparing } from "../../preparation/attack.js";

/** Finds the scene's latest combat that no earlier sitrep was fought in. */
export const findUnusedCombat = (scene: Scene): Combat | undefined =>
  game.combats.contents.findLast((combat) => isCombatOf(scene, combat) && !isUsedCombat(scene, combat));

/**
 * Begins the chosen combat, or creates one if none is chosen. An empty combat is first given every token on the field
 * that has a side, except Comrades. Beginning the combat also ends the squad's preparation.
 */
export async function beginCombat(scene: Scene, chosen: Combat | undefined): Promise<void> {
  const combat = chosen ?? (await Combat.create({ scene: idOf(scene), active: true })) ?? refuse("vetoed");
  const fighters = listSeenTokens(scene).filter(
    (token) => findTokenSide(token) && isOnField(token) && !isComrade(token),
  );
  if (combat.combatants.size === 0) await addToCombat(combat, fighters);
  await combat.startCombat();
  if (isPreparing(scene)) await endPreparation(scene);
}
