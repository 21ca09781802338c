import { CLAIM } from "./claim.js";
import type { SitrepEvent } from "./events.js";
import type { Mechanic } from "./mechanic.js";
import { presetOf, type Mode, type Preset } from "./presets.js";
import { RATE } from "./rate.js";

const MECHANICS: Record<Preset["mechanic"], Mechanic> = { claim: CLAIM, rate: RATE };

const CORRECTIONS = Object.values(MECHANICS).map(({ correction }) => correction);

export const mechanicOf = (setup: { mode: Mode }): Mechanic => MECHANICS[presetOf(setup).mechanic];

/** Whether the event is a correction that only another mechanic knows. */
export function isOfOtherMechanic(setup: { mode: Mode }, { type }: SitrepEvent): boolean {
  return CORRECTIONS.includes(type) && type !== mechanicOf(setup).correction;
}
