// What the mechanics that are played over zones share.
import type { SitrepEvent } from "../events.js";
import { presetOf, type Mode } from "../presets.js";
import type { Setup } from "../setup.js";
import type { Headcount, Side } from "../sides.js";
import type { SitrepState } from "../sitrep-state.js";

export type Holder = Side | "both" | "nobody";

export const NOBODY: Headcount = { pc: 0, npc: 0 };

/** Any opponent at all contests a zone, unless the preset compares weights. Then only a tie does. */
export function holderOf(chosen: { mode: Mode }, { pc, npc }: Headcount): Holder {
  if (pc === 0 && npc === 0) return "nobody";
  const isContested = presetOf(chosen).measure === "weight" ? pc === npc : pc > 0 && npc > 0;
  if (isContested) return "both";
  return pc > npc ? "pc" : "npc";
}

/** A zone that is out of play is empty. */
export function headcountIn({ zones, removed }: Pick<SitrepState, "zones" | "removed">, zone: string): Headcount {
  return (Object.hasOwn(zones, zone) && !removed.includes(zone) ? zones[zone] : undefined) ?? NOBODY;
}

export function takeInPresence(setup: Setup, state: SitrepState, event: SitrepEvent): void {
  if (event.type === "presence") state.zones = event.zones;
  const heldBy = (side: Side): string[] =>
    setup.objectives.filter((zone) => holderOf(setup, headcountIn(state, zone)) === side);
  state.held = heldBy("pc");
  state.enemyHeld = heldBy("npc");
}
