import type { Mechanic } from "./mechanic.js";
import type { Setup } from "./setup.js";
import type { SitrepState } from "./state.js";

function setControl(setup: Setup, state: SitrepState, objective: string, held: boolean): void {
  const holds = (id: string): boolean => (id === objective ? held : state.held.includes(id));
  state.held = setup.objectives.filter((id) => holds(id) && !state.removed.includes(id));
  state.rate = state.held.length;
}

/** An objective belongs to the last side to Interact with it. Each that the PCs hold is a point a round. */
export const CLAIM: Mechanic = {
  shows: "control",
  correction: "set-control",
  deeds: { pc: "retook", npc: "took" },

  firstRate: ({ objectives }) => objectives.length,

  apply(setup, state, event) {
    if (event.type === "interact") setControl(setup, state, event.objective, event.side === "pc");
    if (event.type === "remove") setControl(setup, state, event.objective, false);
    if (event.type === "set-control") setControl(setup, state, event.objective, event.held);
  },

  whyPointless(_setup, { held }, { side, objective }) {
    if (held.includes(objective)) return side === "pc" ? "already-held" : null;
    return side === "npc" ? "already-lost" : null;
  },

  isScoring: ({ held }, objective) => held.includes(objective),
};
