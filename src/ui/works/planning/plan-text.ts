// A plan in words and figures, for cards and windows alike.
import { figure, list, signed, t, type KeyIn } from "../../../foundry/i18n.js";
import { materialsText } from "../../../foundry/interface/amounts.js";
import { asset } from "../../../foundry/module.js";
import { rulings } from "../../../foundry/settings.js";
import type { ArtStyle } from "../../../rules/works/blueprint.js";
import { addonsTaken, blueprintOf, type Plan } from "../../../rules/works/plan.js";
import { protection } from "../../../rules/works/protection.js";
import { quote, type Quote } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";

export const blueprintName = ({ blueprint }: Pick<Plan, "blueprint">): string =>
  typeof blueprint === "string" ? t(`Blueprint.${blueprint}.name`) : blueprint.name;

export function planText(plan: Plan): string {
  const blueprint = blueprintName(plan);
  const addons = addonsTaken(plan);
  if (addons.length === 0) return blueprint;
  return t("Work.planWith", { blueprint, addons: list(addons.map((addon) => t(`Addon.${addon}.name`))) });
}

/** For the `figures` part. */
export interface FiguresView {
  figures: { id: string; label: string; value: string | number }[];
  materials: string;
}

export function figuresOf(plan: Plan, cost: Quote = quote(plan)): FiguresView {
  const given = protection(plan, { position: "standing", wear: 0 }, rulings());
  const grade = system.wording().gradeOf?.(given);
  const shown = (
    id: Exclude<KeyIn<"Figure">, "materials">,
    value: string | number,
  ): FiguresView["figures"][number] => ({ id, label: t(`Figure.${id}`), value });
  const shelter = grade
    ? [shown("cover", grade.name)]
    : [shown("cover", given.cover), shown("concealment", given.concealment < 0 ? signed(given.concealment) : "–")];
  return {
    figures: [shown("dos", cost.dos), shown("hours", figure(cost.hours)), shown("capacity", cost.capacity), ...shelter],
    materials: t("Figure.materials", { materials: materialsText(cost.materials) }),
  };
}

const ICONS: Record<ArtStyle, string> = {
  holes: asset("blueprint-foxhole"),
  ditch: asset("blueprint-trench"),
  lining: asset("blueprint-house"),
};

export const iconOf = (plan: Pick<Plan, "blueprint">): string => ICONS[blueprintOf(plan).art];
