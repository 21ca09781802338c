// This file describes a sitrep's events and standing in words, for both its cards and its pages.
import { formatSigned, t } from "../../foundry/i18n.js";
import { scoresByRate } from "../../rules/sitrep/mechanics.js";
import { isNearScorelessLimit } from "../../rules/sitrep/play.js";
import { createNameFormatter, type NameFormatter } from "../../state/seen/names.js";
import { buildEventFacts } from "../../state/seen/sitrep.js";
import { buildCurrentMarks } from "../../state/sitrep/marks.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { EventFacts } from "../../storage/card-values.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { getPresetName } from "./preset-text.js";
import { describeRunningScore, describeScore } from "./score-text.js";

export function describeEvent({ deed, who, objective, figure = 0 }: EventFacts, nameOf: NameFormatter): string {
  return t(`Event.${deed}`, {
    name: who ? nameOf(who) : t("Alias.someone"),
    objective: objective ? nameOf(objective, deed === "remove" || deed === "destroyed" ? "Alias" : "AliasWithin") : "",
    rate: figure,
    amount: figure,
    points: formatSigned(figure),
  });
}

/** Describes a logged event with only the facts and names that this user may know. */
export const describeLoggedEvent = (inPlay: SeenInPlay, event: LoggedEvent): string =>
  describeEvent(buildEventFacts(inPlay, event), createNameFormatter(inPlay.sitrep.scene));

/** Describes in one line how a sitrep stands. */
export function describeSitrepStanding(inPlay: SeenInPlay): string {
  const { run, state, unrecorded } = inPlay;
  const { rate, outcome } = state;
  const mode = getPresetName(run.setup);
  if (outcome)
    return t("Tracker.ended", {
      mode,
      score: describeScore(buildCurrentMarks(inPlay)),
      outcome: t(`Outcome.${outcome}`),
    });
  const params = { mode, rate, score: describeRunningScore(buildCurrentMarks(inPlay)) };
  if (unrecorded !== null) return t("Tracker.unrecorded", { ...params, round: unrecorded });
  if (!scoresByRate(run.setup)) return t("Tracker.plain", params);
  return t(isNearScorelessLimit(run.setup, state) && rate === 0 ? "Tracker.lastRound" : "Tracker.running", params);
}
