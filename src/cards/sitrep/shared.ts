// The card types of a sitrep share these helpers.
import { memoized } from "../../state/derived.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { LoggedEvent, Run } from "../../storage/sitrep/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { openSitrep } from "../../ui/sitrep/open.js";
import type { Card, CardButtons, CardFacts, CardIdentity, LazyCard } from "../card-type.js";

export const getRunSubject = ({ sitrep, run }: SitrepInPlay): Pick<CardIdentity, "subject" | "within"> => ({
  subject: sitrep.id,
  within: run.id,
});

/** Turns a function that lists the cards of a started sitrep into one that lists the cards of a scene. */
export const createSitrepCardLister =
  <Listed>(listCards: (inPlay: SitrepInPlay) => Listed[]) =>
  (scene: Scene): Listed[] => {
    const inPlay = findInPlay(scene);
    return inPlay ? listCards(inPlay) : [];
  };

/** Builds a card that everyone sees and that asks for nothing. */
export const buildAnnouncementCard = <Facts extends CardFacts>(
  inPlay: SitrepInPlay,
  card: Pick<Card<Facts>, "key" | "time" | "facts" | "updateOn">,
): Card<Facts> => ({ ...getRunSubject(inPlay), ...card, audience: "everyone", open: false });

/** Returns the listing of an event's card. `index` is the event's position in the run's list of events. */
export const buildEventListing = (
  inPlay: SitrepInPlay,
  { id, round }: LoggedEvent,
  index: number,
): CardIdentity & { open: false } => ({
  ...getRunSubject(inPlay),
  key: id,
  time: { round, event: index },
  open: false,
});

type CardContent<Facts extends CardFacts> = Pick<Card<Facts>, "audience" | "facts" | "updateOn">;

/** Builds a card's content from the sitrep as it is now, because a cached card outlasts the round that listed it. */
function buildCurrentContent<Content>(scene: Scene, buildContent: (inPlay: SitrepInPlay) => Content): Content {
  const inPlay = findInPlay(scene);
  if (!inPlay) throw new Error("The card of an event was built while no sitrep was in play.");
  return buildContent(inPlay);
}

/**
 * Returns a function that lists a lazy card for each of the run's events that `hasCard` picks. A long fight has
 * thousands, so the list is cached until the run changes, and each event keeps its card after that.
 */
export function createEventCardLister<Event extends LoggedEvent, Facts extends CardFacts>(
  hasCard: (event: LoggedEvent, run: Run) => event is Event,
  buildContent: (inPlay: SitrepInPlay, event: Event) => CardContent<Facts>,
): (inPlay: SitrepInPlay) => LazyCard<Facts>[] {
  const cardsByEvent = new WeakMap<Event, LazyCard<Facts>>();
  function createCard(scene: Scene, event: Event, listing: CardIdentity & { open: false }): LazyCard<Facts> {
    const build = (): Card<Facts> => ({
      ...listing,
      ...buildCurrentContent(scene, (inPlay) => buildContent(inPlay, event)),
    });
    const card = { ...listing, build };
    cardsByEvent.set(event, card);
    return card;
  }
  const listCards = memoized((run: Run, inPlay: SitrepInPlay): LazyCard<Facts>[] => {
    const cards: LazyCard<Facts>[] = [];
    run.events.forEach((event, index) => {
      if (!hasCard(event, run)) return;
      const cached = cardsByEvent.get(event);
      cards.push(
        cached?.time?.event === index
          ? cached
          : createCard(inPlay.sitrep.scene, event, buildEventListing(inPlay, event, index)),
      );
    });
    return cards;
  });
  return (inPlay) => listCards(inPlay.run, inPlay);
}

export interface RoundCardView {
  heading: string;
  /** Only a round's card has `bar`, and only the opening card has `stakes`. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

export const SCOREBOARD_BUTTON: CardButtons<"scoreboard"> = { scoreboard: ({ scene }) => openSitrep(scene) };
