// The rules of sitreps as macros get them: each checks its arguments first.
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { EVENT_TYPES, SIDES, type Interact, type SitrepEvent } from "../sitrep/events.js";
import type { Pointless } from "../sitrep/mechanic.js";
import { isOfOtherMechanic, mechanicOf } from "../sitrep/mechanics.js";
import * as play from "../sitrep/play.js";
import { MODES, presetOf, type Mode, type Preset } from "../sitrep/presets.js";
import * as setups from "../sitrep/setup.js";
import type { Outcome, SitrepState } from "../sitrep/state.js";
import { needList, needOneOf, needRecord, needSignedWhole, needText, needWhole, needYesOrNo } from "./input.js";

type Setup = setups.Setup;

const needPreset = (mode: Mode): Preset => presetOf({ mode: needOneOf("mode", mode, MODES) });

export function needSetup(setup: Setup): Setup {
  const preset = needPreset(needRecord("setup", setup).mode);
  needOneOf("duration", setup.duration, setups.DURATIONS);
  needWhole("pcs", setup.pcs, 1, LIMITS.pcs);
  needWhole("firstRound", setup.firstRound, 1, LIMITS.round);
  const objectives = needList("objectives", setup.objectives, LIMITS.objectives);
  for (const id of objectives) needText("objectives", id);
  if (new Set(objectives).size < objectives.length) fail("repeated-objective");
  if (preset.objectives.single && objectives.length !== 1) fail("holdout-needs-one");
  return setup;
}

function checkObjective({ objectives }: Setup, objective: string): void {
  if (!objectives.includes(objective)) fail("unknown-objective");
}

export function checkEvent(setup: Setup, event: SitrepEvent): void {
  needOneOf("type", needRecord("event", event).type, EVENT_TYPES);
  needWhole("round", event.round, setup.firstRound, LIMITS.round);
  if (isOfOtherMechanic(setup, event)) fail("other-mode");
  switch (event.type) {
    case "retreat":
      return;
    case "adjust":
      needSignedWhole("points", event.points);
      return;
    case "set-rate":
      needWhole("rate", event.rate, 0, LIMITS.pcs);
      return;
    case "set-control":
      needYesOrNo("held", event.held);
      break;
    case "interact":
      needOneOf("side", event.side, SIDES);
      needYesOrNo("success", event.success);
  }
  checkObjective(setup, event.objective);
}

/** `pcs` may be 0 here, as it is while a sitrep is prepared on an empty map. */
export function threshold(setup: Pick<Setup, "pcs" | "duration">): number {
  const pcs = needWhole("pcs", needRecord("setup", setup).pcs, 0, LIMITS.pcs);
  return setups.threshold({ pcs, duration: needOneOf("duration", setup.duration, setups.DURATIONS) });
}

export const outlook = (setup: Setup): play.Outlook => play.outlook(needSetup(setup));

export const contestedAround = (mode: Mode): Preset["contestedAround"] => needPreset(mode).contestedAround;

export const usualObjectiveCount = (mode: Mode, count: number): boolean =>
  needPreset(mode).objectives.usual.includes(needWhole("count", count, 0));

export const onRetreat = (setup: Setup, score: number): Outcome =>
  play.onRetreat(needSetup(setup), needWhole("score", score, 0, Infinity));

export function sitrepState(setup: Setup, events: readonly SitrepEvent[], round: number): SitrepState {
  needSetup(setup);
  needWhole("round", round, 0, LIMITS.round);
  for (const event of needList("events", events, LIMITS.entriesPerLog)) checkEvent(setup, event);
  return play.sitrepState(setup, events, round);
}

export function interactRefusal(setup: Setup, state: SitrepState, interact: Interact): Pointless | null {
  needSetup(setup);
  needOneOf("side", needRecord("interact", interact).side, SIDES);
  checkObjective(setup, interact.objective);
  if (!needRecord("state", state).outcome) {
    needList("removed", state.removed);
    if (mechanicOf(setup).shows === "control") needList("held", state.held);
  }
  return play.interactRefusal(setup, state, interact);
}
