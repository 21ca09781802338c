import { clamp } from "../../arithmetic.js";
import type { SitrepEvent } from "../events.js";
import { gainSoFar, type Mechanic, type Pointless } from "../mechanic.js";
import { presetOf } from "../presets.js";
import { usualHp, type Setup } from "../setup.js";
import { SIDES } from "../sides.js";
import type { SitrepState } from "../sitrep-state.js";

type Extraction = SitrepEvent & { type: "extract" };

/** In the core sitreps only the objective has to get out. Valkyrion's Transport needs every PC to get out too. */
const isCore = (setup: Setup): boolean => presetOf(setup).source === "core";

function destroy(setup: Setup, state: SitrepState): void {
  if (state.secured) return;
  state.removed = [...setup.objectives];
  state.outcome = isCore(setup) ? "draw" : "defeat";
}

function damage(setup: Setup, state: SitrepState, points: number): void {
  if (state.hp === null || state.secured) return;
  state.hp = clamp(state.hp - points, 0, setup.hp ?? Infinity);
  if (state.hp === 0) destroy(setup, state);
}

function extract(setup: Setup, state: SitrepState, { character, secures, last }: Extraction): void {
  state.extracted = [...new Set([...state.extracted, character])];
  state.score = state.extracted.length;
  state.secured ||= secures;
  const allAreOut = state.extracted.length >= setup.pcs;
  if (!state.secured) {
    if (allAreOut) state.outcome = "defeat";
    return;
  }
  state.handlers = [];
  if (allAreOut || isCore(setup)) state.outcome = "total-victory";
  else if (last) state.outcome = "partial-victory";
}

export const isHeldByBoth = ({ handlers }: Pick<SitrepState, "handlers">): boolean =>
  SIDES.every((side) => handlers.some((handler) => handler.side === side));

/**
 * Returns why an Interact would change nothing, or null if it would have an effect. In a preset where handlers freeze
 * the objective, an Interact wrests it from the other side's handlers.
 */
function whyPointless(setup: Setup, state: SitrepState): Pointless | null {
  if (presetOf(setup).frozenBy !== "handling") return "no-interact";
  return isHeldByBoth(state) ? null : "no-rival";
}

/** One objective is carried to the extraction zone. The score is the number of PCs who have left the map. */
export const HAUL: Mechanic = {
  shows: "haul",
  events: ["handle", "release", "extract", "damage"],
  deeds: { pc: "wrested", npc: "wrested" },
  atStart: (setup) => ({ hp: setup.hp ?? usualHp(setup, 1) ?? null }),
  apply(setup, state, event) {
    if (event.type === "handle" || event.type === "release" || event.type === "extract") {
      state.handlers = state.handlers.filter(({ token }) => token !== event.token);
    }
    if (event.type === "handle" && !state.secured) state.handlers.push({ token: event.token, side: event.side });
    if (event.type === "interact" && !whyPointless(setup, state)) {
      state.handlers = state.handlers.filter(({ side }) => side === event.side);
    }
    if (event.type === "extract") extract(setup, state, event);
    if (event.type === "damage") damage(setup, state, event.points);
    if (event.type === "remove") destroy(setup, state);
  },
  endRound: (_setup, state) => gainSoFar(state),
  onRetreat: (_setup, { secured }) => (secured ? "partial-victory" : "defeat"),
  whyPointless,
};
