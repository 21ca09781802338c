// These functions format hours and materials as localized text.
import { countMaterial, findShippedMaterial, listMaterialsIn, type Materials } from "../../rules/works/materials.js";
import { formatList, formatNumber, t, tn } from "../i18n.js";

export const formatHours = (hours: number): string => tn("Common.hours", hours);

function formatMaterialCount(material: string, count: number): string {
  const shipped = findShippedMaterial(material);
  return shipped ? tn(`Material.${shipped}`, count) : t("Common.ownMaterial", { count: formatNumber(count), material });
}

export function formatMaterials(materials: Materials): string {
  const needed = listMaterialsIn(materials);
  if (needed.length === 0) return t("Common.none");
  return formatList(needed.map((material) => formatMaterialCount(material, countMaterial(materials, material))));
}

/** Returns the label of a material's store. A GM's own material is capitalised to match the shipped ones. */
export function formatStoreName(material: string): string {
  const shipped = findShippedMaterial(material);
  return shipped ? t(`Store.${shipped}`) : material.replace(/^./u, (first) => first.toLocaleUpperCase(game.i18n.lang));
}
