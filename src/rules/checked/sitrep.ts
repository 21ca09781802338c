// This file wraps the sitrep rules for macros. Each function validates its arguments before it calls the rule.
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { EVENT_TYPES, type Interact, type SitrepEvent } from "../sitrep/events.js";
import type { Pointless } from "../sitrep/mechanic.js";
import { isOfOtherMode, mechanicOf } from "../sitrep/mechanics.js";
import { isWeight, NUMBER_RANGES } from "../sitrep/numbers.js";
import * as play from "../sitrep/play.js";
import { changeableNumbers, MODES, presetOf, type ChosenPreset, type Mode, type Preset } from "../sitrep/presets.js";
import * as setups from "../sitrep/setup.js";
import { SIDES, type Headcounts } from "../sitrep/sides.js";
import { OUTCOMES, type Outcome, type SitrepState } from "../sitrep/sitrep-state.js";
import {
  needList,
  needNumber,
  needOneOf,
  needRecord,
  needSignedWhole,
  needText,
  needWhole,
  needYesOrNo,
} from "./input.js";

type Setup = setups.Setup;

const needPreset = (mode: Mode): Preset => presetOf({ mode: needOneOf("mode", mode, MODES) });

/** Throws unless every one of the chosen numbers is in range, and is one that a copy of the preset may change. */
export function checkNumbers(chosen: ChosenPreset): void {
  needPreset(chosen.mode);
  for (const [key, value] of Object.entries(needRecord("numbers", chosen.numbers ?? {}))) {
    const name = needOneOf("numbers", key, changeableNumbers(chosen));
    const { min, max } = NUMBER_RANGES[name];
    (isWeight(name) ? needNumber : needWhole)(name, value, min, max);
  }
}

function needSetup(setup: Setup): Setup {
  const preset = needPreset(needRecord("setup", setup).mode);
  checkNumbers(setup);
  if (setups.isScoredByDuration(setup)) needOneOf("duration", setup.duration, setups.DURATIONS);
  needWhole("pcs", setup.pcs, 1, LIMITS.pcs);
  needWhole("firstRound", setup.firstRound, 1, LIMITS.round);
  if (setup.hp !== undefined) needWhole("hp", setup.hp, 1);
  const objectives = needList("objectives", setup.objectives, LIMITS.objectives);
  for (const id of objectives) needText("objectives", id);
  if (new Set(objectives).size < objectives.length) fail("repeated-objective");
  if (preset.objectives.single && objectives.length !== 1) fail("holdout-needs-one");
  if (preset.hasTrueZone) needOneOf("trueZone", setup.trueZone, objectives);
  return setup;
}

function checkObjective({ objectives }: Setup, objective: string): void {
  if (!objectives.includes(objective)) fail("unknown-objective");
}

function checkHeadcounts(setup: Setup, zones: Headcounts): void {
  for (const [zone, headcount] of Object.entries(needRecord("zones", zones))) {
    checkObjective(setup, zone);
    for (const side of SIDES) needNumber(side, needRecord("zones", headcount)[side], 0, LIMITS.figure);
  }
}

export function checkEvent(setup: Setup, event: SitrepEvent): void {
  needOneOf("type", needRecord("event", event).type, EVENT_TYPES);
  needWhole("round", event.round, setup.firstRound, LIMITS.round);
  if (isOfOtherMode(setup, event)) fail("other-mode");
  switch (event.type) {
    case "retreat":
      return;
    case "adjust":
      needSignedWhole("points", event.points);
      needOneOf("side", event.side ?? "pc", SIDES);
      return;
    case "end":
      needOneOf("outcome", event.outcome, OUTCOMES);
      return;
    case "presence":
      checkHeadcounts(setup, event.zones);
      return;
    case "damage":
      needSignedWhole("points", event.points);
      break;
    case "handle":
      needOneOf("side", event.side, SIDES);
      needText("token", event.token);
      break;
    case "release":
      needText("token", event.token);
      break;
    case "extract":
      needText("token", event.token);
      needText("character", event.character);
      needYesOrNo("secures", event.secures);
      needYesOrNo("last", event.last);
      break;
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

/**
 * Returns the score that wins a total victory. `pcs` may be 0 here, because it is 0 while a sitrep is being prepared on
 * an empty map.
 */
export function threshold(setup: Pick<Setup, "pcs" | "duration">): number {
  const pcs = needWhole("pcs", needRecord("setup", setup).pcs, 0, LIMITS.pcs);
  return setups.threshold({ pcs, duration: needOneOf("duration", setup.duration, setups.DURATIONS) });
}

export const outlook = (setup: Setup): play.Outlook => play.outlook(needSetup(setup));

export const contestedAround = (mode: Mode): Preset["contestedAround"] => needPreset(mode).contestedAround;

/**
 * Returns whether the preset is meant for this many objectives. Where the usual number depends on the squad, any count
 * but 0 is usual.
 */
export function usualObjectiveCount(mode: Mode, count: number): boolean {
  const { usual } = needPreset(mode).objectives;
  needWhole("count", count, 0);
  return usual.length > 0 ? usual.includes(count) : count > 0;
}

export const onRetreat = (setup: Setup, score: number): Outcome =>
  setups.onRetreat(needSetup(setup), needWhole("score", score, 0, Infinity));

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
    const { shows } = mechanicOf(setup);
    if (shows === "control" || shows === "tally") needList("held", state.held);
    if (shows === "tally") needList("enemyHeld", state.enemyHeld);
    if (shows === "haul") needList("handlers", state.handlers);
  }
  return play.interactRefusal(setup, state, interact);
}
