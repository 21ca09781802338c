import { clamp } from "../../arithmetic.js";
import type { SitrepEvent } from "../events.js";
import { computeGainThisRound, type Mechanic, type PointlessInteractReason } from "../mechanic.js";
import { getPreset } from "../presets.js";
import { findUsualHp, type Setup } from "../setup.js";
import { SIDES } from "../sides.js";
import type { SitrepState } from "../sitrep-state.js";

type Extraction = SitrepEvent & { type: "extract" };

/** In the core sitreps only the objective has to get out. Valkyrion's Transport needs every PC to get out too. */
const isCoreSitrep = (setup: Setup): boolean => getPreset(setup).source === "core";

function destroyObjective(setup: Setup, state: SitrepState): void {
  if (state.secured) return;
  state.removed = [...setup.objectives];
  state.outcome = isCoreSitrep(setup) ? "draw" : "defeat";
}

function damageObjective(setup: Setup, state: SitrepState, points: number): void {
  if (state.hp === null || state.secured) return;
  state.hp = clamp(state.hp - points, 0, setup.hp ?? Infinity);
  if (state.hp === 0) destroyObjective(setup, state);
}

function extractCharacter(setup: Setup, state: SitrepState, { character, secures, last }: Extraction): void {
  state.extracted = [...new Set([...state.extracted, character])];
  state.score = state.extracted.length;
  state.secured ||= secures;
  const allAreOut = state.extracted.length >= setup.pcs;
  if (!state.secured) {
    if (allAreOut) state.outcome = "defeat";
    return;
  }
  state.handlers = [];
  if (allAreOut || isCoreSitrep(setup)) state.outcome = "total-victory";
  else if (last) state.outcome = "partial-victory";
}

export const isHeldByBoth = ({ handlers }: Pick<SitrepState, "handlers">): boolean =>
  SIDES.every((side) => handlers.some((handler) => handler.side === side));

/**
 * Returns why an Interact would change nothing, or null if it would have an effect. In a preset where handlers freeze
 * the objective, an Interact wrests it from the other side's handlers.
 */
function whyNotWrest(setup: Setup, state: SitrepState): PointlessInteractReason | null {
  if (getPreset(setup).frozenBy !== "handling") return "no-interact";
  return isHeldByBoth(state) ? null : "no-rival";
}

/** One objective is carried to the extraction zone. The score is the number of PCs who have left the map. */
export const HAUL_MECHANIC: Mechanic = {
  shows: "haul",
  events: ["handle", "release", "extract", "damage"],
  interactVerbs: { pc: "wrested", npc: "wrested" },
  atStart: (setup) => ({ hp: setup.hp ?? findUsualHp(setup, 1) ?? null }),
  apply(setup, state, event) {
    if (event.type === "handle" || event.type === "release" || event.type === "extract") {
      state.handlers = state.handlers.filter(({ token }) => token !== event.token);
    }
    if (event.type === "handle" && !state.secured) state.handlers.push({ token: event.token, side: event.side });
    if (event.type === "interact" && !whyNotWrest(setup, state)) {
      state.handlers = state.handlers.filter(({ side }) => side === event.side);
    }
    if (event.type === "extract") extractCharacter(setup, state, event);
    if (event.type === "damage") damageObjective(setup, state, event.points);
    if (event.type === "remove") destroyObjective(setup, state);
  },
  endRound: (_setup, state) => computeGainThisRound(state),
  onRetreat: (_setup, { secured }) => (secured ? "partial-victory" : "defeat"),
  whyPointless: whyNotWrest,
};
