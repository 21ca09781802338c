import { buildMaterials, countMaterial, listMaterialsIn, type Materials } from "../works/materials.js";

/** The stores are the materials in stock. A material that is left out is not tracked, and so has no limit. */
export type Stores = Materials;

/** Returns how much of each wanted material the stores lack. An overdrawn store counts as empty. */
export const computeShortfall = (wanted: Materials, stores: Stores): Materials =>
  buildMaterials(listMaterialsIn(wanted), (material) =>
    Math.max(0, countMaterial(wanted, material) - Math.max(0, stores[material] ?? Infinity)),
  );
