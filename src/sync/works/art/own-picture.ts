// This file lays out a picture of the GM's own. One picture has to do for every look.
import { getPlanSize, isBuilding } from "../../../rules/works/plan.js";
import type { ArtPiece } from "./piece.js";
import { fitPieceToOutline } from "./plots.js";
import { placeAlongRow, ROW_OVERHANG } from "./rows.js";
import type { ArtSubject } from "./subject.js";

/** A site, and a gate that stands open, are drawn this faintly. */
const FAINT_ALPHA = 0.4;

/**
 * A work that is one space wide has the picture once in each space, so that it can bend and lose sections. Any other
 * has it once over its whole area.
 */
export function paintOwnPicture(subject: ArtSubject, src: string): ArtPiece[] {
  const { plan, built, gate } = subject;
  const isRow = !isBuilding(plan) && getPlanSize(plan).width === 1;
  const pieces = isRow
    ? placeAlongRow(subject)
        .filter(({ look }) => look !== "fallen")
        .map((piece) => ({ ...piece, width: piece.width / ROW_OVERHANG }))
    : [fitPieceToOutline(subject, 1, 1)];
  const isFaint = !built || gate === "open";
  return pieces.map((piece) => ({ ...piece, src, ...(isFaint && { alpha: FAINT_ALPHA }) }));
}
