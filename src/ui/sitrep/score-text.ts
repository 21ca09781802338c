// A score in words and as a bar, for cards and windows alike.
import { figure, t, tn } from "../../foundry/i18n.js";
import type { FactsOf, Marks } from "../../storage/cards.js";
import { bar, type BarView } from "../framework/bar.js";

/** Where no points are kept from round to round, what matters meanwhile is the time. */
const onlyTime = ({ measure, time }: Marks): Marks["time"] => (measure && measure !== "lead" ? time : undefined);

export function scoreText(marks: Marks): string {
  const { score, enemyScore, threshold, pcs, measure, cutShort } = marks;
  const time = onlyTime(marks);
  if (cutShort && time) return t("Score.time", time);
  const figures = { score: figure(score), enemy: figure(enemyScore ?? 0), threshold, pcs };
  if (measure && measure !== "threshold") return t(`Score.as.${measure}`, figures);
  return t(enemyScore === undefined ? "Score.of" : "Score.ofAgainst", figures);
}

const timeBar = ({ first, now, last }: NonNullable<Marks["time"]>, text: string): BarView =>
  bar(now - first, last - first + 1, text);

export function scoreBar(marks: Marks): BarView {
  const { score, threshold, pcs, measure, time } = marks;
  if (!measure) return bar(score, threshold, scoreText(marks), pcs);
  return time ? timeBar(time, scoreText(marks)) : bar(score, pcs, scoreText(marks));
}

export function runningText(marks: Marks): string {
  const time = onlyTime(marks);
  return time ? t("Score.time", time) : scoreText(marks);
}

export const runningBar = (marks: Marks): BarView => ({ ...scoreBar(marks), text: runningText(marks) });

/** Nothing where no threshold ends it. */
export function marksText({ pcs, threshold }: Marks): string | false {
  return threshold > 0 && t(pcs < threshold ? "Score.marks" : "Score.oneMark", { partial: pcs, total: threshold });
}

export const limitText = ({ time }: Marks): string | false => !!time && t("Score.limit", time);

/** What one round came to. */
export function roundText(
  { measure }: Marks,
  { round, points, enemyPoints }: FactsOf<"closing">["rounds"][number],
): string {
  const figures = { round, points: figure(points), enemy: figure(enemyPoints ?? 0) };
  if (measure && measure !== "threshold" && measure !== "lead") return t(`Card.roundAs.${measure}`, figures);
  return enemyPoints === undefined ? tn("Card.round", points, { round }) : t("Card.roundAgainst", figures);
}

/** Why it ended although nobody won or retreated. */
export function endingText({ ranDry, ending }: Pick<FactsOf<"closing">, "ranDry" | "ending">): string | false {
  return ranDry ? t("Score.ranDry") : !!ending && t(`Score.ending.${ending}`);
}
