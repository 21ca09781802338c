// This file defines what a type of chat card consists of. Each type is one value, which is listed in all.ts.
import * as v from "valibot";
import type { Audience } from "../foundry/audience.js";
import { idOf } from "../foundry/ids.js";
import type { NameFormatter } from "../state/seen/names.js";
import type { Viewer } from "../state/seen/viewer.js";
import type { CardState, RollFacts } from "../storage/card-values.js";
import type { CardFlag } from "../storage/flag-values.js";

/** Facts are the data that a card is drawn from. Each client draws the card for its own user, in their language. */
export interface CardFacts {
  kind: string;
}

export interface CardIdentity {
  /** The subject is the id of the work, sitrep or scene that the card is about. */
  subject: string;
  /** The key distinguishes the card from the other cards of its subject. */
  key: string;
  /**
   * A sitrep can be reset and started again, and a Region can hold one work after another. This id says which run or
   * which work the card belongs to.
   */
  within: string;
  /** Cards that are posted together go in the order of their rounds, and then of their events. */
  time?: { round: number; event?: number };
}

/** This type describes a card that should be in the chat. */
export interface Card<Facts extends CardFacts = CardFacts> extends CardIdentity {
  audience: Audience;
  facts: Facts;
  /** An open card still asks for something, and has the buttons for that. */
  open: boolean;
  /** The posted card is updated only when this value changes. The default is its facts and its audience. */
  updateOn?: unknown;
}

/** A lazy card reports something that is over. A long fight has thousands, so each is built only when it is needed. */
export interface LazyCard<Facts extends CardFacts = CardFacts> extends CardIdentity {
  open: false;
  /** If the card can still change, this text changes with it. The card is then built again. */
  version?: string;
  build(): Card<Facts>;
}

export type ListedCard<Facts extends CardFacts = CardFacts> = Card<Facts> | LazyCard<Facts>;

export const buildCard = (listed: ListedCard): Card => ("build" in listed ? listed.build() : listed);

/** A reader holds everything besides a card's facts that decides how the card looks to one user. */
export interface CardReader {
  /** The scene is undefined if it has been deleted. */
  scene: Scene | undefined;
  state: CardState;
  viewer: Viewer;
  nameOf: NameFormatter;
  seesDice(roll: Pick<RollFacts, "who" | "seenBy">): boolean;
}

export interface ButtonPress {
  scene: Scene;
  card: CardFlag;
  /** The id is the button's `data-id`, which is set on a card that is about several things. */
  id: string | undefined;
  shiftKey: boolean;
}

/** The handlers of a card's buttons are keyed by each button's `data-card` attribute. */
export type CardButtons<Name extends string = string> = Record<Name, (press: ButtonPress) => unknown>;

export interface CardType<Facts extends CardFacts = CardFacts> {
  schema: v.GenericSchema<unknown, Facts> & { entries: { kind: { literal: string } } };
  /** The card is drawn with the template of this name in templates/cards. */
  template: string;
  /** Lists every card of this type that the scene should have in the chat now. */
  list(scene: Scene): ListedCard<Facts>[];
  /** Returns the template's view, or undefined to show the card as its message stores it. */
  draw(facts: Facts, reader: CardReader): object | undefined;
  buttons?: CardButtons;
  /**
   * Returns true if the card only asked for something. Such a card records nothing, so it is deleted once it is no
   * longer listed.
   */
  onlyAsks?(facts: Facts): boolean;
  /**
   * If this is true, a card that is no longer listed keeps its place in the chat, because stepping the combat back
   * unlists the card and stepping forward lists it again.
   */
  mayReturn?: boolean;
}

/**
 * Returns the `within` value of the cards that belong to the scene itself: those of its blasts, volleys and searches.
 * Stored cards hold this value, so its text cannot change.
 */
export const getSceneCardGroup = (scene: Scene): string => `${idOf(scene)}:blasts`;

/** Returns the listing of a closed card that belongs to the scene itself. */
export const buildSceneCardListing = (scene: Scene, key: string): CardIdentity & { open: false } => ({
  subject: idOf(scene),
  within: getSceneCardGroup(scene),
  key,
  open: false,
});
