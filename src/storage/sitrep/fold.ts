import { winsContest } from "../../rules/dice/checks.js";
import type { SitrepEvent } from "../../rules/sitrep/events.js";
import { isEventOfOtherMode } from "../../rules/sitrep/mechanics.js";
import type { Stamped } from "../journal.js";
import {
  type Answer,
  createRequest,
  markRequestCancelled,
  recordAnswer,
  recordReroll,
  type Reroll,
} from "../requests.js";
import type { SitrepEntry } from "./entries.js";
import { foldWaves } from "./fold-waves.js";
import {
  type Contest,
  findContestRolls,
  type LoggedEvent,
  type Run,
  type SitrepEntryOf,
  type SitrepRecord,
} from "./record.js";

/** This state holds a run while its entries are being folded. */
interface FoldState {
  run: Run;
  /** This set holds the ids of the events that were undone or dropped. */
  gone: Set<string>;
  /** Events made in someone's turn are indexed by that turn, so that a long log is not searched for each entry. */
  byTurn: Map<string, LoggedEvent[]>;
}

/** This state holds a sitrep after `count` entries have been folded, not counting its opening entry. */
interface PartialFold {
  sitrep: SitrepRecord;
  folding: FoldState | undefined;
  count: number;
}

/**
 * Each fold is kept under its last entry. A journal that is extended shares its earlier entries, so a long fight's
 * next event does not have to fold them all again.
 */
const foldsByLastEntry = new WeakMap<SitrepEntry, PartialFold>();

/**
 * Takes over the fold of the entries so far, if there is one. It can be taken only once, because it is then changed.
 */
function takeEarlierFold(entries: Stamped<SitrepEntry>[]): PartialFold | undefined {
  const last = entries.findLast((entry, index) => foldsByLastEntry.get(entry)?.count === index + 1);
  const fold = last && foldsByLastEntry.get(last);
  if (last) foldsByLastEntry.delete(last);
  return fold;
}

function foldEntry(fold: PartialFold, entry: Stamped<SitrepEntry>): void {
  const { sitrep } = fold;
  fold.count += 1;
  // Choosing a mode clears any preset of the GM's own, and the rounds that were set for the last mode.
  if (entry.type === "brief")
    Object.assign(sitrep, entry.changes.mode && { preset: null, rounds: null }, entry.changes);
  if (entry.type === "archive") sitrep.archived = true;
  if (entry.type === "reset") fold.folding = undefined;
  if (entry.type === "start") fold.folding ??= { run: createRun(entry), gone: new Set(), byTurn: new Map() };
  if (!fold.folding) return;
  applyEntry(fold.folding, entry);
  sitrep.mode = fold.folding.run.setup.mode;
  sitrep.duration = fold.folding.run.setup.duration;
}

/** Folds a sitrep's entries into its record. Returns null if the first entry does not open a sitrep. */
export function foldSitrep(journalEntries: Stamped<SitrepEntry>[]): SitrepRecord | null {
  const [opening] = journalEntries;
  if (opening?.type !== "open") return null;
  const entries = journalEntries.slice(1);
  const fold = takeEarlierFold(entries) ?? {
    sitrep: { ...opening.briefing, number: opening.number, archived: false, run: null, waves: [] },
    folding: undefined,
    count: 0,
  };
  for (const entry of entries.slice(fold.count)) foldEntry(fold, entry);
  const last = entries.at(-1);
  if (last) foldsByLastEntry.set(last, fold);
  return { ...fold.sitrep, run: fold.folding ? copyRun(fold.folding) : null, waves: foldWaves(entries) };
}

function createRun(entry: SitrepEntryOf<"start">): Run {
  const { id, mode, duration, pcs, firstRound, objectives, clock, name, numbers, trueZone, hp } = entry;
  return {
    id,
    setup: {
      mode,
      duration,
      pcs,
      firstRound,
      objectives: objectives.map((objective) => objective.id),
      ...(name && { name }),
      ...(numbers && { numbers }),
      ...(trueZone && { trueZone }),
      ...(hp && { hp }),
    },
    names: new Map(objectives.map((objective) => [objective.id, objective.name])),
    works: new Set(objectives.flatMap((objective) => (objective.isWork ? objective.id : []))),
    atStart: entry.atStart,
    looks: new Map(objectives.map(({ id, name, hidden }) => [id, { hidden, name: hidden ? null : name }])),
    attachment: clock,
    mark: { id, round: firstRound },
    awaitingCombat: !clock,
    events: [],
    contests: new Map(),
    records: new Map(),
    droppedRecordCount: 0,
    allies: entry.allies ?? true,
    fall: null,
  };
}

/** Copies the run without its undone events. The copy shares nothing that a later entry would change. */
function copyRun({ run, gone }: FoldState): Run {
  const contests = [...run.contests.values()].filter(({ id }) => !gone.has(id));
  return {
    ...run,
    setup: { ...run.setup },
    looks: new Map(run.looks),
    records: new Map(run.records),
    contests: new Map(contests.map((contest) => [contest.id, { ...contest, answers: [...contest.answers] }])),
    events: run.events.filter(({ id }) => !gone.has(id)),
  };
}

function applyEntry(folding: FoldState, entry: Stamped<SitrepEntry>): void {
  const { run } = folding;
  switch (entry.type) {
    case "attach":
    case "pause":
      run.attachment = entry.type === "attach" ? entry.clock : null;
      run.mark = entry;
      run.awaitingCombat = false;
      break;
    case "archive":
      run.attachment = null;
      run.mark = entry;
      break;
    case "fall":
      run.fall = entry;
      break;
    case "pcs":
      run.setup.pcs = entry.pcs;
      break;
    case "undo":
      folding.gone.add(entry.event);
      break;
    case "event":
      if (entry.look && "objective" in entry.event) run.looks.set(entry.event.objective, entry.look);
      addEvent(folding, { ...entry.event, id: entry.id, round: entry.round }, entry.drops);
      break;
    case "deed":
      addEvent(folding, { ...entry.event, id: entry.id, round: entry.round, who: entry.who }, entry.drops);
      break;
    case "presence":
      recordPresence(run, entry);
      break;
    case "unrecord":
      run.records.delete(entry.round);
      run.droppedRecordCount += 1;
      break;
    case "interact":
      beginInteract(folding, entry);
      break;
    case "opponents":
      changeOpponents(folding, entry);
      break;
    case "answer":
      applyAnswer(folding, entry);
      break;
    case "reroll":
      applyReroll(run, entry);
      break;
    case "cancel":
      markRequestCancelled(run.contests.get(entry.request), entry);
  }
}

/**
 * Returns true if the event fits the run's setup. A second tab can add an event to a run that the first tab has just
 * reset and restarted with another setup.
 */
function fitsRun({ setup, names }: Run, event: SitrepEvent): boolean {
  const objectiveIds = event.type === "presence" ? Object.keys(event.zones) : [];
  if ("objective" in event) objectiveIds.push(event.objective);
  return (
    objectiveIds.every((id) => names.has(id)) && !isEventOfOtherMode(setup, event) && event.round >= setup.firstRound
  );
}

function recordPresence(run: Run, { id, zones, present, corrects, ...rounds }: SitrepEntryOf<"presence">): void {
  for (let round = rounds.round; round <= rounds.through; round++) {
    const event = { type: "presence", id, round, zones, present } as const;
    if (fitsRun(run, event) && (corrects || !run.records.has(round))) run.records.set(round, event);
  }
}

function addEvent({ run, gone, byTurn }: FoldState, event: LoggedEvent, drops: string[]): void {
  if (!fitsRun(run, event)) return;
  run.events.push(event);
  for (const id of drops) gone.add(id);
  if (typeof event.turn === "string") byTurn.set(event.turn, [...(byTurn.get(event.turn) ?? []), event]);
}

/** A token may Interact once in a turn, but two tabs can each allow that Interact at the same moment. */
function isSecondOfTurn({ gone, byTurn }: FoldState, entry: SitrepEntryOf<"interact">): boolean {
  if (entry.turn === null || entry.overruled) return false;
  const isEarlierInteract = ({ id, round, who }: LoggedEvent): boolean =>
    round === entry.round && who?.token === entry.who.token && !gone.has(id);
  return byTurn.get(entry.turn)?.some(isEarlierInteract) ?? false;
}

function beginInteract(folding: FoldState, entry: SitrepEntryOf<"interact">): void {
  const { run } = folding;
  const { type, round, side, objective } = entry;
  if (!fitsRun(run, { type, round, side, objective, success: true }) || isSecondOfTurn(folding, entry)) return;
  for (const earlier of run.contests.values())
    if (earlier.who.token === entry.who.token) markRequestCancelled(earlier, entry);
  if (entry.opponents.length === 0) {
    recordInteract(folding, entry, true);
    return;
  }
  const contest: Contest = { ...entry, ...createRequest(entry.id, []), success: null };
  run.contests.set(entry.id, contest);
  advanceContest(folding, contest);
}

function changeOpponents(folding: FoldState, { request, opponents }: SitrepEntryOf<"opponents">): void {
  const contest = folding.run.contests.get(request);
  if (!contest?.waiting.length || findContestRolls(contest).opponent) return;
  contest.opponents = opponents;
  advanceContest(folding, contest);
}

function applyAnswer(folding: FoldState, entry: Answer): void {
  const contest = folding.run.contests.get(entry.request);
  if (contest && recordAnswer(contest, entry)) advanceContest(folding, contest);
}

/** Replaces one of a contest's rolls. If the contest was settled, its event keeps its place and gets the new result. */
function applyReroll(run: Run, entry: Reroll): void {
  const contest = run.contests.get(entry.request);
  if (!contest || !recordReroll(contest, entry)) return;
  const { actor, opponent } = findContestRolls(contest);
  if (!actor || !opponent) return;
  const success = winsContest(actor.check, opponent.check, contest.counting);
  contest.success = success;
  run.events = run.events.map((event) => (event.id === contest.id ? { ...event, success } : event));
}

/**
 * Settles a contest that has no opponent or has both its rolls, or else updates who must still roll. If there are
 * several opponents, the first to roll does so for all of them.
 */
function advanceContest(folding: FoldState, contest: Contest): void {
  const { actor, opponent } = findContestRolls(contest);
  const { who, opponents, counting } = contest;
  if (opponents.length === 0) settleContest(folding, contest, true);
  else if (actor && opponent) settleContest(folding, contest, winsContest(actor.check, opponent.check, counting));
  else contest.waiting = [...(actor || !who.token ? [] : [who.token]), ...(opponent ? [] : opponents)];
}

function settleContest(folding: FoldState, contest: Contest, success: boolean): void {
  contest.success = success;
  contest.waiting = [];
  recordInteract(folding, contest, success);
}

function recordInteract(folding: FoldState, interact: SitrepEntryOf<"interact">, success: boolean): void {
  const { id, round, side, objective, who, turn, drops } = interact;
  addEvent(folding, { type: "interact", id, round, side, objective, success, who, turn }, drops);
}
