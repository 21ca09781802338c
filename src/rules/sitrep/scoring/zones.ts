// This file holds the helpers that are shared by the mechanics that are played over zones.
import type { SitrepEvent } from "../events.js";
import { getPreset, type Mode } from "../presets.js";
import type { Setup } from "../setup.js";
import type { Headcount, Side } from "../sides.js";
import type { SitrepState } from "../sitrep-state.js";

export type ZoneHolder = Side | "both" | "nobody";

export const EMPTY_HEADCOUNT: Headcount = { pc: 0, npc: 0 };

/**
 * Returns who holds a zone. Any opponent at all contests the zone, unless the preset compares weights, in which case
 * only a tie does.
 */
export function getZoneHolder(chosen: { mode: Mode }, { pc, npc }: Headcount): ZoneHolder {
  if (pc === 0 && npc === 0) return "nobody";
  const isContested = getPreset(chosen).measure === "weight" ? pc === npc : pc > 0 && npc > 0;
  if (isContested) return "both";
  return pc > npc ? "pc" : "npc";
}

/** Returns a zone's headcount. A zone that has been removed from play counts as empty. */
export function getZoneHeadcount({ zones, removed }: Pick<SitrepState, "zones" | "removed">, zone: string): Headcount {
  return (Object.hasOwn(zones, zone) && !removed.includes(zone) ? zones[zone] : undefined) ?? EMPTY_HEADCOUNT;
}

/** Stores the headcounts of a presence event. After any event, recomputes which zones each side holds. */
export function updateHeldZones(setup: Setup, state: SitrepState, event: SitrepEvent): void {
  if (event.type === "presence") state.zones = event.zones;
  const listZonesHeldBy = (side: Side): string[] =>
    setup.objectives.filter((zone) => getZoneHolder(setup, getZoneHeadcount(state, zone)) === side);
  state.held = listZonesHeldBy("pc");
  state.enemyHeld = listZonesHeldBy("npc");
}
