// What the GM can do to a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import { sitrepState } from "../../rules/sitrep/play.js";
import { hasLaterEvents, inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { GmEvent } from "../../storage/sitrep/entries.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { ask, askNumber, confirm } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText, parseWhole } from "../framework/typed.js";
import { candidatesFor } from "../rolls/opposition.js";
import { combatChoices } from "./combats.js";
import { retreatText, wouldBe } from "./previews.js";
import { SetupWindow } from "./setup-window.js";
import { eventText } from "./sitrep-text.js";

const needInPlay = (scene: Scene): SitrepInPlay => inPlayOn(scene) ?? refuse("no-sitrep");

/** The latest event, if it is an Interact of this round that nobody contested. */
function contestable(inPlay: SitrepInPlay): Extract<LoggedEvent, { type: "interact" }> | undefined {
  const { run, round, state } = inPlay;
  const last = run.events.at(-1);
  if (last?.type !== "interact" || last.round !== round || state.outcome || hasLaterEvents(inPlay)) return undefined;
  return run.contests.get(last.id)?.opponents.length ? undefined : last;
}

/** For an opponent whom the rules passed over, such as a hidden one. */
async function contestAfterAll(scene: Scene): Promise<void> {
  const inPlay = needInPlay(scene);
  const event = contestable(inPlay) ?? refuse("no-event");
  const candidates = candidatesFor(inPlay, event);
  if (candidates.length === 0) refuse("no-opponent");
  const answers = Object.fromEntries(candidates.map((token) => [idOf(token), token.name]));
  const text = [eventText(inPlay, event, true), t("GmTools.contestHint")];
  const opponent = await ask({ title: t("GmTools.contest"), text, answers });
  if (!opponent) return;
  const token = event.who?.token ?? refuse("no-token");
  await order(scene, "undoEvent", { event: event.id });
  await order(scene, "interact", { token, objective: event.objective, overrule: true, opponents: [opponent] });
}

export interface GmToolsView {
  running: boolean;
  /** The rounds that a sitrep without a combat can be stepped to. */
  forward: { round: number } | false;
  back: { round: number } | false;
  rate: { value: number } | false;
  pcs: number;
  stakes: string;
  combats: Choice[] | false;
  events: { id: string; round: number; text: string; contestable: boolean; hidden: boolean }[];
}

export function gmToolsView(inPlay: SitrepInPlay): GmToolsView {
  const { sitrep, run, round, state, combat } = inPlay;
  const applied = new Set(state.applied);
  const paused = !combat && !run.awaitingCombat;
  const latest = contestable(inPlay);
  return {
    running: !state.outcome,
    forward: paused && !state.outcome && round < LIMITS.round && { round: round + 1 },
    back: paused && round > run.setup.firstRound && { round: round - 1 },
    rate: mechanicOf(sitrep).shows === "rate" && state.held.length > 0 && { value: state.rate },
    pcs: run.setup.pcs,
    stakes: sitrep.stakes,
    combats: !combat && !state.outcome && combatChoices(sitrep.scene),
    events: run.events
      .map((event, at) => ({
        id: event.id,
        round: event.round,
        text: t("Event.inRound", { round: event.round, event: eventText(inPlay, event, true) }),
        contestable: event === latest,
        hidden: event.round > round || !applied.has(at),
      }))
      .sort((a, b) => a.round - b.round)
      .reverse(),
  };
}

const record = (scene: Scene, event: GmEvent): Promise<unknown> => order(scene, "recordEvent", { event });

export const gmToolsFields = (scene: Scene): Fields => ({
  rate: (text) => record(scene, { type: "set-rate", rate: parseWhole(text, 0, needInPlay(scene).run.setup.pcs) }),
  stakes: (text) => order(scene, "briefSitrep", { changes: { stakes: parseText(text, LIMITS.stakes, false) } }),
  async pcs(text) {
    const pcs = parseWhole(text, 1, LIMITS.pcs);
    const { run, round } = needInPlay(scene);
    const after = sitrepState({ ...run.setup, pcs }, run.events, round);
    if (await confirm(t("GmTools.correctPcs"), wouldBe(after))) await order(scene, "correctPcs", { pcs });
  },
});

async function followWithNew(scene: Scene): Promise<void> {
  const answers = { clear: t("GmTools.clearObjectives"), keep: t("GmTools.keepObjectives") };
  const answer = await ask({ title: t("GmTools.next"), text: [t("GmTools.nextHint")], answers });
  if (!answer) return;
  await order(scene, "newSitrep", {});
  if (answer === "clear") await order(scene, "clearObjectives", { tokens: scene.tokens.filter(isObjective).map(idOf) });
  await new SetupWindow(scene).show();
}

export const gmToolsActions = (scene: Scene): Actions => ({
  toggle: (objective) =>
    record(scene, { type: "set-control", objective, held: !needInPlay(scene).state.held.includes(objective) }),
  remove: (objective) => record(scene, { type: "remove", objective }),
  attach: (combat) => order(scene, "attachCombat", { combat }),
  round: (round) => order(scene, "pauseSitrep", { round: Number(round) }),
  contest: () => contestAfterAll(scene),
  next: () => followWithNew(scene),
  async adjust() {
    const field = { label: t("GmTools.points"), read: (text: string) => parseWhole(text, -MAX_FIGURE, MAX_FIGURE) };
    const points = await askNumber(t("GmTools.adjust"), t("GmTools.adjustHint"), field);
    if (points) await record(scene, { type: "adjust", points });
  },
  async retreat() {
    if (await confirm(t("GmTools.retreat"), retreatText(needInPlay(scene)))) await record(scene, { type: "retreat" });
  },
  async undo(id) {
    const inPlay = needInPlay(scene);
    const { setup, events } = inPlay.run;
    const event = events.find((other) => other.id === id) ?? refuse("no-event");
    const after = sitrepState(
      setup,
      events.filter((other) => other !== event),
      inPlay.round,
    );
    const entry = inPlay.sitrep.journal.entries.find((other) => other.id === id);
    const dropped = entry && "drops" in entry ? entry.drops.length : 0;
    const text = [eventText(inPlay, event, true), wouldBe(after)];
    if (dropped > 0) text.push(tn("GmTools.stayDropped", dropped));
    if (await confirm(t("GmTools.undo"), ...text)) await order(scene, "undoEvent", { event: id });
  },
  async reset() {
    if (!(await confirm(t("GmTools.reset"), t("GmTools.resetHint")))) return;
    await order(scene, "resetSitrep", {});
    await new SetupWindow(scene).show();
  },
});
