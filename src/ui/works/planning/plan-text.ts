// This file describes a plan in words and figures, for both cards and windows.
import { figure, list, signed, t, tn, type KeyIn } from "../../../foundry/i18n.js";
import { materialsText } from "../../../foundry/interface/amounts.js";
import { asset } from "../../../foundry/module.js";
import { rulings } from "../../../foundry/settings.js";
import { WIRE_MOVEMENT_COST } from "../../../rules/works/addons.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { addonsTaken, blueprintOf, sizeOf, type Plan } from "../../../rules/works/plan.js";
import { protection } from "../../../rules/works/protection.js";
import { quote, type Quote } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";

export const blueprintName = ({ blueprint }: Pick<Plan, "blueprint">): string =>
  typeof blueprint === "string" ? t(`Blueprint.${blueprint}.name`) : blueprint.name;

export function planText(plan: Plan): string {
  const name = blueprintName(plan);
  const blueprint = plan.length ? tn("Work.drawn", plan.length, { name }) : name;
  const addons = addonsTaken(plan);
  if (addons.length === 0) return blueprint;
  return t("Work.planWith", { blueprint, addons: list(addons.map((addon) => t(`Addon.${addon}.name`))) });
}

/** The `figures` template part draws this view. */
export interface FiguresView {
  figures: { id: string; label: string; value: string | number }[];
  materials: string;
  effects: string[];
}

/** Lists a sentence for each effect of a plan that its figures do not show. */
export function effectsOf(plan: Plan): string[] {
  const { form, size, height = 1, slows, stopsLarge, mines } = blueprintOf(plan);
  const { length, width } = sizeOf(plan);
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

export function figuresOf(plan: Plan, cost: Quote = quote(plan)): FiguresView {
  const standingProtection = protection(plan, { position: "standing", wear: 0 }, rulings());
  const grade = system.wording().gradeOf?.(standingProtection);
  const buildFigure = (
    id: Exclude<KeyIn<"Figure">, "materials">,
    value: string | number,
  ): FiguresView["figures"][number] => ({ id, label: t(`Figure.${id}`), value });
  const coverFigures = grade
    ? [
        buildFigure("cover", grade.short),
        ...(system.wording().keepsDamage ? [buildFigure("strength", standingProtection.cover)] : []),
      ]
    : [
        buildFigure("cover", standingProtection.cover),
        buildFigure("concealment", standingProtection.concealment < 0 ? signed(standingProtection.concealment) : "–"),
      ];
  return {
    figures: [
      buildFigure("dos", cost.dos),
      buildFigure("hours", figure(cost.hours)),
      ...(cost.capacity > 0 ? [buildFigure("capacity", cost.capacity)] : []),
      ...(blueprintOf(plan).form === "obstacle" ? [] : coverFigures),
    ],
    effects: effectsOf(plan),
    materials: t("Figure.materials", { materials: materialsText(cost.materials) }),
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

export const iconOf = (plan: Pick<Plan, "blueprint">): string => ICONS[blueprintOf(plan).art];
