// These functions roll Dig In's own dice. They post nothing to the chat, because the card of whatever was rolled for
// shows the result.
import { type Audience, limitByRollMode } from "../foundry/audience.js";
import { idOf } from "../foundry/ids.js";
import type { TestTerms } from "../rules/dice/model.js";
import { type Check, type Dice, getDiceModel } from "../rules/dice/models.js";
import type { ThrownDice } from "../rules/fighting/attack.js";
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

/** Rolls a formula. A user who rolls dice by hand is asked for them if `mayAsk` is true. */
export async function rollFormula(formula: string, audience: Audience, mayAsk = false): Promise<ThrownDice> {
  const roll = await new Roll(formula).evaluate({ allowInteractive: mayAsk });
  if ("dice3d" in game && roll.dice.length > 0) showInDiceSoNice(roll, limitByRollMode(audience));
  return { formula, total: roll.total, dice: roll.dice.flatMap(({ results }) => results.map(({ result }) => result)) };
}

/** Dice that nobody is shown, such as those of a crowd's saves, are never asked for. */
export const throwDice = async (dice: Dice, terms: TestTerms, audience: Audience): Promise<number> =>
  (await rollFormula(getDiceModel(dice).formula(terms), audience, audience.length > 0)).total;

export const rollOwnCheck = async (dice: Dice, terms: TestTerms, audience: Audience): Promise<Check> =>
  getDiceModel(dice).checkFrom(await throwDice(dice, terms, audience), terms);
