// Our own dice. They post nothing: the card of whatever was rolled for shows the result.
import { lancerAccuracy, type Check } from "../rules/index.js";

const term = (value: number, suffix = ""): string =>
  value ? ` ${value < 0 ? "-" : "+"} ${Math.abs(value)}${suffix}` : "";

async function throwDice(formula: string): Promise<number> {
  return (await new Roll(formula).evaluate()).total;
}

export async function rollOwn(dice: Check["dice"], total: number, modifier: number): Promise<Check> {
  if (dice === "d100") return { dice, roll: await throwDice("1d100"), target: total + modifier, bonus: 0 };
  return { dice, total: await throwDice(`1d20${term(total)}${term(lancerAccuracy(modifier), "d6kh1")}`), bonus: 0 };
}
