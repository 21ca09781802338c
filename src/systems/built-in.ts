// This file lists the game systems that Dig In supports out of the box.
import type { Counting } from "../rules/dice/model.js";
import type { Dice } from "../rules/dice/models.js";
import type { SystemAdapter } from "./adapter.js";
import { darkHeresyAdapter } from "./dark-heresy/adapter.js";
import { dnd5eAdapter } from "./dnd5e/adapter.js";
import { DND5E_WORDING } from "./dnd5e/wording.js";
import { lancerAdapter } from "./lancer/adapter.js";
import { LANCER_WORDING } from "./lancer/wording.js";
import { wh40kAdapter } from "./wh40k-rpg/adapter.js";
import type { Wording } from "./wording.js";

export const BUILT_IN_ADAPTERS: SystemAdapter[] = [lancerAdapter, darkHeresyAdapter, wh40kAdapter, dnd5eAdapter];

/** Wordings are keyed by dice rather than by system, so that any adapter with the same dice gets the same wording. */
export const WORDINGS: Partial<Record<Dice, Wording>> = { lancer: LANCER_WORDING, d20: DND5E_WORDING };

/** These systems have no adapter, and their cards count Degrees of Success differently from Only War. */
export const COUNTING_BY_SYSTEM: Record<string, Counting> = {
  "rogue-trader": "rogue-trader",
  "dark-heresy-2nd": "dark-heresy",
};
