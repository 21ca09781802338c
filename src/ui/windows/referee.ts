// The GM's hand on a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import type { GmEvent } from "../../records/sitrep-entries.js";
import { MAX_FIGURE } from "../../records/values.js";
import { LIMITS, onRetreat, sitrepState, type SitrepState } from "../../rules/index.js";
import { idOf } from "../../world/documents.js";
import { standingOn, type Standing } from "../../world/sitreps.js";
import { t } from "../../world/text.js";
import { isObjective } from "../../world/tokens.js";
import { ask, askNumber, confirm } from "../kit/ask.js";
import { order } from "../kit/order.js";
import type { Actions, Fields } from "../kit/panel.js";
import { eventText } from "../kit/summaries.js";
import { whole, words } from "../kit/typed.js";
import { combatChoices, Setup } from "./setup.js";

const started = (scene: Scene): Standing => standingOn(scene) ?? refuse("no-sitrep");

function wouldBe({ score, threshold, outcome }: SitrepState): string {
  const params = { score, threshold };
  return outcome
    ? t("Referee.wouldEnd", { ...params, outcome: t(`Outcome.${outcome}`) })
    : t("Referee.wouldGoOn", params);
}

export const retreatText = ({ run, state }: Standing): string =>
  t("Score.retreat", { outcome: t(`Outcome.${onRetreat(run.setup, state.score)}`) });

export function refereeView(standing: Standing): object {
  const { sitrep, run, round, state, combat } = standing;
  const applied = new Set(state.applied);
  return {
    running: !state.outcome,
    rate: sitrep.mode === "holdout" && { value: state.rate },
    pcs: run.setup.pcs,
    stakes: sitrep.stakes,
    combats: !combat && !state.outcome && combatChoices(sitrep.scene),
    events: run.events
      .map((event, at) => ({
        id: event.id,
        round: event.round,
        text: t("Event.inRound", { round: event.round, event: eventText(standing, event, true) }),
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
    if (await confirm(t("Referee.undo"), eventText(standing, event, true), wouldBe(after)))
      await order(scene, "undoEvent", { event: id });
  },
  async reset() {
    if (!(await confirm(t("Referee.reset"), t("Referee.resetHint")))) return;
    await order(scene, "resetSitrep", {});
    await new Setup(scene).show();
  },
});

/** Deleting a combat ends no round, so the GM says what became of the last one. */
export async function combatEnded(scene: Scene): Promise<void> {
  const standing = standingOn(scene);
  if (!standing || standing.state.outcome) return;
  const { run, round } = standing;
  const scored = sitrepState(run.setup, run.events, Math.min(LIMITS.round, round + 1));
  const answer = await ask({
    title: t("Ended.title"),
    text: [t("Ended.hint", { round }), t("Ended.ifScored", { result: wouldBe(scored) }), retreatText(standing)],
    answers: { score: t("Ended.score"), retreat: t("Referee.retreat") },
    cancel: t("Ended.keep"),
  });
  if (answer === "score") await order(scene, "pauseSitrep", { round: round + 1 });
  if (answer === "retreat") await record(scene, { type: "retreat" });
}
