import { asset } from "../../../foundry/module.js";
import { getPlanCapacity } from "../../../rules/works/plan.js";
import type { WorkCondition } from "../../../state/works/cover.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject } from "./subject.js";

/**
 * Returns a function that picks the condition to draw each of `count` pieces in. In a worn work, the share of worn
 * pieces matches the share of worn slots, and at least one piece is worn.
 */
function createConditionPicker(subject: ArtSubject, count: number): (piece: number) => WorkCondition {
  const { condition, built, wear } = subject;
  if (condition !== "worn" || !built) return () => condition;
  const share =
    wear.filter((slotWear) => slotWear > 0).length / (getPlanCapacity(built) || subject.course().spaces.length);
  const wornCount = Math.max(1, Math.round(share * count));
  return (piece) => (piece < wornCount ? "worn" : "finished");
}

/** Assigns each piece the picture for its condition. */
export function assignPictures(
  subject: ArtSubject,
  pieces: Omit<ArtPiece, "src">[],
  chooseAsset: (condition: WorkCondition) => string,
): ArtPiece[] {
  const getPieceCondition = createConditionPicker(subject, pieces.length);
  return pieces.map((piece, index) => ({ ...piece, src: asset(chooseAsset(getPieceCondition(index))) }));
}
