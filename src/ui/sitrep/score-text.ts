// This file shows a score in words and as a bar, for both cards and windows.
import { figure, t, tn } from "../../foundry/i18n.js";
import { Ending, Marks, RoundPoints } from "../../storage/card-values.js";
import { bar, type BarView } from "../framework/bar.js";

/**
 * Returns the round and its limit if the sitrep keeps no points from round to round. Until such a sitrep ends, the time
 * is shown in place of a score.
 */
const onlyTime = ({ measure, time }: Marks): Marks["time"] => (measure && measure !== "lead" ? time : undefined);

export function scoreText(marks: Marks): string {
  const { score, enemyScore, threshold, pcs, measure, cutShort } = marks;
  const time = onlyTime(marks);
  if (cutShort && time) return t("Score.time", time);
  const figures = { score: figure(score), enemy: figure(enemyScore ?? 0), threshold, pcs };
  if (measure && measure !== "threshold") return t(`Score.as.${measure}`, figures);
  return t(enemyScore === undefined ? "Score.of" : "Score.ofAgainst", figures);
}

function barOf({ score, threshold, pcs, measure, time }: Marks, text: string, isRoundOver: boolean): BarView {
  if (!measure) return bar(score, threshold, text, pcs);
  if (!time) return bar(score, pcs, text);
  return bar(time.now - time.first + Number(isRoundOver), time.last - time.first + 1, text);
}

/** Builds the score bar of a sitrep that is over. */
export const scoreBar = (marks: Marks): BarView => barOf(marks, scoreText(marks), true);

export function runningText(marks: Marks): string {
  const time = onlyTime(marks);
  return time ? t("Score.time", time) : scoreText(marks);
}

export const runningBar = (marks: Marks, isRoundOver = false): BarView => barOf(marks, runningText(marks), isRoundOver);

/** Describes the scores needed for a partial and a total victory. Returns false if no threshold ends the sitrep. */
export function marksText({ pcs, threshold }: Marks): string | false {
  return threshold > 0 && t(pcs < threshold ? "Score.marks" : "Score.oneMark", { partial: pcs, total: threshold });
}

export const limitText = ({ time }: Marks): string | false => !!time && t("Score.limit", time);

/** Describes what was scored in one round. */
export function roundText({ measure }: Marks, { round, points, enemyPoints }: RoundPoints): string {
  const figures = { round, points: figure(points), enemy: figure(enemyPoints ?? 0) };
  if (measure && measure !== "threshold" && measure !== "lead") return t(`Card.roundAs.${measure}`, figures);
  return enemyPoints === undefined ? tn("Card.round", points, { round }) : t("Card.roundAgainst", figures);
}

/** Describes why a sitrep ended although nobody won or retreated. */
export function endingText({ ranDry, ending }: { ranDry: boolean; ending?: Ending }): string | false {
  return ranDry ? t("Score.ranDry") : !!ending && t(`Score.ending.${ending}`);
}
