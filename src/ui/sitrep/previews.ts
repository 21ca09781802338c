// This file describes the result that a choice would have, before the choice is made.
import { t } from "../../foundry/i18n.js";
import { getRetreatOutcome } from "../../rules/sitrep/play.js";
import type { Setup } from "../../rules/sitrep/setup.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import { computeScoreUpTo } from "../../state/sitrep/in-play.js";
import { buildMarks } from "../../state/sitrep/marks.js";
import type { SeenInPlay, SeenRun } from "../../state/sitrep/sitrep.js";
import { describeScore } from "./score-text.js";

function describeResult(setup: Setup, state: SitrepState): string {
  const { outcome } = state;
  const score = describeScore(buildMarks(setup, { ...state, round: setup.firstRound }));
  return outcome
    ? t("GmTools.wouldEnd", { score, outcome: t(`Outcome.${outcome}`) })
    : t("GmTools.wouldGoOn", { score });
}

/** Describes the score and outcome that the run would have with these changes. */
export function describeResultWith({ run, round }: SeenInPlay, changes: Partial<SeenRun>, inRound = round): string {
  const changed = { ...run, ...changes };
  return describeResult(changed.setup, computeScoreUpTo(changed, inRound).state);
}

/** Returns a copy of the run's records in which one round has these headcounts. */
export const buildRecordsWith = ({ records }: SeenRun, round: number, zones: Headcounts): SeenRun["records"] =>
  new Map(records).set(round, { type: "presence", id: "", round, zones, present: [] });

export const describeRetreat = ({ run, state }: SeenInPlay): string =>
  t("Score.retreat", { outcome: t(`Outcome.${getRetreatOutcome(run.setup, state)}`) });
