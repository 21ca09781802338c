// The card types of a sitrep share these helpers.
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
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

type CardContent<Facts extends CardFacts> = Pick<Card<Facts>, "audience" | "facts" | "updateOn">;

/**
 * Returns a function that gives the lazy card of one of the run's events. `index` is the event's position in the run.
 * A long fight has thousands of events, so each keeps its card, and the sync recognises that card as unchanged.
 */
export function createEventCardCache<Event extends LoggedEvent, Facts extends CardFacts>(
  buildContent: (inPlay: SitrepInPlay, event: Event) => CardContent<Facts>,
): (event: Event, index: number, inPlay: SitrepInPlay) => LazyCard<Facts> {
  const cards = new WeakMap<Event, LazyCard<Facts>>();
  function createCard(scene: Scene, event: Event, listing: CardIdentity & { open: false }): LazyCard<Facts> {
    function build(): Card<Facts> {
      // The sitrep is read again, because the card outlasts the state in which it was first listed.
      const inPlay = findInPlay(scene);
      if (!inPlay) throw new Error("The card of an event was built while no sitrep was in play.");
      return { ...listing, ...buildContent(inPlay, event) };
    }
    return { ...listing, build };
  }
  return (event, index, inPlay) => {
    const cached = cards.get(event);
    if (cached?.time?.event === index) return cached;
    const time = { round: event.round, event: index };
    const card = createCard(inPlay.sitrep.scene, event, { ...getRunSubject(inPlay), key: event.id, time, open: false });
    cards.set(event, card);
    return card;
  };
}

export interface RoundCardView {
  heading: string;
  /** Only a round's card has `bar`, and only the opening card has `stakes`. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

export const SCOREBOARD_BUTTON: CardButtons<"scoreboard"> = { scoreboard: ({ scene }) => openSitrep(scene) };
