import { asset } from "../../../foundry/module.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import { isWireHidden, listPlacedHazards } from "../../../state/works/hazards.js";
import type { Work } from "../../../state/works/work.js";
import { paintDitch, paintHoles } from "./dug.js";
import { paintLining } from "./lining.js";
import type { ArtPiece } from "./piece.js";
import { paintBunker, paintMines, paintPit } from "./plots.js";
import { paintBags, paintCoils, paintHedgehogs } from "./rows.js";
import { type ArtSubject, buildArtSubject } from "./subject.js";

const PAINTERS: Record<ArtStyle, (subject: ArtSubject) => ArtPiece[]> = {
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

export const paintSubject = (subject: ArtSubject): ArtPiece[] => PAINTERS[getBlueprint(subject.plan).art](subject);

export function listArtPieces(work: Work): ArtPiece[] {
  const { size } = work.scene.grid;
  const wire = listPlacedHazards(work, "wire", work.built).map(({ x, y, region, ...spool }): ArtPiece => ({
    hidden: isWireHidden(work, spool),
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
  return [...paintSubject(buildArtSubject(work)), ...wire];
}
