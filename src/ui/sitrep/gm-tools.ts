// This file holds the scoreboard's tools with which the GM changes a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { hasZones, isOfOtherMode, mechanicOf } from "../../rules/sitrep/mechanics.js";
import { lastRoundOf } from "../../rules/sitrep/setup.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { type Outcome, OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { nameOf } from "../../state/seen/names.js";
import { countDroppedBy, seenInPlay, seenLoad } from "../../state/seen/sitrep.js";
import { contestable } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { GmEvent } from "../../storage/sitrep/entries.js";
import { ask, askNumber, confirm } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import type { Actions, Fields } from "../framework/panel.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { FieldError, parseText, parseWhole } from "../framework/typed.js";
import { candidatesFor } from "../rolls/opposition.js";
import { attachable } from "./combats.js";
import { followWithNew } from "./next-sitrep.js";
import { retreatText, whileInPlay, wouldBeWith } from "./previews.js";
import { RecordWindow } from "./record-window.js";
import { beginCombat, unspentCombat } from "./setup/first-combat.js";
import { SetupWindow } from "./setup/setup-window.js";
import { ZonesWindow } from "./setup/zones-window.js";
import { loggedText } from "./sitrep-text.js";
import { WavesWindow } from "./waves-window.js";

const needInPlay = (scene: Scene): SeenInPlay => seenInPlay(scene) ?? refuse("no-sitrep");

/** Lets the GM contest the latest Interact with an opponent whom the rules passed over, such as a hidden one. */
async function contestAfterAll(scene: Scene): Promise<void> {
  const inPlay = needInPlay(scene);
  const event = contestable(inPlay) ?? refuse("no-event");
  const candidates = candidatesFor(inPlay, event);
  if (candidates.length === 0) refuse("no-opponent");
  const answers = Object.fromEntries(candidates.map((token) => [idOf(token), nameOf(token)]));
  const text = whileInPlay(inPlay, (current) =>
    contestable(current)?.id === event.id ? [loggedText(current, event), t("GmTools.contestHint")] : null,
  );
  const opponent = await ask({ title: t("GmTools.contest"), text, answers });
  if (opponent) await order(scene, "contestInteract", { event: event.id, opponents: [opponent] });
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

export function gmToolsView(inPlay: SeenInPlay, showsEveryEvent: boolean): GmToolsView {
  const { sitrep, run, round, state, combat } = inPlay;
  const applied = new Set(state.applied.map((index) => run.events[index]));
  const inOrder = run.events.toSorted((a, b) => a.round - b.round);
  const shown = showsEveryEvent ? inOrder : inOrder.slice(-EVENTS_SHOWN);
  const paused = !combat && !run.awaitingCombat;
  const latest = contestable(inPlay);
  return {
    running: !state.outcome,
    prepared: !!preparationOn(sitrep.scene)?.attacked,
    canBegin: !state.outcome && !combat && !paused && !unspentCombat(sitrep.scene)?.started,
    forward: paused && !state.outcome && round < LIMITS.round && { round: round + 1 },
    back: paused && round > run.setup.firstRound && { round: round - 1 },
    rate: mechanicOf(sitrep).shows === "rate" && state.held.length > 0 && { value: state.rate },
    adjustable: SIDES.filter((side) => !isOfOtherMode(sitrep, { type: "adjust", round, points: 1, side })).map(
      (side) => ({
        side,
        label: t(`GmTools.adjust.${side}`),
      }),
    ),
    canEnd: state.threshold === 0,
    hasRecords: hasZones(sitrep) && (run.records.size > 0 || round > run.setup.firstRound),
    pcs: run.setup.pcs,
    stakes: sitrep.stakes,
    combats: !state.outcome && attachable(inPlay),
    events: shown.toReversed().map((event) => ({
      id: event.id,
      round: event.round,
      text: t("Event.inRound", { round: event.round, event: loggedText(inPlay, event) }),
      contestable: event === latest,
      uncounted: event.round > round || !applied.has(event),
    })),
    earlier: shown.length < inOrder.length && tn("GmTools.earlier", inOrder.length - shown.length),
  };
}

const record = (scene: Scene, event: GmEvent): Promise<unknown> => order(scene, "recordEvent", { event });

export const gmToolsFields = (scene: Scene): Fields => ({
  rate: (text) => record(scene, { type: "set-rate", rate: parseWhole(text, 0, needInPlay(scene).run.setup.pcs) }),
  stakes: (text) => order(scene, "briefSitrep", { changes: { stakes: parseText(text, LIMITS.stakes, false) } }),
  pcs(typed) {
    const pcs = parseWhole(typed, 1, LIMITS.pcs);
    const text = whileInPlay(needInPlay(scene), (current) => [
      wouldBeWith(current, { setup: { ...current.run.setup, pcs } }),
    ]);
    // The dialog is not awaited, because the window's buttons wait for its field handlers to finish.
    void tryOrWarn(async () => (await confirm(t("GmTools.correctPcs"), text)) && order(scene, "correctPcs", { pcs }));
  },
});

function parsePoints(text: string): number {
  const points = parseWhole(text, -MAX_FIGURE, MAX_FIGURE);
  if (points === 0) throw new FieldError("zero");
  return points;
}

export async function askForDamage(scene: Scene): Promise<void> {
  const inPlay = needInPlay(scene);
  const objective = idOf(seenLoad(inPlay) ?? refuse("objective-removed"));
  const field = { label: t("GmTools.damagePoints"), read: parsePoints };
  const points = await askNumber(t("GmTools.damage"), t("GmTools.damageHint", { hp: inPlay.state.hp ?? 0 }), field);
  if (points) await record(scene, { type: "damage", objective, points });
}

function undoText(inPlay: SeenInPlay, id: string): string[] | null {
  const { events } = inPlay.run;
  const event = events.find((other) => other.id === id);
  if (!event) return null;
  const after = wouldBeWith(inPlay, { events: events.filter((other) => other !== event) });
  const dropped = countDroppedBy(inPlay, id);
  return [loggedText(inPlay, event), after, ...(dropped > 0 ? [tn("GmTools.stayDropped", dropped)] : [])];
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

export const gmToolsActions = (scene: Scene): Actions<GmToolsAction> => ({
  toggle: (objective) =>
    record(scene, { type: "set-control", objective, held: !needInPlay(scene).state.held.includes(objective) }),
  remove: (objective) => record(scene, { type: "remove", objective }),
  attach: (combat) => order(scene, "attachCombat", { combat, instead: true }),
  round: (round) => order(scene, "pauseSitrep", { round: Number(round) }),
  fight: () => beginCombat(scene, unspentCombat(scene)),
  contest: () => contestAfterAll(scene),
  next: async () => (await followWithNew(scene)) && new SetupWindow(scene).show(),
  waves: () => new WavesWindow(scene).show(),
  zones: () => new ZonesWindow(scene).show(),
  records: () => new RecordWindow(scene).show(),
  damage: () => askForDamage(scene),
  sendWave: (wave) => order(scene, "sendWave", { wave }),
  dropRecord: (round) => order(scene, "dropPresence", { round: Number(round) }),
  recordNow(round) {
    const { run, round: currentRound } = needInPlay(scene);
    const through = Math.max(Number(round), Math.min(currentRound - 1, lastRoundOf(run.setup) ?? currentRound));
    return order(scene, "recordPresence", { round: Number(round), through });
  },
  async adjust(side) {
    const isEnemySide = side === "npc";
    const field = { label: t("GmTools.points"), read: parsePoints };
    const points = await askNumber(t(`GmTools.adjust.${isEnemySide ? "npc" : "pc"}`), t("GmTools.adjustHint"), field);
    if (points) await record(scene, { type: "adjust", points, ...(isEnemySide && { side }) });
  },
  async end() {
    const text = whileInPlay(needInPlay(scene), (current) => (current.state.outcome ? null : [t("GmTools.endHint")]));
    const answers = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, t(`Outcome.${outcome}`)])) as Record<
      Outcome,
      string
    >;
    const outcome = await ask({ title: t("GmTools.end"), text, answers });
    if (outcome) await record(scene, { type: "end", outcome });
  },
  async retreat() {
    const text = whileInPlay(needInPlay(scene), (current) => (current.state.outcome ? null : [retreatText(current)]));
    if (await confirm(t("GmTools.retreat"), text)) await record(scene, { type: "retreat" });
  },
  async undo(id) {
    const text = whileInPlay(needInPlay(scene), (current) => undoText(current, id));
    if (await confirm(t("GmTools.undo"), text)) await order(scene, "undoEvent", { event: id });
  },
  async reset() {
    if (
      !(await confirm(
        t("GmTools.reset"),
        whileInPlay(needInPlay(scene), () => [t("GmTools.resetHint")]),
      ))
    )
      return;
    await order(scene, "resetSitrep", {});
    await new SetupWindow(scene).show();
  },
});
