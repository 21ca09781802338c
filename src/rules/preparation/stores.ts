import { sum } from "../arithmetic.js";
import { MATERIALS, type Material } from "../works/blueprint.js";

export type Materials = Record<Material, number>;

/** A store that is left out is not counted. */
export type Stores = Partial<Materials>;

export const byMaterial = (count: (material: Material) => number): Materials => ({
  sandbags: count("sandbags"),
  wire: count("wire"),
  grenades: count("grenades"),
});

export const together = (all: Materials[]): Materials =>
  byMaterial((material) => sum(all.map((materials) => materials[material])));

/** What the stores lack of what is wanted. An overdrawn store is an empty one. */
export const shortfall = (wanted: Materials, stores: Stores): Materials =>
  byMaterial((material) => Math.max(0, wanted[material] - Math.max(0, stores[material] ?? Infinity)));

export const hasAny = (materials: Materials): boolean => MATERIALS.some((material) => materials[material] > 0);
