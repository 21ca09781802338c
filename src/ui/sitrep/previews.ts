// What would come of a choice, told before it is made.
import { onRetreat, type SitrepState } from "../../rules/index.js";
import type { Standing } from "../../state/sitrep/sitreps.js";
import { t } from "../../foundry/i18n.js";

export function wouldBe({ score, threshold, outcome }: SitrepState): string {
  const params = { score, threshold };
  return outcome
    ? t("Referee.wouldEnd", { ...params, outcome: t(`Outcome.${outcome}`) })
    : t("Referee.wouldGoOn", params);
}

export const retreatText = ({ run, state }: Standing): string =>
  t("Score.retreat", { outcome: t(`Outcome.${onRetreat(run.setup, state.score)}`) });
