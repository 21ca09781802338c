import { LIMITS, winsContest, type Setup, type SitrepEvent } from "../../rules/index.js";
import type { Stamped } from "../journal.js";
import { cancel, newRequest, takeAnswer, type Answer, type Request, type Who } from "../requests.js";
import type { Briefing, Clock, SitrepEntry } from "./entries.js";

type Entry<Type> = Stamped<Extract<SitrepEntry, { type: Type }>>;

export type LoggedEvent = SitrepEvent & { id: string; who?: Who; turn?: string | null };

export type Contest = Request & Entry<"interact"> & { success: boolean | null };

/** A sitrep from its start. */
export interface Run {
  id: string;
  setup: Setup;
  names: Map<string, string>;
  /** The objectives that were hidden at the start: their names stay secret if their tokens are deleted. */
  unseen: Set<string>;
  clock: Clock | null;
  /** The entry that last set the clock going or stopped it, and the round that it left the sitrep in. */
  mark: { id: string; round: number };
  /** No combat has been attached yet, so the next one to begin on the scene is its own. */
  awaitingCombat: boolean;
  events: LoggedEvent[];
  contests: Map<string, Contest>;
}

export interface SitrepRecord extends Briefing {
  number: number;
  archived: boolean;
  run: Run | null;
}

/** Adds up a sitrep's entries. Null if they do not begin by opening one. */
export function foldSitrep([opening, ...entries]: Stamped<SitrepEntry>[]): SitrepRecord | null {
  if (opening?.type !== "open") return null;
  const sitrep: SitrepRecord = { ...opening.briefing, number: opening.number, archived: false, run: null };
  const gone = new Set<string>();
  for (const entry of entries) {
    if (entry.type === "brief") Object.assign(sitrep, entry.changes);
    else if (entry.type === "archive") {
      sitrep.archived = true;
      if (sitrep.run) Object.assign(sitrep.run, { clock: null, mark: entry });
    } else if (entry.type === "reset") sitrep.run = null;
    else if (entry.type === "start") sitrep.run ??= start(entry);
    else if (sitrep.run) apply(sitrep.run, entry, gone);
    if (sitrep.run) [sitrep.mode, sitrep.duration] = [sitrep.run.setup.mode, sitrep.run.setup.duration];
  }
  if (sitrep.run) {
    sitrep.run.events = sitrep.run.events.filter(({ id }) => !gone.has(id));
    for (const id of gone) sitrep.run.contests.delete(id);
  }
  return sitrep;
}

function start({ id, mode, duration, pcs, firstRound, objectives, clock }: Entry<"start">): Run {
  return {
    id,
    setup: { mode, duration, pcs, firstRound, objectives: objectives.map((objective) => objective.id) },
    names: new Map(objectives.map((objective) => [objective.id, objective.name])),
    unseen: new Set(objectives.filter(({ hidden }) => hidden).map((objective) => objective.id)),
    clock,
    mark: { id, round: firstRound },
    awaitingCombat: !clock,
    events: [],
    contests: new Map(),
  };
}

/** A second tab can add to a run that the first has just reset, and restarted with another setup. */
function fits({ setup, names, events }: Run, event: SitrepEvent): boolean {
  const otherMode = event.type === (setup.mode === "fortify" ? "set-rate" : "set-control");
  const known = !("objective" in event) || names.has(event.objective);
  return known && !otherMode && event.round >= setup.firstRound && events.length < LIMITS.entriesPerLog;
}

/** The ids of each run's events by round, turn and token, so that a long log is not searched for each entry. */
const byTurn = new WeakMap<Run, Map<string, string[]>>();

function sameTurn(run: Run, { round, turn, who }: Pick<LoggedEvent, "round" | "turn" | "who">): string[] {
  const turns = byTurn.get(run) ?? new Map<string, string[]>();
  const key = [round, turn, who?.token].join();
  const ids = turns.get(key) ?? [];
  byTurn.set(run, turns.set(key, ids));
  return ids;
}

/** Two tabs can each allow a token's one Interact of the turn. */
const isSecond = (run: Run, entry: Entry<"interact">, gone: Set<string>): boolean =>
  entry.turn !== null && !entry.overruled && sameTurn(run, entry).some((id) => !gone.has(id));

function apply(run: Run, entry: Stamped<SitrepEntry>, gone: Set<string>): void {
  const record = (event: LoggedEvent, drops: string[]): void => {
    if (!fits(run, event)) return;
    run.events.push(event);
    sameTurn(run, event).push(event.id);
    for (const id of drops) gone.add(id);
  };
  const resolve = (contest: Contest, success: boolean): void => {
    const { id, round, side, objective, who, turn, drops } = Object.assign(contest, { success, waiting: [] });
    record({ type: "interact", id, round, side, objective, success, who, turn }, drops);
  };
  const contest = "request" in entry ? run.contests.get(entry.request) : undefined;

  switch (entry.type) {
    case "attach":
    case "pause":
      run.clock = entry.type === "attach" ? entry.clock : null;
      run.mark = entry;
      run.awaitingCombat = false;
      break;
    case "pcs":
      run.setup.pcs = entry.pcs;
      break;
    case "undo":
      gone.add(entry.event);
      break;
    case "event":
      record({ ...entry.event, id: entry.id, round: entry.round }, entry.drops);
      break;
    case "interact": {
      if (!fits(run, { ...entry, success: true }) || isSecond(run, entry, gone)) break;
      const opened: Contest = { ...entry, ...newRequest(entry.id, []), success: null };
      for (const earlier of run.contests.values()) if (earlier.who.token === entry.who.token) cancel(earlier);
      if (entry.opponents.length === 0) resolve(opened, true);
      else run.contests.set(entry.id, Object.assign(opened, { waiting: stillToRoll(opened) }));
      break;
    }
    case "opponents":
      if (!contest?.waiting.length || rollsOf(contest).opponent) break;
      contest.opponents = entry.opponents;
      contest.waiting = stillToRoll(contest);
      if (entry.opponents.length === 0) resolve(contest, true);
      break;
    case "answer": {
      if (!contest || !takeAnswer(contest, entry)) break;
      contest.waiting = stillToRoll(contest);
      const { actor, opponent } = rollsOf(contest);
      if (actor && opponent) resolve(contest, winsContest(actor.check, opponent.check, contest.counting));
      break;
    }
    case "cancel":
      cancel(contest);
  }
}

export function rollsOf({ answers, who }: Contest): { actor?: Answer; opponent?: Answer } {
  return {
    actor: answers.find((answer) => answer.who.token === who.token),
    opponent: answers.find((answer) => answer.who.token !== who.token),
  };
}

/** Of several opponents, the first to roll does so for all. */
function stillToRoll(contest: Contest): string[] {
  const { actor, opponent } = rollsOf(contest);
  return [...(actor || !contest.who.token ? [] : [contest.who.token]), ...(opponent ? [] : contest.opponents)];
}
