// This file describes a sitrep's events in words, for both its cards and its windows.
import { formatSigned, t } from "../../foundry/i18n.js";
import { createNameFormatter, type NameFormatter } from "../../state/seen/names.js";
import { buildEventFacts } from "../../state/seen/sitrep.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { EventFacts } from "../../storage/card-values.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";

export function describeEvent({ deed, who, objective, figure = 0 }: EventFacts, nameOf: NameFormatter): string {
  return t(`Event.${deed}`, {
    name: who ? nameOf(who) : t("Alias.someone"),
    objective: objective ? nameOf(objective, deed === "remove" ? "Alias" : "AliasWithin") : "",
    rate: figure,
    amount: figure,
    points: formatSigned(figure),
  });
}

/** Describes a logged event with only the facts and names that this user may know. */
export const describeLoggedEvent = (inPlay: SeenInPlay, event: LoggedEvent): string =>
  describeEvent(buildEventFacts(inPlay, event), createNameFormatter(inPlay.sitrep.scene));
