import { sum } from "../arithmetic.js";
import { type Material, MATERIALS } from "../works/blueprint.js";

export type Materials = Record<Material, number>;

/** The stores are the materials in stock. A material that is left out is not tracked, and so has no limit. */
export type Stores = Partial<Materials>;

export const buildMaterials = (getCount: (material: Material) => number): Materials => ({
  sandbags: getCount("sandbags"),
  wire: getCount("wire"),
  grenades: getCount("grenades"),
});

export const sumMaterials = (amounts: Materials[]): Materials =>
  buildMaterials((material) => sum(amounts.map((materials) => materials[material])));

/** Returns how much of each wanted material the stores lack. An overdrawn store counts as empty. */
export const computeShortfall = (wanted: Materials, stores: Stores): Materials =>
  buildMaterials((material) => Math.max(0, wanted[material] - Math.max(0, stores[material] ?? Infinity)));

export const hasAnyMaterial = (materials: Materials): boolean => MATERIALS.some((material) => materials[material] > 0);
