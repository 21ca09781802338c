// These functions roll Dig In's own dice. They post nothing to the chat, because the card of whatever was rolled for
// shows the result.
import { type Audience, limitByRollMode } from "../foundry/audience.js";
import { idOf } from "../foundry/ids.js";
import type { TestTerms } from "../rules/dice/model.js";
import { type Check, type Dice, getDiceModel } from "../rules/dice/models.js";
import { runGuardedAsync } from "./guard.js";
import { callMethod, hasMethod, readPath } from "./untyped.js";

/** Shows a roll as 3D dice. The animation is not awaited, because the dice never come to rest in a hidden tab. */
function showInDiceSoNice(roll: Roll, audience: Audience): void {
  if (!hasMethod(game, "dice3d.showForRoll") || audience.length === 0) return;
  const users = audience === "everyone" ? null : audience;
  const isBlind = !!users && !users.includes(idOf(game.user));
  void runGuardedAsync("dice", async () => {
    await callMethod(readPath(game, "dice3d"), "showForRoll", roll, game.user, true, users, isBlind);
  });
}

export async function throwDice(dice: Dice, terms: TestTerms, audience: Audience): Promise<number> {
  const roll = await new Roll(getDiceModel(dice).formula(terms)).evaluate();
  if ("dice3d" in game) showInDiceSoNice(roll, limitByRollMode(audience));
  return roll.total;
}

export const rollOwnCheck = async (dice: Dice, terms: TestTerms, audience: Audience): Promise<Check> =>
  getDiceModel(dice).checkFrom(await throwDice(dice, terms, audience), terms);
