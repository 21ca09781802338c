// This file wraps the sitrep rules for macros. Each function validates its arguments before it calls the rule.
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { EVENT_TYPES, type Interact, type SitrepEvent } from "../sitrep/events.js";
import type { PointlessInteractReason } from "../sitrep/mechanic.js";
import { getMechanic, isEventOfOtherMode } from "../sitrep/mechanics.js";
import { isWeight, NUMBER_RANGES } from "../sitrep/numbers.js";
import * as play from "../sitrep/play.js";
import {
  type ChosenPreset,
  getPreset,
  listChangeableNumbers,
  type Mode,
  MODES,
  type Preset,
} from "../sitrep/presets.js";
import * as setups from "../sitrep/setup.js";
import { type Headcounts, SIDES } from "../sitrep/sides.js";
import { type Outcome, OUTCOMES, type SitrepState } from "../sitrep/sitrep-state.js";
import {
  requireBoolean,
  requireList,
  requireNumber,
  requireOneOf,
  requireRecord,
  requireSignedWhole,
  requireText,
  requireWhole,
} from "./input.js";

type Setup = setups.Setup;

const requirePreset = (mode: Mode): Preset => getPreset({ mode: requireOneOf("mode", mode, MODES) });

/** Throws unless every one of the chosen numbers is in range, and is one that a copy of the preset may change. */
export function checkPresetNumbers(chosen: ChosenPreset): void {
  requirePreset(chosen.mode);
  for (const [key, value] of Object.entries(requireRecord("numbers", chosen.numbers ?? {}))) {
    const name = requireOneOf("numbers", key, listChangeableNumbers(chosen));
    const { min, max } = NUMBER_RANGES[name];
    (isWeight(name) ? requireNumber : requireWhole)(name, value, min, max);
  }
}

function requireSetup(setup: Setup): Setup {
  const preset = requirePreset(requireRecord("setup", setup).mode);
  checkPresetNumbers(setup);
  if (setups.isScoredByDuration(setup)) requireOneOf("duration", setup.duration, setups.DURATIONS);
  requireWhole("pcs", setup.pcs, 1, LIMITS.pcs);
  requireWhole("firstRound", setup.firstRound, 1, LIMITS.round);
  if (setup.hp !== undefined) requireWhole("hp", setup.hp, 1);
  const objectives = requireList("objectives", setup.objectives, LIMITS.objectives);
  for (const id of objectives) requireText("objectives", id);
  if (new Set(objectives).size < objectives.length) fail("repeated-objective");
  if (preset.objectives.single && objectives.length !== 1) fail("holdout-needs-one");
  if (preset.hasTrueZone) requireOneOf("trueZone", setup.trueZone, objectives);
  return setup;
}

function checkObjective({ objectives }: Setup, objective: string): void {
  if (!objectives.includes(objective)) fail("unknown-objective");
}

function checkHeadcounts(setup: Setup, zones: Headcounts): void {
  for (const [zone, headcount] of Object.entries(requireRecord("zones", zones))) {
    checkObjective(setup, zone);
    for (const side of SIDES) requireNumber(side, requireRecord("zones", headcount)[side], 0, LIMITS.figure);
  }
}

export function checkSitrepEvent(setup: Setup, event: SitrepEvent): void {
  requireOneOf("type", requireRecord("event", event).type, EVENT_TYPES);
  requireWhole("round", event.round, setup.firstRound, LIMITS.round);
  if (isEventOfOtherMode(setup, event)) fail("other-mode");
  switch (event.type) {
    case "retreat":
    case "waves-defeated":
      return;
    case "adjust":
      requireSignedWhole("points", event.points);
      requireOneOf("side", event.side ?? "pc", SIDES);
      return;
    case "end":
      requireOneOf("outcome", event.outcome, OUTCOMES);
      return;
    case "presence":
      checkHeadcounts(setup, event.zones);
      return;
    case "damage":
      requireSignedWhole("points", event.points);
      break;
    case "handle":
      requireOneOf("side", event.side, SIDES);
      requireText("token", event.token);
      break;
    case "release":
      requireText("token", event.token);
      break;
    case "extract":
      requireText("token", event.token);
      requireText("character", event.character);
      requireBoolean("secures", event.secures);
      requireBoolean("last", event.last);
      break;
    case "set-rate":
      requireWhole("rate", event.rate, 0, LIMITS.pcs);
      return;
    case "set-control":
      requireBoolean("held", event.held);
      break;
    case "interact":
      requireOneOf("side", event.side, SIDES);
      requireBoolean("success", event.success);
  }
  checkObjective(setup, event.objective);
}

/**
 * Returns the score that wins a total victory. `pcs` may be 0 here, because it is 0 while a sitrep is being prepared on
 * an empty map.
 */
export function threshold(setup: Pick<Setup, "pcs" | "duration">): number {
  const pcs = requireWhole("pcs", requireRecord("setup", setup).pcs, 0, LIMITS.pcs);
  return setups.computeDurationThreshold({ pcs, duration: requireOneOf("duration", setup.duration, setups.DURATIONS) });
}

export const outlook = (setup: Setup): play.Outlook => play.computeOutlook(requireSetup(setup));

export const contestedAround = (mode: Mode): Preset["contestedAround"] => requirePreset(mode).contestedAround;

/**
 * Returns whether the preset is meant for this many objectives. Where the usual number depends on the squad, any count
 * but 0 is usual.
 */
export function usualObjectiveCount(mode: Mode, count: number): boolean {
  const { usual, least = 1 } = requirePreset(mode).objectives;
  requireWhole("count", count, 0);
  return usual.length > 0 ? usual.includes(count) : count >= least;
}

export const onRetreat = (setup: Setup, score: number): Outcome =>
  setups.judgeRetreatByScore(requireSetup(setup), requireWhole("score", score, 0, Infinity));

export function sitrepState(setup: Setup, events: readonly SitrepEvent[], round: number): SitrepState {
  requireSetup(setup);
  requireWhole("round", round, 0, LIMITS.round);
  for (const event of requireList("events", events, LIMITS.entriesPerLog)) checkSitrepEvent(setup, event);
  return play.computeSitrepState(setup, events, round);
}

export function interactRefusal(setup: Setup, state: SitrepState, interact: Interact): PointlessInteractReason | null {
  requireSetup(setup);
  requireOneOf("side", requireRecord("interact", interact).side, SIDES);
  checkObjective(setup, interact.objective);
  if (!requireRecord("state", state).outcome) {
    requireList("removed", state.removed);
    const { shows } = getMechanic(setup);
    if (shows === "control" || shows === "tally") requireList("held", state.held);
    if (shows === "tally") requireList("enemyHeld", state.enemyHeld);
    if (shows === "haul") requireList("handlers", state.handlers);
  }
  return play.findInteractRefusal(setup, state, interact);
}
