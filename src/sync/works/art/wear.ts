import { asset } from "../../../foundry/module.js";
import { capacityOf } from "../../../rules/works/plan.js";
import type { Condition } from "../../../state/works/cover.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";

/**
 * Returns a function that picks the condition to draw each of `count` pieces in. In a worn work, the share of worn
 * pieces matches the share of worn slots, and at least one piece is worn.
 */
function conditionsOf(subject: Subject, count: number): (piece: number) => Condition {
  const { condition, built, wear } = subject;
  if (condition !== "worn" || !built) return () => condition;
  const share = wear.filter((slotWear) => slotWear > 0).length / (capacityOf(built) || subject.course().spaces.length);
  const wornCount = Math.max(1, Math.round(share * count));
  return (piece) => (piece < wornCount ? "worn" : "finished");
}

/** Assigns each piece the picture for its condition. */
export function dressed(
  subject: Subject,
  pieces: Omit<Piece, "src">[],
  chooseAsset: (condition: Condition) => string,
): Piece[] {
  const getPieceCondition = conditionsOf(subject, pieces.length);
  return pieces.map((piece, index) => ({ ...piece, src: asset(chooseAsset(getPieceCondition(index))) }));
}
