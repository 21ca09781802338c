// This file describes a plan in words and figures, for both cards and pages.
import { formatList, formatNumber, formatSigned, type KeyIn, t, tn } from "../../../foundry/i18n.js";
import { formatMaterials } from "../../../foundry/interface/amounts.js";
import { asset } from "../../../foundry/module.js";
import { readRulings } from "../../../foundry/settings.js";
import { WIRE_MOVEMENT_COST } from "../../../rules/works/addons.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { getBlueprint, getPlanSize, listTakenAddons, type Plan } from "../../../rules/works/plan.js";
import { computeProtection } from "../../../rules/works/protection.js";
import { type Quote, quotePlan } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";

export const getBlueprintName = ({ blueprint }: Pick<Plan, "blueprint">): string =>
  typeof blueprint === "string" ? t(`Blueprint.${blueprint}.name`) : blueprint.name;

export function describePlan(plan: Plan): string {
  const name = getBlueprintName(plan);
  const blueprint = plan.length ? tn("Work.drawn", plan.length, { name }) : name;
  const addons = listTakenAddons(plan);
  if (addons.length === 0) return blueprint;
  return t("Work.planWith", { blueprint, addons: formatList(addons.map((addon) => t(`Addon.${addon}.name`))) });
}

/** The `figures` template part draws this view. */
export interface FiguresView {
  figures: { id: string; label: string; value: string | number }[];
  materials: string;
  effects: string[];
}

/** Lists a sentence for each effect of a plan that its figures do not show. */
export function listPlanEffects(plan: Plan): string[] {
  const { form, size, height = 1, slows, stopsLarge, mines } = getBlueprint(plan);
  const { length, width } = getPlanSize(plan);
  const perSpace = system.wording().space?.distance ?? 1;
  const extent = { along: length * perSpace, across: width * perSpace };
  return [
    !!size && (width > 1 ? t("Effect.block", extent) : tn("Effect.row", extent.along)),
    form === "wall" && t("Effect.wall", { height }),
    slows && t("Effect.slows", { cost: WIRE_MOVEMENT_COST }),
    stopsLarge && t("Effect.stopsLarge"),
    mines && tn(mines.sparesOwnSide ? "Effect.mines" : "Effect.blindMines", mines.count),
    mines && mines.radius > 0 && tn("Effect.mineRadius", mines.radius * perSpace),
  ].filter((effect) => typeof effect === "string");
}

export function buildFiguresView(plan: Plan, cost: Quote = quotePlan(plan)): FiguresView {
  const standingProtection = computeProtection(plan, { position: "standing", wear: 0 }, readRulings());
  const grade = system.wording().gradeOf?.(standingProtection);
  const buildFigure = (
    id: Exclude<KeyIn<"Figure">, "materials">,
    value: string | number,
  ): FiguresView["figures"][number] => ({ id, label: t(`Figure.${id}`), value });
  const coverFigures = grade
    ? [buildFigure("cover", grade.short), buildFigure("durability", standingProtection.cover)]
    : [
        buildFigure("cover", standingProtection.cover),
        buildFigure(
          "concealment",
          standingProtection.concealment < 0 ? formatSigned(standingProtection.concealment) : "–",
        ),
      ];
  return {
    figures: [
      { ...buildFigure("dos", cost.dos), label: t("Figure.price") },
      buildFigure("hours", formatNumber(cost.hours)),
      ...(cost.capacity > 0 ? [buildFigure("capacity", cost.capacity)] : []),
      ...(getBlueprint(plan).form === "obstacle" ? [] : coverFigures),
    ],
    effects: listPlanEffects(plan),
    materials: t("Figure.materials", { materials: formatMaterials(cost.materials) }),
  };
}

const ICONS: Record<ArtStyle, string> = {
  holes: asset("blueprint-foxhole"),
  ditch: asset("blueprint-trench"),
  lining: asset("blueprint-house"),
  bags: asset("blueprint-bags"),
  bunker: asset("blueprint-bunker"),
  pit: asset("blueprint-pit"),
  coils: asset("blueprint-coils"),
  mines: asset("blueprint-mines"),
  hedgehogs: asset("blueprint-hedgehogs"),
};

export const getPlanIcon = (plan: Pick<Plan, "blueprint">): string => ICONS[getBlueprint(plan).art];
