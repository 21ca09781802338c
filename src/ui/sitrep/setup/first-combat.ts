import { refuse } from "../../../commands/refusal.js";
import { addToCombat } from "../../../foundry/combats.js";
import { idOf } from "../../../foundry/ids.js";
import { isComrade, sideOf } from "../../../foundry/tokens.js";
import { isOnField } from "../../../state/defeat.js";
import { seenTokens } from "../../../state/seen/tokens.js";

/** Begins the combat, which is made if there is none. An empty one is given everyone on the field who has a side. */
export async function beginCombat(scene: Scene, chosen: Combat | undefined): Promise<void> {
  const combat = chosen ?? (await Combat.create({ scene: idOf(scene), active: true })) ?? refuse("vetoed");
  const fighters = seenTokens(scene).filter((token) => sideOf(token) && isOnField(token) && !isComrade(token));
  if (combat.combatants.size === 0) await addToCombat(combat, fighters);
  await combat.startCombat();
}
