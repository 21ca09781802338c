import { D100 } from "./d100.js";
import { D20 } from "./d20.js";
import { LANCER } from "./lancer.js";
import type { DiceModel } from "./model.js";

const MODELS = { d100: D100, lancer: LANCER, d20: D20 };

export type Dice = keyof typeof MODELS;

export const DICE = Object.keys(MODELS) as readonly Dice[];

/** These dice are used for a game system that names none. */
export const USUAL_DICE: Dice = "d100";

/** A check records what was rolled. `bonus` is DoS added to a success, from Fate or an Unnatural characteristic. */
export type Check = ReturnType<(typeof MODELS)[Dice]["checkFrom"]>;

export const modelOf = (dice: Dice): DiceModel<Check> => MODELS[dice];
