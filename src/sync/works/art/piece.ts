import type { Point } from "../../../geometry/plane.js";

/** One picture, by its centre. */
export interface Piece extends Point {
  src: string;
  width: number;
  height: number;
  rotation: number;
  sort: number;
  /** The Region that it lies on, if not the work's own. */
  storey?: RegionDocument;
}
