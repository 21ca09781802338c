// This file describes the result that a choice would have, before the choice is made.
import { t } from "../../foundry/i18n.js";
import { outcomeOfRetreat } from "../../rules/sitrep/play.js";
import type { Setup } from "../../rules/sitrep/setup.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import { seenInPlay } from "../../state/seen/sitrep.js";
import { scoreTo } from "../../state/sitrep/in-play.js";
import { marksAt } from "../../state/sitrep/marks.js";
import type { SeenInPlay, SeenRun } from "../../state/sitrep/sitrep.js";
import { scoreText } from "./score-text.js";

function wouldBe(setup: Setup, state: SitrepState): string {
  const { outcome } = state;
  const score = scoreText(marksAt(setup, { ...state, round: setup.firstRound }));
  return outcome
    ? t("GmTools.wouldEnd", { score, outcome: t(`Outcome.${outcome}`) })
    : t("GmTools.wouldGoOn", { score });
}

/** Describes the score and outcome that the run would have with these changes. */
export function wouldBeWith({ run, round }: SeenInPlay, changes: Partial<SeenRun>, inRound = round): string {
  const changed = { ...run, ...changes };
  return wouldBe(changed.setup, scoreTo(changed, inRound).state);
}

/** Returns a copy of the run's records in which one round has these headcounts. */
export const recordsWith = ({ records }: SeenRun, round: number, zones: Headcounts): SeenRun["records"] =>
  new Map(records).set(round, { type: "presence", id: "", round, zones, present: [] });

export const retreatText = ({ run, state }: SeenInPlay): string =>
  t("Score.retreat", { outcome: t(`Outcome.${outcomeOfRetreat(run.setup, state)}`) });

/**
 * Works like `whileInPlay`, for a dialog whose answer must not apply to another round. The text becomes null as soon as
 * the round changes.
 */
export const whileUnmoved = (initial: SeenInPlay, text: LiveText): (() => string[] | null) =>
  whileInPlay(initial, (current) => (current.round === initial.round ? text(current) : null));

type LiveText = (current: SeenInPlay) => string[] | null;

/**
 * Creates the text function for a dialog whose answer is valid in any round of the run. The text follows the score, and
 * becomes null once the run is over, which marks the question as moot.
 */
export function whileInPlay({ sitrep, run }: SeenInPlay, text: LiveText): () => string[] | null {
  return () => {
    const current = seenInPlay(sitrep.scene);
    return current?.run.id === run.id ? text(current) : null;
  };
}
