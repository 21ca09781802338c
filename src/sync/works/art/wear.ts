import { asset } from "../../../foundry/module.js";
import { capacityOf } from "../../../rules/works/plan.js";
import type { Condition } from "../../../state/works/cover.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";

/** Gives the condition to draw each of `count` pieces in. As many are worn as the worn slots are of all, and at least one. */
function conditionsOf(subject: Subject, count: number): (piece: number) => Condition {
  const { condition, built, wear } = subject;
  if (condition !== "worn" || !built) return () => condition;
  const share = wear.filter((worn) => worn > 0).length / (capacityOf(built) || subject.course().spaces.length);
  const worn = Math.max(1, Math.round(share * count));
  return (piece) => (piece < worn ? "worn" : "finished");
}

/** Gives each piece its picture, by its condition. */
export function dressed(
  subject: Subject,
  pieces: Omit<Piece, "src">[],
  art: (condition: Condition) => string,
): Piece[] {
  const conditionAt = conditionsOf(subject, pieces.length);
  return pieces.map((piece, at) => ({ ...piece, src: asset(art(conditionAt(at))) }));
}
