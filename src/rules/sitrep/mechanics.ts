import type { SitrepEvent } from "./events.js";
import { addRate, type Mechanic } from "./mechanic.js";
import { presetOf, type Mode, type Preset } from "./presets.js";
import { CLAIM } from "./scoring/claim.js";
import { CONTROL } from "./scoring/control.js";
import { HAUL } from "./scoring/haul.js";
import { LAST_ROUND } from "./scoring/last-round.js";
import { RATE } from "./scoring/rate.js";
import { TALLY } from "./scoring/tally.js";

const MECHANICS: Record<Preset["mechanic"], Mechanic> = {
  claim: CLAIM,
  rate: RATE,
  tally: TALLY,
  control: CONTROL,
  "last-round": LAST_ROUND,
  haul: HAUL,
};

const SHARED_EVENTS: SitrepEvent["type"][] = ["interact", "remove", "retreat", "end"];

export const mechanicOf = (setup: { mode: Mode }): Mechanic => MECHANICS[presetOf(setup).mechanic];

/** Returns whether the preset's objectives are zones rather than markers. */
export const hasZones = (setup: { mode: Mode }): boolean => mechanicOf(setup).shows === "zones";

export const isHaul = (setup: { mode: Mode }): boolean => mechanicOf(setup).shows === "haul";

/** Returns whether the event is one that only other presets accept. */
export function isOfOtherMode(setup: { mode: Mode }, event: SitrepEvent): boolean {
  const { enemyScores, hasTrueZone } = presetOf(setup);
  if (event.type === "adjust" && event.side === "npc" && !enemyScores) return true;
  if (event.type === "survey" && !hasTrueZone) return true;
  return !SHARED_EVENTS.includes(event.type) && !mechanicOf(setup).events.includes(event.type);
}

/** Returns whether the end of each round scores the PCs' current rate, which Interacts change. */
export const scoresByRate = (setup: { mode: Mode }): boolean => mechanicOf(setup).endRound === addRate;
