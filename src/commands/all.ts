// This file is the table of commands. The files that it re-exports must export nothing but commands, each under the
// name that `send` and the API use.

export * from "./fighting/blasts.js";
export * from "./fighting/damage.js";
export * from "./fighting/hits.js";
export * from "./fighting/sumps.js";
export * from "./fighting/volleys.js";
export * from "./library/layouts.js";
export * from "./library/saving.js";
export * from "./preparation/board.js";
export * from "./preparation/deadline.js";
export * from "./preparation/proposals.js";
export * from "./requests.js";
export * from "./siege/breaking.js";
export * from "./siege/charges.js";
export * from "./siege/climbing.js";
export * from "./siege/gates.js";
export * from "./siege/mending.js";
export * from "./siege/mines.js";
export * from "./siege/undo.js";
export * from "./sitrep/briefing.js";
export * from "./sitrep/carrying.js";
export * from "./sitrep/events.js";
export * from "./sitrep/fall.js";
export * from "./sitrep/interact.js";
export * from "./sitrep/laying-out.js";
export * from "./sitrep/objectives.js";
export * from "./sitrep/presence.js";
export * from "./sitrep/setup.js";
export * from "./sitrep/sight.js";
export * from "./sitrep/waves.js";
export * from "./sitrep/zones.js";
export * from "./works/building.js";
export * from "./works/hazards.js";
export * from "./works/house.js";
export * from "./works/moving.js";
export * from "./works/planning.js";
