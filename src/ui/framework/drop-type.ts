// The shape of a type of thing that can be put on the map from a window, by a drag or by its Place button.
import * as v from "valibot";
import { snap } from "../../foundry/grid.js";
import type { Spot } from "../../foundry/versions.js";
import { around, type Box, type Point } from "../../geometry/plane.js";

export interface DropType<Drop extends object = object> {
  /** The schema of the chip's `data-` attributes, of which `kind` tells the types apart. */
  schema: v.GenericSchema<unknown, Drop>;
  place(scene: Scene, drop: Drop, spot: Spot): unknown;
  /** The Place button offers the same spot each time. This moves the spot off the things that are there already. */
  stepAside?(scene: Scene, drop: Drop, spot: Spot): Spot;
  /** The Place button aims at a targeted token rather than at the selected one. */
  prefersTarget?: boolean;
}

/** Infers the type of the drop from its schema. */
export const dropType = <Drop extends object>(type: DropType<Drop>): DropType<Drop> => type;

/** Returns the square of so many spaces a side that is centred on a point's space. */
export const squareAt = (scene: Scene, point: Point, spaces: number): Box =>
  around(snap(scene, point), (spaces * scene.grid.size) / 2);
