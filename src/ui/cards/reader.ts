import type { Naming } from "../../state/seen/names.js";
import type { Viewer } from "../../state/seen/viewer.js";
import type { CardState, Rolled } from "../../storage/cards.js";

/** What a card's look depends on besides its facts. */
export interface Reader {
  state: CardState;
  viewer: Viewer;
  nameOf: Naming;
  seesDice(roll: Pick<Rolled, "who" | "seenBy">): boolean;
}

/** `card` names a template in templates/cards. */
export interface Drawing {
  card: string;
  view: object;
}
