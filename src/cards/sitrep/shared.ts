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

/** Builds the lazy card of one of the run's events. `index` is the event's position in the run's list of events. */
export function buildLazyEventCard<Facts extends CardFacts>(
  inPlay: SitrepInPlay,
  { id, round }: LoggedEvent,
  index: number,
  buildContent: () => Pick<Card<Facts>, "audience" | "facts" | "updateOn">,
): LazyCard<Facts> {
  const time = { round, event: index };
  const build = (): Card<Facts> => ({ ...getRunSubject(inPlay), key: id, time, open: false, ...buildContent() });
  // The fields are written out, because spreading objects is slow for the thousands of events of a long fight.
  return { subject: inPlay.sitrep.id, within: inPlay.run.id, key: id, time, open: false, build };
}

export interface RoundCardView {
  heading: string;
  /** Only a round's card has `bar`, and only the opening card has `stakes`. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

export const SCOREBOARD_BUTTON: CardButtons<"scoreboard"> = { scoreboard: ({ scene }) => openSitrep(scene) };
