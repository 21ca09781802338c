import type { Point } from "../../../geometry/plane.js";

/** A piece is one picture in a work's art. `x` and `y` are the picture's centre. */
export interface ArtPiece extends Point {
  src: string;
  width: number;
  height: number;
  rotation: number;
  sort: number;
  /** This is the Region that the piece lies on, if that is not the work's own Region. */
  storey?: RegionDocument;
  /** Unless this is set, the piece is hidden if its work is. */
  hidden?: boolean;
  /** The opacity is 1 unless this is set. */
  alpha?: number;
}
