// This card reports an event of a sitrep, other than a token's Interact.
import * as v from "valibot";
import { buildEventFacts, getEventAudience } from "../../state/seen/sitrep.js";
import { getAudienceViewer } from "../../state/seen/viewer.js";
import { EventFacts } from "../../storage/card-values.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { describeEvent } from "../../ui/sitrep/sitrep-text.js";
import type { CardReader, CardType } from "../card-type.js";
import { createEventCardLister, createSitrepCardLister } from "./shared.js";

const EventCardFacts = v.object({ kind: v.literal("event"), event: EventFacts });
type EventCardFacts = v.InferOutput<typeof EventCardFacts>;

/** The closing card reports an ending, and the objective's marker shows a release, so neither needs a card. */
const EVENTS_WITHOUT_THIS_CARD: LoggedEvent["type"][] = ["interact", "retreat", "end", "release"];

const hasEventCard = (event: LoggedEvent): event is LoggedEvent => !EVENTS_WITHOUT_THIS_CARD.includes(event.type);

const listEventCards = createEventCardLister<LoggedEvent, EventCardFacts>(hasEventCard, (inPlay, event) => {
  const audience = getEventAudience(inPlay, event);
  return {
    audience,
    facts: { kind: "event", event: buildEventFacts(inPlay, event, getAudienceViewer(audience)) },
    updateOn: event.id,
  };
});

interface EventCardView {
  heading: string;
}

function drawEvent({ event }: EventCardFacts, { nameOf }: CardReader): EventCardView {
  return { heading: describeEvent(event, nameOf) };
}

export const eventCard: CardType<EventCardFacts> = {
  schema: EventCardFacts,
  template: "event",
  list: createSitrepCardLister(listEventCards),
  draw: drawEvent,
};
