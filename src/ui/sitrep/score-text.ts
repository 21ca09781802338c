// This file shows a score in words and as a bar, for both cards and windows.
import { formatNumber, t, tn } from "../../foundry/i18n.js";
import { Ending, Marks, RoundPoints } from "../../storage/card-values.js";
import { type BarView, buildBarView } from "../framework/bar.js";

/**
 * Returns the round and its limit if the sitrep keeps no points from round to round. Until such a sitrep ends, the time
 * is shown in place of a score.
 */
const findTimeInPlaceOfScore = ({ measure, time }: Marks): Marks["time"] =>
  measure && measure !== "lead" ? time : undefined;

export function describeScore(marks: Marks): string {
  const { score, enemyScore, threshold, pcs, measure, cutShort } = marks;
  const time = findTimeInPlaceOfScore(marks);
  if (cutShort && time) return t("Score.time", time);
  const figures = { score: formatNumber(score), enemy: formatNumber(enemyScore ?? 0), threshold, pcs };
  if (measure && measure !== "threshold") return t(`Score.as.${measure}`, figures);
  return t(enemyScore === undefined ? "Score.of" : "Score.ofAgainst", figures);
}

function buildSitrepBar({ score, threshold, pcs, measure, time }: Marks, text: string, isRoundOver: boolean): BarView {
  if (!measure) return buildBarView(score, threshold, text, pcs);
  if (!time) return buildBarView(score, pcs, text);
  return buildBarView(time.now - time.first + Number(isRoundOver), time.last - time.first + 1, text);
}

/** Builds the score bar of a sitrep that is over. */
export const buildFinalScoreBar = (marks: Marks): BarView => buildSitrepBar(marks, describeScore(marks), true);

export function describeRunningScore(marks: Marks): string {
  const time = findTimeInPlaceOfScore(marks);
  return time ? t("Score.time", time) : describeScore(marks);
}

export const buildRunningScoreBar = (marks: Marks, isRoundOver = false): BarView =>
  buildSitrepBar(marks, describeRunningScore(marks), isRoundOver);

/** Describes the scores needed for a partial and a total victory. Returns false if no threshold ends the sitrep. */
export function describeVictoryThresholds({ pcs, threshold }: Marks): string | false {
  return threshold > 0 && t(pcs < threshold ? "Score.marks" : "Score.oneMark", { partial: pcs, total: threshold });
}

export const describeTimeLimit = ({ time }: Marks): string | false => !!time && t("Score.limit", time);

/** Describes what was scored in one round. */
export function describeRoundScore({ measure }: Marks, { round, points, enemyPoints }: RoundPoints): string {
  const figures = { round, points: formatNumber(points), enemy: formatNumber(enemyPoints ?? 0) };
  if (measure && measure !== "threshold" && measure !== "lead") return t(`Card.roundAs.${measure}`, figures);
  return enemyPoints === undefined ? tn("Card.round", points, { round }) : t("Card.roundAgainst", figures);
}

/** Describes why a sitrep ended although nobody won or retreated. */
export function describeEnding({ ranDry, ending }: { ranDry: boolean; ending?: Ending }): string | false {
  return ranDry ? t("Score.ranDry") : !!ending && t(`Score.ending.${ending}`);
}
