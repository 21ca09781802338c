// Our own dice. They post nothing: the card of whatever was rolled for shows the result.
import { modelOf, type Check, type Dice } from "../rules/dice/models.js";

export async function throwDice(dice: Dice, total: number, modifier: number): Promise<number> {
  return (await new Roll(modelOf(dice).formula(total, modifier)).evaluate()).total;
}

export const rollOwn = async (dice: Dice, total: number, modifier: number): Promise<Check> =>
  modelOf(dice).checkFrom(await throwDice(dice, total, modifier), total, modifier);
