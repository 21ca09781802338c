// These functions format hours and materials as localized text.
import type { Materials } from "../../rules/preparation/stores.js";
import { MATERIALS } from "../../rules/works/blueprint.js";
import { formatList, t, tn } from "../i18n.js";

export const formatHours = (hours: number): string => tn("Common.hours", hours);

export function formatMaterials(materials: Materials): string {
  const needed = MATERIALS.filter((material) => materials[material] > 0);
  if (needed.length === 0) return t("Common.none");
  return formatList(needed.map((material) => tn(`Material.${material}`, materials[material])));
}
