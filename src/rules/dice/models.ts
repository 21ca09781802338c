import { D100 } from "./d100.js";
import { D20 } from "./d20.js";
import { LANCER } from "./lancer.js";
import type { DiceModel } from "./model.js";

const DICE_MODELS = { d100: D100, lancer: LANCER, d20: D20 };

export type Dice = keyof typeof DICE_MODELS;

export const DICE = Object.keys(DICE_MODELS) as readonly Dice[];

/** These dice are used for a game system that names none. */
export const DEFAULT_DICE: Dice = "d100";

/** A check records what was rolled. `bonus` is DoS added to a success, from Fate or an Unnatural characteristic. */
export type Check = ReturnType<(typeof DICE_MODELS)[Dice]["checkFrom"]>;

export const getDiceModel = (dice: Dice): DiceModel<Check> => DICE_MODELS[dice];
