// What the cards of a sitrep have in common.
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { openSitrep } from "../../ui/sitrep/open.js";
import type { Card, CardButtons, CardFacts, CardIdentity, LazyCard } from "../card-type.js";

export const subjectOfRun = ({ sitrep, run }: SitrepInPlay): Pick<CardIdentity, "subject" | "within"> => ({
  subject: sitrep.id,
  within: run.id,
});

/** Turns a function that lists a started sitrep's cards into one that lists a scene's. */
export const listForSitrep =
  <Listed>(listFor: (inPlay: SitrepInPlay) => Listed[]) =>
  (scene: Scene): Listed[] => {
    const inPlay = inPlayOn(scene);
    return inPlay ? listFor(inPlay) : [];
  };

/** Builds a card that everyone sees and that asks for nothing. */
export const announcement = <Facts extends CardFacts>(
  inPlay: SitrepInPlay,
  card: Pick<Card<Facts>, "key" | "time" | "facts" | "updateOn">,
): Card<Facts> => ({ ...subjectOfRun(inPlay), ...card, audience: "everyone", open: false });

/** Lists the card of one of the run's events. `index` is the event's place among them. */
export function listEventCard<Facts extends CardFacts>(
  inPlay: SitrepInPlay,
  { id, round }: LoggedEvent,
  index: number,
  describe: () => Pick<Card<Facts>, "audience" | "facts" | "updateOn">,
): LazyCard<Facts> {
  const { sitrep, run } = inPlay;
  const listing = { subject: sitrep.id, within: run.id, key: id, time: { round, event: index }, open: false } as const;
  return { ...listing, build: () => ({ ...listing, ...describe() }) };
}

export interface RoundCardView {
  heading: string;
  /** A round's card has the bar, and the opening card the stakes. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

export const SCOREBOARD_BUTTON: CardButtons<"scoreboard"> = { scoreboard: ({ scene }) => openSitrep(scene) };
