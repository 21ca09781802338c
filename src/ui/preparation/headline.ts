// This file writes a preparation's headline, which says how much time is left and what has come of the rest.
import { t, tn } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { roundOffError } from "../../rules/arithmetic.js";
import type { Preparation } from "../../state/preparation/preparation.js";
import { type Board, listWorksOfPreparation } from "../../state/seen/board.js";

export interface PreparationProgress extends Pick<Preparation, "hours" | "attacked"> {
  isLull: boolean;
  /** The list has the hours left to each builder who has a deadline. */
  hoursLeft: number[];
  /** `finished` counts the works that were finished during this preparation, and `sites` lists the unfinished ones. */
  finished: number;
  sites: { shiftHours: number; isPaidFor: boolean }[];
}

function describeTimeLeft({ hours, hoursLeft, sites }: PreparationProgress): string {
  if (hours === null) return t("Headline.time.noDeadline");
  const most = hoursLeft.length > 0 ? roundOffError(Math.max(...hoursLeft)) : hours;
  if (most <= 0) return t("Headline.time.none");
  const unpaid = sites.filter(({ isPaidFor }) => !isPaidFor);
  if (unpaid.length > 0 && unpaid.every(({ shiftHours }) => shiftHours > most)) return t("Headline.time.tooLittle");
  const isSameForAll = hoursLeft.every((left) => roundOffError(left) === most);
  return t(isSameForAll ? "Headline.time.left" : "Headline.time.upTo", { hours: formatHours(most) });
}

export function describeProgress(progress: PreparationProgress): string {
  const { attacked, isLull, finished, sites } = progress;
  if (attacked) return t(isLull ? "Lull.over" : "Preparation.attacked");
  // A lull's hours also serve for mending, so they count whether or not a shift on some site fits into them.
  if (isLull) return t("Lull.headline", { time: describeTimeLeft({ ...progress, sites: [] }) });
  const params = { time: describeTimeLeft(progress), total: finished + sites.length };
  if (sites.length === 0) return t(finished > 0 ? "Headline.allFinished" : "Headline.nothingPlanned", params);
  const paidFor = sites.filter(({ isPaidFor }) => isPaidFor).length;
  if (paidFor === sites.length) return t("Headline.allPaidFor", params);
  if (paidFor > 0) return tn("Headline.somePaidFor", finished + paidFor, params);
  return finished > 0 ? tn("Headline.someFinished", finished, params) : t("Headline.nothingFinished", params);
}

export const describeBoardProgress = (board: Board): string =>
  describeProgress({
    ...board.preparation,
    isLull: !!board.preparation.lull,
    hoursLeft: board.builders.map(({ hours, spent }) => hours - spent).filter(Number.isFinite),
    finished: listWorksOfPreparation(board).length - board.sites.length,
    sites: board.sites.map(({ progress }) => ({ shiftHours: progress.cost.hours, isPaidFor: progress.canFinish })),
  });
