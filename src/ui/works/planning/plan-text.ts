// A plan in words and figures, for cards and windows alike.
import { addonsOf, hasAddon, protection, quote, type Plan, type Quote } from "../../../rules/index.js";
import { system } from "../../../systems/system.js";
import { asset } from "../../../foundry/module.js";
import { rulings } from "../../../foundry/settings.js";
import { figure, list, signed, t, tn } from "../../../foundry/i18n.js";
import { protectionText } from "../fighting/cover-text.js";

export function materialsText({ materials }: Quote): string {
  const needed = Object.entries(materials).filter(([, count]) => count > 0);
  return needed.length > 0
    ? list(needed.map(([material, count]) => tn(`Material.${material}`, count)))
    : t("Common.none");
}

export function planText(plan: Plan): string {
  const blueprint = t(`Blueprint.${plan.blueprint}.name`);
  const addons = addonsOf(plan.blueprint).filter((addon) => hasAddon(plan, addon));
  if (addons.length === 0) return blueprint;
  return t("Work.planWith", { blueprint, addons: list(addons.map((addon) => t(`Addon.${addon}.name`))) });
}

/** For the `figures` part. */
export function figuresOf(plan: Plan, cost: Quote = quote(plan)): object {
  const given = protection(plan, {}, rulings());
  const shelter =
    system.dice() === "lancer"
      ? { cover: protectionText(given) }
      : { cover: given.cover, concealment: given.concealment < 0 ? signed(given.concealment) : "–" };
  const values = { dos: cost.dos, hours: figure(cost.hours), capacity: cost.capacity, ...shelter };
  return {
    lancer: system.dice() === "lancer",
    figures: Object.entries<unknown>(values).map(([id, value]) => ({ id, label: t(`Figure.${id}`), value })),
    materials: t("Figure.materials", { materials: materialsText(cost) }),
  };
}

export const iconOf = ({ blueprint }: Pick<Plan, "blueprint">): string => asset(`blueprint-${blueprint}`);
