import { addRateToScore, type Mechanic } from "../mechanic.js";
import { getPresetNumbers } from "../presets.js";
import type { Setup } from "../setup.js";
import type { SitrepState } from "../sitrep-state.js";

const computeRate = (setup: Setup, held: string[]): number => held.length * (getPresetNumbers(setup).points ?? 1);

function setControl(setup: Setup, state: SitrepState, objective: string, held: boolean): void {
  const isHeld = (id: string): boolean => (id === objective ? held : state.held.includes(id));
  state.held = setup.objectives.filter((id) => isHeld(id) && !state.removed.includes(id));
  state.rate = computeRate(setup, state.held);
}

/** An objective belongs to the last side to Interact with it. Each objective that the PCs hold scores every round. */
export const CLAIM_MECHANIC: Mechanic = {
  shows: "control",
  events: ["adjust", "set-control"],
  interactVerbs: { pc: "retook", npc: "took" },
  atStart: (setup) => ({ held: [...setup.objectives], rate: computeRate(setup, setup.objectives) }),
  apply(setup, state, event) {
    if (event.type === "interact") setControl(setup, state, event.objective, event.side === "pc");
    if (event.type === "remove") setControl(setup, state, event.objective, false);
    if (event.type === "set-control") setControl(setup, state, event.objective, event.held);
  },
  endRound: addRateToScore,
  whyPointless(_setup, { held }, { side, objective }) {
    if (held.includes(objective)) return side === "pc" ? "already-held" : null;
    return side === "npc" ? "already-lost" : null;
  },
};
