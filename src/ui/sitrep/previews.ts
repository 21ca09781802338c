// What would come of a choice, told before it is made.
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

/** What would come of it if the run were changed so. */
export function wouldBeWith({ run, round }: SeenInPlay, changes: Partial<SeenRun>, inRound = round): string {
  const changed = { ...run, ...changes };
  return wouldBe(changed.setup, scoreTo(changed, inRound).state);
}

/** The run's records, with this one for a round. */
export const recordsWith = ({ records }: SeenRun, round: number, zones: Headcounts): SeenRun["records"] =>
  new Map(records).set(round, { type: "presence", id: "", round, zones, present: [] });

export const retreatText = ({ run, state }: SeenInPlay): string =>
  t("Score.retreat", { outcome: t(`Outcome.${outcomeOfRetreat(run.setup, state)}`) });

/** For a question whose answer must not land on another round. */
export const whileUnmoved = (asked: SeenInPlay, text: LiveText): (() => string[] | null) =>
  whileInPlay(asked, (now) => (now.round === asked.round ? text(now) : null));

type LiveText = (now: SeenInPlay) => string[] | null;

/** For a question whose answer is as good in any round of the run. Its text follows the score, and is moot once the run is over. */
export function whileInPlay({ sitrep, run }: SeenInPlay, text: LiveText): () => string[] | null {
  return () => {
    const now = seenInPlay(sitrep.scene);
    return now?.run.id === run.id ? text(now) : null;
  };
}
