// A card as it is wanted, and as its chat message stores it.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { readFlag } from "../../foundry/flags.js";
import type { Viewer } from "../../state/seen/viewer.js";
import { CardState, Facts } from "../../storage/cards.js";
import { CardFlag } from "../../storage/flag-values.js";

export interface Card {
  /** The work or sitrep that it tells of, and which of its cards it is. */
  subject: string;
  key: string;
  /** The run, or the opening of the work, that it belongs to. */
  within: string;
  audience: Audience;
  facts: Facts;
  open: boolean;
  /** The card is drawn again only when this changes. Without it, whenever its facts or its audience do. */
  news?: unknown;
}

/** A card of what is over, which nothing changes. A long log has thousands, so one is made only when it is looked at. */
export interface PastCard extends Pick<Card, "subject" | "key" | "within"> {
  open: false;
  make(): Card;
}

export type ListedCard = Card | PastCard;

export const made = (listed: ListedCard): Card => ("make" in listed ? listed.make() : listed);

/** Makes a card's HTML. */
export type Draw = (facts: Facts, state: CardState, scene: Scene | undefined, viewer: Viewer) => Promise<string>;

export const cardOf = (message: ChatMessage): CardFlag | undefined => readFlag(message, "card");

const StoredFacts = v.pipe(v.string(), v.parseJson(), Facts);

/** Undefined for a card of another release, which is shown as it was stored. */
export function factsOf({ facts }: CardFlag): Facts | undefined {
  const read = v.safeParse(StoredFacts, facts);
  return read.success ? read.output : undefined;
}
