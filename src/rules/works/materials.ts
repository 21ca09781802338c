import { sum } from "../arithmetic.js";
import { toLowerCaseName } from "../text.js";

export const SHIPPED_MATERIALS = ["sandbags", "wire", "grenades", "timber", "stone"] as const;
type ShippedMaterial = (typeof SHIPPED_MATERIALS)[number];

/** The counts are keyed by material: a shipped one's id, or a name that the GM chose, in lower case. */
export type Materials = Record<string, number>;

export const MAX_MATERIAL_NAME = 30;

export const findShippedMaterial = (material: string): ShippedMaterial | undefined =>
  SHIPPED_MATERIALS.find((shipped) => shipped === material);

/**
 * A material's name is a key in flags. Foundry would read a dot in it as a nested object, and a leading sign as an
 * instruction, and JavaScript gives the two reserved words a meaning of their own.
 */
export const isMaterialName = (name: string): boolean =>
  name === toLowerCaseName(name) &&
  name.length <= MAX_MATERIAL_NAME &&
  /^[\p{L}\p{N}][^.]*$/u.test(name) &&
  !["constructor", "prototype"].includes(name);

/** Lists each of the names once: the shipped materials in their usual order, and then the GM's alphabetically. */
export function sortMaterials(names: string[]): string[] {
  const own = [...new Set(names)].filter((name) => !findShippedMaterial(name)).sort();
  return [...SHIPPED_MATERIALS.filter((shipped) => names.includes(shipped)), ...own];
}

export const countMaterial = (materials: Materials, material: string): number => materials[material] ?? 0;

/** Lists the materials of which any of the tables has a count above 0. */
export const listMaterialsIn = (...tables: Materials[]): string[] =>
  sortMaterials(tables.flatMap((table) => Object.keys(table).filter((name) => countMaterial(table, name) > 0)));

export const buildMaterials = (names: string[], getCount: (material: string) => number): Materials =>
  Object.fromEntries(names.map((material) => [material, getCount(material)]));

export const sumMaterials = (tables: Materials[]): Materials =>
  buildMaterials(listMaterialsIn(...tables), (material) => sum(tables.map((table) => countMaterial(table, material))));

export const hasAnyMaterial = (materials: Materials): boolean => listMaterialsIn(materials).length > 0;
