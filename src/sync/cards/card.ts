// A card as it is wanted, and as its chat message stores it.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { FLAG_FORMAT, flagsOf } from "../../foundry/flags.js";
import type { Viewer } from "../../state/seen/viewer.js";
import { CardState, Facts } from "../../storage/cards.js";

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

/** Cards of format 1 had their own key while they were for the GMs alone. */
export const withoutAudience = (key: string): string => key.replace(/-gm$/, "");

const CardFlag = v.object({
  format: v.literal(FLAG_FORMAT),
  scene: v.string(),
  subject: v.string(),
  key: v.pipe(v.string(), v.transform(withoutAudience)),
  digest: v.string(),
  within: v.optional(v.string()),
  state: v.optional(CardState),
  // As JSON, since an update would merge an object with what it replaces.
  facts: v.optional(v.string()),
});
export type CardFlag = v.InferOutput<typeof CardFlag>;

/** What a message is the card of, if it is one of ours. */
export function cardOf(message: ChatMessage): CardFlag | undefined {
  const { card } = flagsOf(message);
  const read = card === undefined ? undefined : v.safeParse(CardFlag, card);
  return read?.success ? read.output : undefined;
}

const StoredFacts = v.pipe(v.string(), v.parseJson(), Facts);

/** Undefined for a card of another release, which is shown as it was stored. */
export function factsOf({ facts }: CardFlag): Facts | undefined {
  const read = v.safeParse(StoredFacts, facts);
  return read.success ? read.output : undefined;
}
