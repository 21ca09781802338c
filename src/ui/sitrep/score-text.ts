// This file shows a score in words and as a bar, for both cards and pages.
import { formatNumber, t, tn } from "../../foundry/i18n.js";
import { roundOffError } from "../../rules/arithmetic.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import type { Ending, Marks, RoundPoints } from "../../storage/card-values.js";
import { type BarView, buildBarView } from "../framework/bar.js";

/**
 * Returns the round and its limit if the sitrep keeps no points from round to round. Until such a sitrep ends, the time
 * is shown in place of a score.
 */
const findTimeInPlaceOfScore = ({ measure, time }: Marks): Marks["time"] =>
  measure && measure !== "lead" ? time : undefined;

export function describeScore(marks: Marks): string {
  const { score, enemyScore, threshold, pcs, measure, cutShort, objectives = 0 } = marks;
  const time = findTimeInPlaceOfScore(marks);
  if (cutShort && time) return t("Score.time", time);
  if (measure === "rounds") return tn("Score.lasted", score);
  const figures = { score: formatNumber(score), enemy: formatNumber(enemyScore ?? 0), threshold, pcs, objectives };
  if (measure && measure !== "threshold") return t(`Score.as.${measure}`, figures);
  return t(enemyScore === undefined ? "Score.of" : "Score.ofAgainst", figures);
}

/** Builds a bar that is filled as far as the round in its label. */
const buildTimeBar = (time: NonNullable<Marks["time"]>): BarView =>
  buildBarView(time.now - time.first + 1, time.last - time.first + 1, t("Score.time", time));

/** Builds a bar that shows the score in its label. Where two sides are compared, it shows the PCs' share. */
function buildScoreBar(marks: Marks): BarView {
  const { score, enemyScore = 0, threshold, pcs, measure, time, objectives = 0, startingScore = score } = marks;
  const text = describeScore(marks);
  if (!measure) return buildBarView(score, threshold, text, pcs);
  if (measure === "escape") return buildBarView(score, pcs, text);
  if (measure === "works") return buildBarView(score, objectives, text);
  if (measure === "rounds" && time) return buildBarView(score, time.last - time.first + 1, text);
  return buildBarView(score, (measure === "left" ? startingScore : score + enemyScore) || 1, text);
}

const TONES_BY_OUTCOME: Record<Outcome, BarView["tone"]> = {
  "total-victory": "good",
  "partial-victory": "plain",
  draw: "plain",
  defeat: "bad",
};

/** Builds the bar of a sitrep that is over. The outcome gives its colour, because a full bar can be a defeat. */
export function buildFinalScoreBar(marks: Marks, outcome: Outcome): BarView {
  const time = marks.cutShort && findTimeInPlaceOfScore(marks);
  return { ...(time ? buildTimeBar(time) : buildScoreBar(marks)), tone: TONES_BY_OUTCOME[outcome] };
}

export function describeRunningScore(marks: Marks): string {
  const time = findTimeInPlaceOfScore(marks);
  return time ? t("Score.time", time) : describeScore(marks);
}

/** Builds the bar of a sitrep that is running. It is never green, because nothing is won yet. */
export function buildRunningScoreBar(marks: Marks): BarView {
  const time = findTimeInPlaceOfScore(marks);
  return { ...(time ? buildTimeBar(time) : buildScoreBar(marks)), tone: "plain" };
}

/** Describes the scores needed for a partial and a total victory. Returns false if no threshold ends the sitrep. */
export function describeVictoryThresholds({ pcs, threshold }: Marks): string | false {
  return threshold > 0 && t(pcs < threshold ? "Score.marks" : "Score.oneMark", { partial: pcs, total: threshold });
}

export const describeTimeLimit = ({ time }: Marks): string | false => !!time && t("Score.limit", time);

/** Describes what was scored in one round. */
export function describeRoundScore(marks: Marks, { round, points, enemyPoints }: RoundPoints): string {
  const { measure, startingScore, objectives = 0 } = marks;
  if (startingScore === points) return t("Card.noEnemyInZone", { round });
  if (startingScore !== undefined) return tn("Card.enemiesInZone", roundOffError(startingScore - points), { round });
  const figures = { round, points: formatNumber(points), enemy: formatNumber(enemyPoints ?? 0), objectives };
  if (measure && measure !== "threshold" && measure !== "lead" && measure !== "rounds")
    return t(`Card.roundAs.${measure}`, figures);
  return enemyPoints === undefined ? tn("Card.round", points, { round }) : t("Card.roundAgainst", figures);
}

/** Describes why a sitrep ended although nobody won or retreated. */
export function describeEnding({ ranDry, ending }: { ranDry: boolean; ending?: Ending }): string | false {
  return ranDry ? t("Score.ranDry") : !!ending && t(`Score.ending.${ending}`);
}
