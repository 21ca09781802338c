// The GM's hand on a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import type { GmEvent } from "../../storage/sitrep/entries.js";
import type { LoggedEvent } from "../../storage/sitrep/fold.js";
import { MAX_FIGURE } from "../../storage/values.js";
import { LIMITS, sitrepState } from "../../rules/index.js";
import { idOf } from "../../foundry/flags.js";
import { hasLaterEvents, standingOn, type Standing } from "../../state/sitrep/sitreps.js";
import { t, tn } from "../../foundry/i18n.js";
import { isObjective } from "../../foundry/tokens.js";
import { ask, askNumber, confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";
import type { Actions, Fields } from "../framework/panel.js";
import { eventText } from "./sitrep-text.js";
import { whole, words } from "../framework/typed.js";
import { combatChoices } from "./combats.js";
import { candidatesFor } from "../rolls/opposition.js";
import { retreatText, wouldBe } from "./previews.js";
import { Setup } from "./setup-window.js";

const started = (scene: Scene): Standing => standingOn(scene) ?? refuse("no-sitrep");

/** The latest event, if it is an Interact of this round that nobody contested. */
function contestable(standing: Standing): Extract<LoggedEvent, { type: "interact" }> | undefined {
  const { run, round, state } = standing;
  const last = run.events.at(-1);
  if (last?.type !== "interact" || last.round !== round || state.outcome || hasLaterEvents(standing)) return undefined;
  return run.contests.get(last.id)?.opponents.length ? undefined : last;
}

/** For an opponent whom the rules passed over, such as a hidden one. */
async function contestAfterAll(scene: Scene): Promise<void> {
  const standing = started(scene);
  const event = contestable(standing) ?? refuse("no-event");
  const candidates = candidatesFor(standing, event);
  if (candidates.length === 0) refuse("no-opponent");
  const answers = Object.fromEntries(candidates.map((token) => [idOf(token), token.name]));
  const text = [eventText(standing, event, true), t("Referee.contestHint")];
  const opponent = await ask({ title: t("Referee.contest"), text, answers });
  if (!opponent) return;
  const token = event.who?.token ?? refuse("no-token");
  await order(scene, "undoEvent", { event: event.id });
  await order(scene, "interact", { token, objective: event.objective, overrule: true, opponents: [opponent] });
}

export function refereeView(standing: Standing): object {
  const { sitrep, run, round, state, combat } = standing;
  const applied = new Set(state.applied);
  const paused = !combat && !run.awaitingCombat;
  const latest = contestable(standing);
  return {
    running: !state.outcome,
    forward: paused && !state.outcome && round < LIMITS.round && { round: round + 1 },
    back: paused && round > run.setup.firstRound && { round: round - 1 },
    rate: sitrep.mode === "holdout" && state.held.length > 0 && { value: state.rate },
    pcs: run.setup.pcs,
    stakes: sitrep.stakes,
    combats: !combat && !state.outcome && combatChoices(sitrep.scene),
    events: run.events
      .map((event, at) => ({
        id: event.id,
        round: event.round,
        text: t("Event.inRound", { round: event.round, event: eventText(standing, event, true) }),
        contestable: event === latest,
        hidden: event.round > round || !applied.has(at),
      }))
      .sort((a, b) => a.round - b.round)
      .reverse(),
  };
}

const record = (scene: Scene, event: GmEvent): Promise<unknown> => order(scene, "recordEvent", { event });

export const refereeFields = (scene: Scene): Fields => ({
  rate: (text) => record(scene, { type: "set-rate", rate: whole(text, 0, started(scene).run.setup.pcs) }),
  stakes: (text) => order(scene, "briefSitrep", { changes: { stakes: words(text, LIMITS.stakes, false) } }),
  async pcs(text) {
    const pcs = whole(text, 1, LIMITS.pcs);
    const { run, round } = started(scene);
    const after = sitrepState({ ...run.setup, pcs }, run.events, round);
    if (await confirm(t("Referee.correctPcs"), wouldBe(after))) await order(scene, "correctPcs", { pcs });
  },
});

async function followWithNew(scene: Scene): Promise<void> {
  const answers = { clear: t("Referee.clearObjectives"), keep: t("Referee.keepObjectives") };
  const answer = await ask({ title: t("Referee.next"), text: [t("Referee.nextHint")], answers });
  if (!answer) return;
  await order(scene, "newSitrep", {});
  if (answer === "clear") await order(scene, "clearObjectives", { tokens: scene.tokens.filter(isObjective).map(idOf) });
  await new Setup(scene).show();
}

export const refereeActions = (scene: Scene): Actions => ({
  toggle: (objective) =>
    record(scene, { type: "set-control", objective, held: !started(scene).state.held.includes(objective) }),
  remove: (objective) => record(scene, { type: "remove", objective }),
  attach: (combat) => order(scene, "attachCombat", { combat }),
  round: (round) => order(scene, "pauseSitrep", { round: Number(round) }),
  contest: () => contestAfterAll(scene),
  next: () => followWithNew(scene),
  async adjust() {
    const field = { label: t("Referee.points"), read: (text: string) => whole(text, -MAX_FIGURE, MAX_FIGURE) };
    const points = await askNumber(t("Referee.adjust"), t("Referee.adjustHint"), field);
    if (points) await record(scene, { type: "adjust", points });
  },
  async retreat() {
    if (await confirm(t("Referee.retreat"), retreatText(started(scene)))) await record(scene, { type: "retreat" });
  },
  async undo(id) {
    const standing = started(scene);
    const { setup, events } = standing.run;
    const event = events.find((other) => other.id === id) ?? refuse("no-event");
    const after = sitrepState(
      setup,
      events.filter((other) => other !== event),
      standing.round,
    );
    const entry = standing.sitrep.journal.entries.find((other) => other.id === id);
    const dropped = entry && "drops" in entry ? entry.drops.length : 0;
    const text = [eventText(standing, event, true), wouldBe(after)];
    if (dropped > 0) text.push(tn("Referee.stayDropped", dropped));
    if (await confirm(t("Referee.undo"), ...text)) await order(scene, "undoEvent", { event: id });
  },
  async reset() {
    if (!(await confirm(t("Referee.reset"), t("Referee.resetHint")))) return;
    await order(scene, "resetSitrep", {});
    await new Setup(scene).show();
  },
});
