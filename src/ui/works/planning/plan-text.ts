// This file describes a plan in words and figures, for both cards and pages.
import { formatList, formatNumber, formatSigned, type KeyIn, t, tn } from "../../../foundry/i18n.js";
import { formatMaterials } from "../../../foundry/interface/amounts.js";
import { asset } from "../../../foundry/module.js";
import { readRulings } from "../../../foundry/settings.js";
import { findPlanStrength } from "../../../rules/siege/strength.js";
import { type Addon, WIRE_MOVEMENT_COST } from "../../../rules/works/addons.js";
import {
  type ArtStyle,
  type Blueprint,
  hasSlots,
  makesWallsAtFirst,
  type Mines,
} from "../../../rules/works/blueprint.js";
import { listMeasuredFigures } from "../../../rules/works/cut-plan.js";
import {
  computeBarePrice,
  countMines,
  getBlueprint,
  getPlanMeasure,
  getPlanSize,
  hasAddon,
  isBuilding,
  isPartialPlan,
  listTakenAddons,
  type Plan,
  removeBudget,
} from "../../../rules/works/plan.js";
import { computeProtection, OBSERVER_AWARENESS, type Protection } from "../../../rules/works/protection.js";
import { isUpgrade, type Quote, quotePlan } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";
import { toRulebookDistance } from "../../fighting/distances.js";
import { formatModifier } from "../../rolls/dice-text.js";

export const getBlueprintName = ({ blueprint }: Pick<Plan, "blueprint">): string =>
  typeof blueprint === "string" ? t(`Blueprint.${blueprint}.name`) : blueprint.name;

/** Says how much of its work a partial plan builds, as in "3 of 5 spaces". */
export function describeBuiltPart(plan: Plan & { budget: number }): string {
  const measure = getPlanMeasure(plan);
  const [built = 0] = listMeasuredFigures(plan);
  const [whole = 0] = listMeasuredFigures(removeBudget(plan));
  if (measure === "strength")
    return t("Part.strength", { percent: Math.floor((100 * plan.budget) / computeBarePrice(plan)) });
  return t(`Part.${measure === "mines" && getBlueprint(plan).mines?.pit ? "pits" : measure}`, { built, whole });
}

const formatAddons = (addons: Addon[]): string => formatList(addons.map((addon) => t(`Addon.${addon}.name`)));

/** Names the add-ons of which `cut` has less than `whole`. The text is empty if there are none. */
export const formatDroppedAddons = (whole: Plan, cut: Plan): string =>
  formatAddons(
    listTakenAddons(whole).filter(
      (addon) => !isUpgrade({ ...cut, addons: { ...cut.addons, [addon]: whole.addons?.[addon] ?? false } }, cut),
    ),
  );

export function describePlan(plan: Plan): string {
  const name = getBlueprintName(plan);
  const sized = plan.length ? tn("Work.drawn", plan.length, { name }) : name;
  const blueprint = isPartialPlan(plan) ? t("Work.partial", { name, part: describeBuiltPart(plan) }) : sized;
  const addons = listTakenAddons(plan);
  return addons.length === 0 ? blueprint : t("Work.planWith", { blueprint, addons: formatAddons(addons) });
}

/** The `figures` template part draws this view. */
export interface FiguresView {
  figures: { id: string; label: string; value: string | number }[];
  materials: string;
  effects: string[];
}

function describeBlocking(blueprint: Blueprint): string {
  if (blueprint.gate) return t("Effect.gate");
  const blocks = blueprint.blocks ?? "movement";
  return t(hasSlots(blueprint) ? `Effect.encloses.${blocks}` : `Effect.blocks.${blocks}`);
}

function describeStrength(plan: Plan): string | false {
  const strength = findPlanStrength(plan);
  if (!strength || (isBuilding(plan) && !hasAddon(plan, "barricades"))) return false;
  const { length, width } = getPlanSize(plan);
  const kind = length * width > 1 ? "section" : "whole";
  return t(`Effect.strength.${isBuilding(plan) ? "barricade" : kind}`, { ...strength });
}

function describeMines({ pit, sparesOwnSide, count }: Mines): string {
  if (pit) return tn(sparesOwnSide ? "Effect.pits" : "Effect.blindPits", count);
  return tn(sparesOwnSide ? "Effect.mines" : "Effect.blindMines", count);
}

/** Lists a sentence for each effect of a plan that its figures do not show. The GM can switch a work's walls off. */
export function listPlanEffects(plan: Plan, hasWalls = makesWallsAtFirst(getBlueprint(plan))): string[] {
  const blueprint = getBlueprint(plan);
  const { form, size, height = 1, slows, stopsLarge, mines, raises } = blueprint;
  const { length, width } = getPlanSize(plan);
  const extent = { along: toRulebookDistance(length), across: toRulebookDistance(width) };
  return [
    !!size && length * width > 1 && (width > 1 ? t("Effect.block", extent) : tn("Effect.row", extent.along)),
    form === "wall" && t("Effect.wall", { height }),
    hasWalls && describeBlocking(blueprint),
    !!raises && tn("Effect.raises", toRulebookDistance(raises), { bonus: formatModifier(OBSERVER_AWARENESS) }),
    slows && t("Effect.slows", { cost: WIRE_MOVEMENT_COST }),
    stopsLarge && t("Effect.stopsLarge"),
    mines && describeMines({ ...mines, count: countMines(plan) }),
    mines && mines.radius > 0 && tn("Effect.mineRadius", toRulebookDistance(mines.radius)),
    describeStrength(plan),
  ].filter((effect) => typeof effect === "string");
}

/** Computes the protection that a plan is quoted with, which is that of someone who stands in the undamaged work. */
export const computeUnwornProtection = (plan: Plan): Protection =>
  computeProtection(plan, { position: "standing", wear: 0 }, readRulings());

export function buildFiguresView(plan: Plan, cost: Quote = quotePlan(plan)): FiguresView {
  const protection = computeUnwornProtection(plan);
  const { cover, concealment } = protection;
  const grade = system.wording().gradeOf?.(protection);
  const buildFigure = (
    id: Exclude<KeyIn<"Figure">, "materials">,
    value: string | number,
  ): FiguresView["figures"][number] => ({ id, label: t(`Figure.${id}`), value });
  const coverFigures = grade
    ? [buildFigure("cover", grade.short), buildFigure("durability", cover)]
    : [buildFigure("cover", cover), buildFigure("concealment", concealment < 0 ? formatSigned(concealment) : "–")];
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
  palisade: asset("blueprint-palisade"),
  gate: asset("blueprint-gate"),
  stone: asset("blueprint-stone"),
  tower: asset("blueprint-tower"),
  stakes: asset("blueprint-stakes"),
  spikes: asset("blueprint-spikes"),
};

export const getPlanIcon = (plan: Pick<Plan, "blueprint">): string =>
  getBlueprint(plan).picture ?? ICONS[getBlueprint(plan).art];
