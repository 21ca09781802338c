import type { SitrepEvent } from "./events.js";
import { addRateToScore, type Mechanic } from "./mechanic.js";
import { getPreset, type Mode, type Preset } from "./presets.js";
import { ASSAULT_MECHANIC } from "./scoring/assault.js";
import { CLAIM_MECHANIC } from "./scoring/claim.js";
import { CONTROL_MECHANIC } from "./scoring/control.js";
import { HAUL_MECHANIC } from "./scoring/haul.js";
import { LAST_ROUND_MECHANIC } from "./scoring/last-round.js";
import { LAST_STAND_MECHANIC } from "./scoring/last-stand.js";
import { RATE_MECHANIC } from "./scoring/rate.js";
import { TALLY_MECHANIC } from "./scoring/tally.js";

const MECHANICS: Record<Preset["mechanic"], Mechanic> = {
  claim: CLAIM_MECHANIC,
  rate: RATE_MECHANIC,
  tally: TALLY_MECHANIC,
  control: CONTROL_MECHANIC,
  "last-round": LAST_ROUND_MECHANIC,
  haul: HAUL_MECHANIC,
  "last-stand": LAST_STAND_MECHANIC,
  assault: ASSAULT_MECHANIC,
};

const SHARED_EVENTS: SitrepEvent["type"][] = ["interact", "remove", "retreat", "end"];

export const getMechanic = (setup: { mode: Mode }): Mechanic => MECHANICS[getPreset(setup).mechanic];

/** Returns whether the preset's objectives are zones rather than markers. */
export const hasZones = (setup: { mode: Mode }): boolean => getMechanic(setup).shows === "zones";

export const isHaul = (setup: { mode: Mode }): boolean => getMechanic(setup).shows === "haul";

export const isLastStand = (setup: { mode: Mode }): boolean => getMechanic(setup) === LAST_STAND_MECHANIC;
export const isAssault = (setup: { mode: Mode }): boolean => getMechanic(setup) === ASSAULT_MECHANIC;

/** Returns whether the event is one that only other presets accept. */
export function isEventOfOtherMode(setup: { mode: Mode }, event: SitrepEvent): boolean {
  const { enemyScores, hasTrueZone } = getPreset(setup);
  if (event.type === "adjust" && event.side === "npc" && !enemyScores) return true;
  if (event.type === "survey" && !hasTrueZone) return true;
  return !SHARED_EVENTS.includes(event.type) && !getMechanic(setup).events.includes(event.type);
}

/** Returns whether the end of each round scores the PCs' current rate, which Interacts change. */
export const scoresByRate = (setup: { mode: Mode }): boolean => getMechanic(setup).endRound === addRateToScore;
