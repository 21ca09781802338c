// A plan in words and figures, for cards and windows alike.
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

/** For the `figures` part. */
export interface FiguresView {
  figures: { id: string; label: string; value: string | number }[];
  materials: string;
  effects: string[];
}

/** What it does that its figures do not say. */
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
  const given = protection(plan, { position: "standing", wear: 0 }, rulings());
  const grade = system.wording().gradeOf?.(given);
  const shown = (
    id: Exclude<KeyIn<"Figure">, "materials">,
    value: string | number,
  ): FiguresView["figures"][number] => ({ id, label: t(`Figure.${id}`), value });
  const shelter = grade
    ? [shown("cover", grade.short), ...(system.wording().keepsDamage ? [shown("strength", given.cover)] : [])]
    : [shown("cover", given.cover), shown("concealment", given.concealment < 0 ? signed(given.concealment) : "–")];
  return {
    figures: [
      shown("dos", cost.dos),
      shown("hours", figure(cost.hours)),
      ...(cost.capacity > 0 ? [shown("capacity", cost.capacity)] : []),
      ...(blueprintOf(plan).form === "obstacle" ? [] : shelter),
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
