// This file holds the fields and buttons with which the GM corrects or ends a sitrep that has started.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { type Outcome, OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { formatTokenName } from "../../state/seen/names.js";
import { countDroppedEvents } from "../../state/seen/sitrep.js";
import { listSeenArrivedWaves } from "../../state/seen/waves.js";
import { findContestableInteract } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { askNumber, askQuestion, askToConfirm, showQuestion } from "../framework/ask.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText, parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { listOpponentCandidates } from "../rolls/opposition.js";
import { describeHurtTokens } from "../waves/arrived-waves.js";
import { buildRoundActions, parsePoints, recordGmEvent } from "./gm-tools.js";
import { describeResultWith, describeRetreat } from "./previews.js";
import { createTextForRun } from "./question-text.js";
import { requireSeenInPlay } from "./require-in-play.js";
import { describeLoggedEvent } from "./sitrep-text.js";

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

export const buildCorrectionFields = (scene: Scene): Fields => ({
  rate: (text) =>
    recordGmEvent(scene, { type: "set-rate", rate: parseWhole(text, 0, requireSeenInPlay(scene).run.setup.pcs) }),
  stakes: (text) => submitCommand(scene, "briefSitrep", { changes: { stakes: parseText(text, LIMITS.stakes, false) } }),
  pcs(typed) {
    const pcs = parseWhole(typed, 1, LIMITS.pcs);
    const text = createTextForRun(requireSeenInPlay(scene), (current) => [
      describeResultWith(current, { setup: { ...current.run.setup, pcs } }),
    ]);
    // The dialog is not awaited, because the page's buttons wait for its field handlers to finish.
    void tryOrWarn(
      async () => (await askToConfirm(t("GmTools.correctPcs"), text)) && submitCommand(scene, "correctPcs", { pcs }),
    );
  },
});

function describeEventUndo(inPlay: SeenInPlay, id: string): string[] | null {
  const { events } = inPlay.run;
  const event = events.find((other) => other.id === id);
  if (!event) return null;
  const after = describeResultWith(inPlay, { events: events.filter((other) => other !== event) });
  const dropped = countDroppedEvents(inPlay, id);
  return [describeLoggedEvent(inPlay, event), after, ...(dropped > 0 ? [tn("GmTools.stayDropped", dropped)] : [])];
}

async function offerReset(scene: Scene): Promise<void> {
  const { length } = listSeenArrivedWaves(scene);
  const { answer, isTicked: recallsWaves } = await showQuestion({
    title: t("GmTools.reset"),
    text: createTextForRun(requireSeenInPlay(scene), () => [
      t("GmTools.resetHint"),
      ...describeHurtTokens(scene, listSeenArrivedWaves(scene)),
    ]),
    option: length > 0 && { label: tn("GmTools.recallWaves", length), on: true },
    answers: { yes: t("GmTools.reset") },
  });
  if (!answer) return;
  // The latest wave goes first, so that a repeating wave is left with its first round and its schedule.
  for (const { id } of recallsWaves ? listSeenArrivedWaves(scene).toReversed() : [])
    await submitCommand(scene, "recallWave", { wave: id });
  await submitCommand(scene, "resetSitrep", {});
}

export const buildCorrectionActions = (
  scene: Scene,
): Actions<"round" | "records" | "contest" | "adjust" | "end" | "retreat" | "undo" | "reset"> => ({
  ...buildRoundActions(scene),
  contest: () => contestLatestInteract(scene),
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
