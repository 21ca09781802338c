import { asset } from "../../../foundry/module.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { blueprintOf } from "../../../rules/works/plan.js";
import { hazardsOf } from "../../../state/works/hazards.js";
import type { Work } from "../../../state/works/work.js";
import { paintDitch, paintHoles } from "./dug.js";
import { paintLining } from "./lining.js";
import type { Piece } from "./piece.js";
import { paintBunker, paintMines, paintPit } from "./plots.js";
import { paintBags, paintCoils, paintHedgehogs } from "./rows.js";
import { type Subject, subjectOf } from "./subject.js";

const PAINTERS: Record<ArtStyle, (subject: Subject) => Piece[]> = {
  holes: paintHoles,
  ditch: paintDitch,
  lining: paintLining,
  bags: paintBags,
  bunker: paintBunker,
  pit: paintPit,
  coils: paintCoils,
  mines: paintMines,
  hedgehogs: paintHedgehogs,
};

export const paint = (subject: Subject): Piece[] => PAINTERS[blueprintOf(subject.plan).art](subject);

export function piecesOf(work: Work): Piece[] {
  const { size } = work.scene.grid;
  const wire = hazardsOf(work, "wire", work.built).map(({ x, y, region }): Piece => ({
    x,
    y,
    storey: region,
    src: asset("wire"),
    width: size,
    height: size,
    rotation: 0,
    sort: 4,
  }));
  if (!work.art || work.outline.length === 0) return wire;
  return [...paint(subjectOf(work)), ...wire];
}
