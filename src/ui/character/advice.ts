import type { KeyIn } from "../../foundry/i18n.js";
import type { Point } from "../../geometry/plane.js";

/** A piece of advice is one sentence, with the place on the map that it is about. */
export interface Advice {
  text: string;
  place?: Point;
  /** This chapter of the rules explains the advice. */
  chapter: KeyIn<"Reference.chapter">;
}
