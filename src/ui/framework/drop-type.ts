// A drop type handles one kind of thing that can be put on the map from a page, by a drag or by its Place button.
import * as v from "valibot";
import type { Spot } from "../../foundry/versions.js";

export interface DropType<Drop extends object = object> {
  /** The schema validates the chip's `data-` attributes. The `kind` attribute distinguishes the drop types. */
  schema: v.GenericSchema<unknown, Drop>;
  place(scene: Scene, drop: Drop, spot: Spot): unknown;
  /** Moves the spot off whatever is already there, because the Place button offers the same spot each time. */
  stepAside?(scene: Scene, drop: Drop, spot: Spot): Spot;
  /** If this is true, the Place button aims at a targeted token in preference to the selected one. */
  prefersTarget?: boolean;
}

/** Returns its argument unchanged, so that TypeScript infers the type of the drop from the schema. */
export const defineDropType = <Drop extends object>(type: DropType<Drop>): DropType<Drop> => type;
