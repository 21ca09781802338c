// This card reports an event of a sitrep, other than a token's Interact.
import * as v from "valibot";
import { audienceOf, factsOfEvent } from "../../state/seen/sitrep.js";
import { viewerFor } from "../../state/seen/viewer.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { EventFacts } from "../../storage/card-values.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { eventText } from "../../ui/sitrep/sitrep-text.js";
import type { CardType, LazyCard, Reader } from "../card-type.js";
import { listEventCard, listForSitrep } from "./shared.js";

const EventCardFacts = v.object({ kind: v.literal("event"), event: EventFacts });
type EventCardFacts = v.InferOutput<typeof EventCardFacts>;

/** The closing card reports an ending, and the objective's marker shows a release, so neither needs a card. */
const EVENTS_WITHOUT_THIS_CARD: LoggedEvent["type"][] = ["interact", "retreat", "end", "release"];

const listEventCards = (inPlay: SitrepInPlay): LazyCard<EventCardFacts>[] =>
  inPlay.run.events.flatMap((event, index) => {
    if (EVENTS_WITHOUT_THIS_CARD.includes(event.type)) return [];
    return listEventCard<EventCardFacts>(inPlay, event, index, () => {
      const audience = audienceOf(inPlay, event);
      return {
        audience,
        facts: { kind: "event", event: factsOfEvent(inPlay, event, viewerFor(audience)) },
        updateOn: event.id,
      };
    });
  });

interface EventCardView {
  heading: string;
}

function drawEvent({ event }: EventCardFacts, { nameOf }: Reader): EventCardView {
  return { heading: eventText(event, nameOf) };
}

export const eventCard: CardType<EventCardFacts> = {
  schema: EventCardFacts,
  template: "event",
  list: listForSitrep(listEventCards),
  draw: drawEvent,
};
