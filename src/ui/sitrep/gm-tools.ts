// This file holds the scoreboard's tools with which the GM changes a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { getMechanic, hasZones, isEventOfOtherMode } from "../../rules/sitrep/mechanics.js";
import { findLastRound } from "../../rules/sitrep/setup.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { type Outcome, OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { formatTokenName } from "../../state/seen/names.js";
import { countDroppedEvents, findSeenInPlay, findSeenLoad, listSeenWaves } from "../../state/seen/sitrep.js";
import { findContestableInteract } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { GmEvent } from "../../storage/sitrep/entries.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { askNumber, askQuestion, askToConfirm, showQuestion } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import type { Actions, Fields } from "../framework/panel.js";
import { FieldError, parseText, parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { listOpponentCandidates } from "../rolls/opposition.js";
import { listAttachableCombats } from "./combats.js";
import { offerNextSitrep } from "./next-sitrep.js";
import { createTextForRun, describeResultWith, describeRetreat } from "./previews.js";
import { RecordWindow } from "./record-window.js";
import { beginCombat, findUnusedCombat } from "./setup/first-combat.js";
import { SetupWindow } from "./setup/setup-window.js";
import { ZonesWindow } from "./setup/zones-window.js";
import { describeLoggedEvent } from "./sitrep-text.js";
import { WavesWindow } from "./waves-window.js";

const requireSeenInPlay = (scene: Scene): SeenInPlay => findSeenInPlay(scene) ?? refuse("no-sitrep");

/** Lets the GM contest the latest Interact with an opponent whom the rules passed over, such as a hidden one. */
async function contestLatestInteract(scene: Scene): Promise<void> {
  const inPlay = requireSeenInPlay(scene);
  const event = findContestableInteract(inPlay) ?? refuse("no-event");
  const candidates = listOpponentCandidates(inPlay, event);
  if (candidates.length === 0) refuse("no-opponent");
  const answers = Object.fromEntries(candidates.map((token) => [idOf(token), formatTokenName(token)]));
  const text = createTextForRun(inPlay, (current) =>
    findContestableInteract(current)?.id === event.id
      ? [describeLoggedEvent(current, event), t("GmTools.contestHint")]
      : null,
  );
  const opponent = await askQuestion({ title: t("GmTools.contest"), text, answers });
  if (opponent) await submitCommand(scene, "contestInteract", { event: event.id, opponents: [opponent] });
}

export interface GmToolsView {
  running: boolean;
  /** This is true if the squad prepared for this sitrep, and so may prepare for the next. */
  prepared: boolean;
  /** This is true if the sitrep is waiting for a combat and none is running. */
  canBegin: boolean;
  /** `forward` and `back` hold the rounds that a sitrep without a combat can be stepped to. */
  forward: { round: number } | false;
  back: { round: number } | false;
  rate: { value: number } | false;
  /** These are the sides whose scores can be adjusted. */
  adjustable: { side: Side; label: string }[];
  /** This is true if no score adjustment can end the sitrep, so that the GM gets a button to end it by hand. */
  canEnd: boolean;
  hasRecords: boolean;
  pcs: number;
  stakes: string;
  combats: Choice[] | false;
  events: { id: string; round: number; text: string; contestable: boolean; uncounted: boolean }[];
  earlier: string | false;
}

/** The scoreboard lists only this many events at first, so that a long fight does not slow down every render. */
const EVENTS_SHOWN = 10;

export function buildGmToolsView(inPlay: SeenInPlay, showsEveryEvent: boolean): GmToolsView {
  const { sitrep, run, round, state, combat } = inPlay;
  const applied = new Set(state.applied.map((index) => run.events[index]));
  const inOrder = run.events.toSorted((a, b) => a.round - b.round);
  const shown = showsEveryEvent ? inOrder : inOrder.slice(-EVENTS_SHOWN);
  const paused = !combat && !run.awaitingCombat;
  const latest = findContestableInteract(inPlay);
  return {
    running: !state.outcome,
    prepared: !!findPreparation(sitrep.scene)?.attacked,
    canBegin: !state.outcome && !combat && !paused && !findUnusedCombat(sitrep.scene)?.started,
    forward: paused && !state.outcome && round < LIMITS.round && { round: round + 1 },
    back: paused && round > run.setup.firstRound && { round: round - 1 },
    rate: getMechanic(sitrep).shows === "rate" && state.held.length > 0 && { value: state.rate },
    adjustable: SIDES.filter((side) => !isEventOfOtherMode(sitrep, { type: "adjust", round, points: 1, side })).map(
      (side) => ({
        side,
        label: t(`GmTools.adjust.${side}`),
      }),
    ),
    canEnd: state.threshold === 0,
    hasRecords: hasZones(sitrep) && (run.records.size > 0 || round > run.setup.firstRound),
    pcs: run.setup.pcs,
    stakes: sitrep.stakes,
    combats: !state.outcome && listAttachableCombats(inPlay),
    events: shown.toReversed().map((event) => ({
      id: event.id,
      round: event.round,
      text: t("Event.inRound", { round: event.round, event: describeLoggedEvent(inPlay, event) }),
      contestable: event === latest,
      uncounted: event.round > round || !applied.has(event),
    })),
    earlier: shown.length < inOrder.length && tn("GmTools.earlier", inOrder.length - shown.length),
  };
}

const recordGmEvent = (scene: Scene, event: GmEvent): Promise<unknown> =>
  submitCommand(scene, "recordEvent", { event });

export const buildGmToolsFields = (scene: Scene): Fields => ({
  rate: (text) =>
    recordGmEvent(scene, { type: "set-rate", rate: parseWhole(text, 0, requireSeenInPlay(scene).run.setup.pcs) }),
  stakes: (text) => submitCommand(scene, "briefSitrep", { changes: { stakes: parseText(text, LIMITS.stakes, false) } }),
  pcs(typed) {
    const pcs = parseWhole(typed, 1, LIMITS.pcs);
    const text = createTextForRun(requireSeenInPlay(scene), (current) => [
      describeResultWith(current, { setup: { ...current.run.setup, pcs } }),
    ]);
    // The dialog is not awaited, because the window's buttons wait for its field handlers to finish.
    void tryOrWarn(
      async () => (await askToConfirm(t("GmTools.correctPcs"), text)) && submitCommand(scene, "correctPcs", { pcs }),
    );
  },
});

function parsePoints(text: string): number {
  const points = parseWhole(text, -MAX_FIGURE, MAX_FIGURE);
  if (points === 0) throw new FieldError("zero");
  return points;
}

export async function askForDamage(scene: Scene): Promise<void> {
  const inPlay = requireSeenInPlay(scene);
  const objective = idOf(findSeenLoad(inPlay) ?? refuse("objective-removed"));
  const field = { label: t("GmTools.damagePoints"), read: parsePoints };
  const points = await askNumber(t("GmTools.damage"), t("GmTools.damageHint", { hp: inPlay.state.hp ?? 0 }), field);
  if (points) await recordGmEvent(scene, { type: "damage", objective, points });
}

function describeEventUndo(inPlay: SeenInPlay, id: string): string[] | null {
  const { events } = inPlay.run;
  const event = events.find((other) => other.id === id);
  if (!event) return null;
  const after = describeResultWith(inPlay, { events: events.filter((other) => other !== event) });
  const dropped = countDroppedEvents(inPlay, id);
  return [describeLoggedEvent(inPlay, event), after, ...(dropped > 0 ? [tn("GmTools.stayDropped", dropped)] : [])];
}

async function offerReset(scene: Scene): Promise<void> {
  const listArrivedWaves = (): Wave[] => listSeenWaves(scene).filter(({ from }) => from);
  const { length } = listArrivedWaves();
  const { answer, isTicked: recallsWaves } = await showQuestion({
    title: t("GmTools.reset"),
    text: createTextForRun(requireSeenInPlay(scene), () => [t("GmTools.resetHint")]),
    option: length > 0 && { label: tn("GmTools.recallWaves", length), on: true },
    answers: { yes: t("GmTools.reset") },
  });
  if (!answer) return;
  for (const { id } of recallsWaves ? listArrivedWaves() : []) await submitCommand(scene, "recallWave", { wave: id });
  await submitCommand(scene, "resetSitrep", {});
  await new SetupWindow(scene).show();
}

type GmToolsAction =
  | "toggle"
  | "remove"
  | "attach"
  | "round"
  | "fight"
  | "contest"
  | "next"
  | "waves"
  | "zones"
  | "records"
  | "damage"
  | "sendWave"
  | "dropRecord"
  | "recordNow"
  | "adjust"
  | "end"
  | "retreat"
  | "undo"
  | "reset";

export const buildGmToolsActions = (scene: Scene): Actions<GmToolsAction> => ({
  toggle: (objective) =>
    recordGmEvent(scene, {
      type: "set-control",
      objective,
      held: !requireSeenInPlay(scene).state.held.includes(objective),
    }),
  remove: (objective) => recordGmEvent(scene, { type: "remove", objective }),
  attach: (combat) => submitCommand(scene, "attachCombat", { combat, instead: true }),
  round: (round) => submitCommand(scene, "pauseSitrep", { round: Number(round) }),
  fight: () => beginCombat(scene, findUnusedCombat(scene)),
  contest: () => contestLatestInteract(scene),
  next: async () => (await offerNextSitrep(scene)) && new SetupWindow(scene).show(),
  waves: () => new WavesWindow(scene).show(),
  zones: () => new ZonesWindow(scene).show(),
  records: () => new RecordWindow(scene).show(),
  damage: () => askForDamage(scene),
  sendWave: (wave) => submitCommand(scene, "sendWave", { wave }),
  dropRecord: (round) => submitCommand(scene, "dropPresence", { round: Number(round) }),
  recordNow(round) {
    const { run, round: currentRound } = requireSeenInPlay(scene);
    const through = Math.max(Number(round), Math.min(currentRound - 1, findLastRound(run.setup) ?? currentRound));
    return submitCommand(scene, "recordPresence", { round: Number(round), through });
  },
  async adjust(side) {
    const isEnemySide = side === "npc";
    const field = { label: t("GmTools.points"), read: parsePoints };
    const points = await askNumber(t(`GmTools.adjust.${isEnemySide ? "npc" : "pc"}`), t("GmTools.adjustHint"), field);
    if (points) await recordGmEvent(scene, { type: "adjust", points, ...(isEnemySide && { side }) });
  },
  async end() {
    const text = createTextForRun(requireSeenInPlay(scene), (current) =>
      current.state.outcome ? null : [t("GmTools.endHint")],
    );
    const answers = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, t(`Outcome.${outcome}`)])) as Record<
      Outcome,
      string
    >;
    const outcome = await askQuestion({ title: t("GmTools.end"), text, answers });
    if (outcome) await recordGmEvent(scene, { type: "end", outcome });
  },
  async retreat() {
    const text = createTextForRun(requireSeenInPlay(scene), (current) =>
      current.state.outcome ? null : [describeRetreat(current)],
    );
    if (await askToConfirm(t("GmTools.retreat"), text)) await recordGmEvent(scene, { type: "retreat" });
  },
  async undo(id) {
    const text = createTextForRun(requireSeenInPlay(scene), (current) => describeEventUndo(current, id));
    if (await askToConfirm(t("GmTools.undo"), text)) await submitCommand(scene, "undoEvent", { event: id });
  },
  reset: () => offerReset(scene),
});
