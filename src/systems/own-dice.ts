// These functions roll Dig In's own dice. They post nothing to the chat, because the card of whatever was rolled for
// shows the result.
import type { Audience } from "../foundry/audience.js";
import type { Terms } from "../rules/dice/model.js";
import { modelOf, type Check, type Dice } from "../rules/dice/models.js";
import { guardedAsync } from "./guard.js";
import { callMethod, isMethod, valueAt } from "./untyped.js";

/** Shows a roll as 3D dice. The animation is not awaited, because the dice never come to rest in a hidden tab. */
function showInDiceSoNice(roll: Roll, audience: Audience): void {
  if (!isMethod(game, "dice3d.showForRoll") || audience.length === 0) return;
  const users = audience === "everyone" ? null : audience;
  void guardedAsync("dice", async () => {
    await callMethod(valueAt(game, "dice3d"), "showForRoll", roll, game.user, true, users, false);
  });
}

export async function throwDice(dice: Dice, terms: Terms, audience: Audience): Promise<number> {
  const roll = await new Roll(modelOf(dice).formula(terms)).evaluate();
  if ("dice3d" in game) showInDiceSoNice(roll, audience);
  return roll.total;
}

export const rollOwn = async (dice: Dice, terms: Terms, audience: Audience): Promise<Check> =>
  modelOf(dice).checkFrom(await throwDice(dice, terms, audience), terms);
