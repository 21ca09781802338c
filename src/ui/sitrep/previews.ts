// What would come of a choice, told before it is made.
import { t } from "../../foundry/i18n.js";
import { onRetreat } from "../../rules/sitrep/play.js";
import type { SitrepState } from "../../rules/sitrep/state.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";

export function wouldBe({ score, threshold, outcome }: SitrepState): string {
  const params = { score, threshold };
  return outcome
    ? t("GmTools.wouldEnd", { ...params, outcome: t(`Outcome.${outcome}`) })
    : t("GmTools.wouldGoOn", params);
}

export const retreatText = ({ run, state }: SitrepInPlay): string =>
  t("Score.retreat", { outcome: t(`Outcome.${onRetreat(run.setup, state.score)}`) });
