// This file lists the game systems that Dig In supports out of the box.
import type { Counting } from "../rules/dice/model.js";
import type { Dice } from "../rules/dice/models.js";
import { type BlueprintId, FANTASY_BLUEPRINT_IDS, GREENDOOR_BLUEPRINT_IDS } from "../rules/works/blueprints.js";
import type { SystemAdapter } from "./adapter.js";
import { darkHeresyAdapter, onlyWarAdapter } from "./dark-heresy/adapter.js";
import { dnd5eAdapter } from "./dnd5e/adapter.js";
import { DND5E_WORDING } from "./dnd5e/wording.js";
import { lancerAdapter } from "./lancer/adapter.js";
import { LANCER_WORDING } from "./lancer/wording.js";
import { pf2eAdapter, sf2eAdapter } from "./pf2e/adapter.js";
import { PF2E_WORDING } from "./pf2e/wording.js";
import { PLAIN_D20_WORDING } from "./plain-d20-wording.js";
import { wh40kAdapter } from "./wh40k-rpg/adapter.js";
import { DEFAULT_WORDING, type Wording } from "./wording.js";

export const BUILT_IN_ADAPTERS: SystemAdapter[] = [
  lancerAdapter,
  darkHeresyAdapter,
  onlyWarAdapter,
  wh40kAdapter,
  dnd5eAdapter,
  pf2eAdapter,
  sf2eAdapter,
];

export const WORDING_BY_SYSTEM: Partial<Record<string, Wording>> = {
  lancer: LANCER_WORDING,
  dnd5e: DND5E_WORDING,
  pf2e: PF2E_WORDING,
  sf2e: PF2E_WORDING,
};

/** A system with no wording of its own gets one of these. Many games roll a d20, so that wording is no game's. */
export const FALLBACK_WORDINGS: Record<Dice, Wording> = {
  d100: DEFAULT_WORDING,
  lancer: LANCER_WORDING,
  d20: PLAIN_D20_WORDING,
};

/** These systems have no adapter, and their cards count Degrees of Success differently from Only War. */
export const COUNTING_BY_SYSTEM: Record<string, Counting> = {
  "rogue-trader": "rogue-trader",
  "dark-heresy-2nd": "dark-heresy",
};

const FANTASY_SYSTEMS = ["dnd5e", "pf2e"];

/** Lists the blueprints that the builder page offers before its "More blueprints". */
export const listFeaturedBlueprints = (): readonly BlueprintId[] =>
  FANTASY_SYSTEMS.includes(game.system.id) ? FANTASY_BLUEPRINT_IDS : GREENDOOR_BLUEPRINT_IDS;
