import { asset } from "../../../foundry/module.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import { isWireHidden } from "../../../state/works/hazard-secrets.js";
import { listPlacedHazards } from "../../../state/works/hazards.js";
import type { Work } from "../../../state/works/work.js";
import { hasFallen } from "../../../storage/siege/hit-points.js";
import { paintDitch, paintHoles } from "./dug.js";
import { paintLining } from "./lining.js";
import { paintDamage, paintEntrance } from "./overlays.js";
import { paintOwnPicture } from "./own-picture.js";
import type { ArtPiece } from "./piece.js";
import { paintBunker, paintMines, paintPit } from "./plots.js";
import { paintGate, paintHedgehogs, paintRow, paintSpikes, paintTower } from "./rows.js";
import { type ArtSubject, buildArtSubject } from "./subject.js";

type Painter = (subject: ArtSubject) => ArtPiece[];

/** Adds cracks and rubble to art that has no pictures of its own for damaged sections. */
const withDamage =
  (paint: Painter): Painter =>
  (subject) => [...paint(subject), ...paintDamage(subject)];

const PAINTERS: Record<ArtStyle, Painter> = {
  holes: withDamage(paintHoles),
  ditch: withDamage(paintDitch),
  lining: withDamage(paintLining),
  bunker: withDamage(paintBunker),
  pit: withDamage(paintPit),
  mines: withDamage(paintMines),
  bags: (subject) => paintRow(subject, "bags"),
  coils: (subject) => paintRow(subject, "coils"),
  palisade: (subject) => paintRow(subject, "palisade"),
  stone: (subject) => paintRow(subject, "stone"),
  stakes: (subject) => paintRow(subject, "stakes"),
  gate: paintGate,
  hedgehogs: paintHedgehogs,
  tower: paintTower,
  spikes: paintSpikes,
};

export function paintSubject(subject: ArtSubject): ArtPiece[] {
  const { art, picture } = getBlueprint(subject.plan);
  const paint = picture ? withDamage(() => paintOwnPicture(subject, picture)) : PAINTERS[art];
  return [...paint(subject), ...paintEntrance(subject)];
}

/** A spool that has been cut or broken is drawn as a belt's section is. */
function getSpoolPicture(work: Work, spool: string): string {
  if (hasFallen(work, spool)) return "coils-fallen";
  return work.hpLost.has(spool) ? "coils-worn" : "wire";
}

export function listArtPieces(work: Work): ArtPiece[] {
  const { size } = work.scene.grid;
  const wire = listPlacedHazards(work, "wire", work.built).map(({ x, y, region, ...spool }): ArtPiece => ({
    hidden: isWireHidden(work, spool),
    x,
    y,
    storey: region,
    src: asset(getSpoolPicture(work, spool.id)),
    width: size,
    height: size,
    rotation: 0,
    sort: 4,
  }));
  if (!work.art || work.outline.length === 0) return wire;
  return [...paintSubject(buildArtSubject(work)), ...wire];
}
