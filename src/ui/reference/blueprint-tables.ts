// This file builds the tables of blueprints and add-ons for the rules page's chapter on building.
import { formatAlternatives, formatList, formatSigned, t } from "../../foundry/i18n.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { type Addon, ADDON_IDS } from "../../rules/works/addons.js";
import { type Blueprint, listBlueprintAddons, needsBuilding } from "../../rules/works/blueprint.js";
import { ADDONS, type BlueprintId, BLUEPRINTS, GREENDOOR_BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { getBlueprint, type Plan } from "../../rules/works/plan.js";
import { quotePlan } from "../../rules/works/quote.js";
import { listBlueprints } from "../../state/library/library.js";
import { isCoverArmour } from "../../systems/system.js";
import { formatProtection } from "../fighting/cover-text.js";
import { formatModifier } from "../rolls/dice-text.js";
import { buildBarePlan } from "../works/planning/draft.js";
import { computeUnwornProtection, getBlueprintName, listPlanEffects } from "../works/planning/plan-text.js";
import { isAddonUseful } from "../works/planning/useful-addons.js";
import { buildRuleFigures } from "./rule-figures.js";

function formatBlueprintTests({ tests }: Blueprint): string {
  const skills = SKILLS.filter((skill) => skill in tests);
  return formatAlternatives(
    skills.map((skill) =>
      tests[skill]
        ? t("Reference.test", { skill: t(`Skill.${skill}`), modifier: formatModifier(tests[skill]) })
        : t(`Skill.${skill}`),
    ),
  );
}

function buildBlueprintRow(id: BlueprintId): (string | number)[] {
  const { dos, hours, capacity, cover } = BLUEPRINTS[id];
  return [
    dos,
    hours,
    capacity ?? t("Reference.building"),
    cover ?? t("Reference.building"),
    formatBlueprintTests(BLUEPRINTS[id]),
  ];
}

/** Returns an add-on's price for a blueprint, or an empty text if the builder does not offer it there. */
function formatAddonPrice(blueprint: (typeof GREENDOOR_BLUEPRINT_IDS)[number], addon: Addon): string {
  const dos = ADDONS[addon].dos[blueprint];
  return dos !== undefined && isAddonUseful(buildBarePlan(blueprint), addon) ? formatSigned(dos) : "";
}

/** Describes a blueprint that is not from greendoor's rules, but is Dig In's or the GM's own. */
interface OtherBlueprint {
  name: string;
  tag: string;
  sentences: string[];
}

function buildOtherBlueprint(blueprint: Plan["blueprint"]): OtherBlueprint {
  const plan = { blueprint };
  const definition = getBlueprint(plan);
  const { dos, hours, capacity, materials } = quotePlan(plan);

  const addons = listBlueprintAddons(definition)
    .filter((addon) => needsBuilding(definition) || isAddonUseful(plan, addon))
    .map((addon) => t("Work.offer", { addon: t(`Addon.${addon}.name`), dos: definition.addons[addon] ?? 0 }));
  const sentences = [
    t("Reference.price", { dos, hours: formatHours(hours), tests: formatBlueprintTests(definition) }),
    hasAnyMaterial(materials) && t("Figure.materials", { materials: formatMaterials(materials) }),
    definition.form !== "obstacle" &&
      !needsBuilding(definition) &&
      t("Blast.has", { protection: formatProtection(computeUnwornProtection(plan)) }),
    !!definition.capacity && t("Reference.holds", { capacity }),
    ...listPlanEffects(plan),
    addons.length > 0 && t("Reference.addons", { addons: formatList(addons) }),
  ];
  return {
    name: getBlueprintName(plan),
    tag: t(typeof blueprint === "string" ? "Reference.ours" : "Reference.own"),
    sentences: sentences.filter((sentence) => sentence !== false),
  };
}

export interface BlueprintTablesView {
  blueprints: { name: string; cells: (string | number)[] }[];
  coverLabel: string;
  addons: { name: string; hint: string; cells: string[] }[];
  others: OtherBlueprint[];
}

export function buildBlueprintTablesView(): BlueprintTablesView {
  const figures = buildRuleFigures();
  return {
    blueprints: GREENDOOR_BLUEPRINT_IDS.map((id) => ({
      name: t(`Blueprint.${id}.name`),
      cells: buildBlueprintRow(id),
    })),
    others: listBlueprints()
      .filter((blueprint) => !GREENDOOR_BLUEPRINT_IDS.some((id) => id === blueprint))
      .map(buildOtherBlueprint),
    coverLabel: t(isCoverArmour() ? "Figure.cover" : "Figure.durability"),
    addons: ADDON_IDS.map((id) => ({
      name: t(`Addon.${id}.name`),
      hint: t(`Addon.${id}.hint`, figures),
      cells: GREENDOOR_BLUEPRINT_IDS.map((blueprint) => formatAddonPrice(blueprint, id)),
    })).filter(({ cells }) => cells.some(Boolean)),
  };
}
