// This file describes a sitrep's events in words, for both its cards and its windows.
import { signed, t } from "../../foundry/i18n.js";
import { type Naming, namingOn } from "../../state/seen/names.js";
import { factsOfEvent } from "../../state/seen/sitrep.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { EventFacts } from "../../storage/card-values.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";

export function eventText({ deed, who, objective, figure = 0 }: EventFacts, nameOf: Naming): string {
  return t(`Event.${deed}`, {
    name: who ? nameOf(who) : t("Alias.someone"),
    objective: objective ? nameOf(objective, deed === "remove" ? "Alias" : "AliasWithin") : "",
    rate: figure,
    amount: figure,
    points: signed(figure),
  });
}

/** Describes a logged event with only the facts and names that this user may know. */
export const loggedText = (inPlay: SeenInPlay, event: LoggedEvent): string =>
  eventText(factsOfEvent(inPlay, event), namingOn(inPlay.sitrep.scene));
