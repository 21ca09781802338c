import { asset } from "../../foundry/module.js";
import type { ArtStyle } from "../../rules/works/blueprint.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { hazardsOf } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { paintDitch, paintHoles } from "./dug.js";
import { paintLining } from "./lining.js";
import type { Piece } from "./piece.js";

const PAINTERS: Record<ArtStyle, (work: Work) => Piece[]> = {
  holes: paintHoles,
  ditch: paintDitch,
  lining: paintLining,
};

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
  return [...PAINTERS[blueprintOf(work.plan).art](work), ...wire];
}
