import { ENTRANCES, entrancesOf } from "../../../storage/values.js";
import {
  ADDONS,
  addonsOf,
  BLUEPRINTS,
  LIMITS,
  quote,
  type Addon,
  type BlueprintId,
  type Plan,
} from "../../../rules/index.js";
import { signed, t } from "../../../foundry/i18n.js";
import type { Fields } from "../../framework/panel.js";
import { whole, wholeOrZero } from "../../framework/typed.js";

const USUAL_BUILDING = { cover: 16, capacity: 6, attic: false };

/** A plan being edited. It remembers add-ons that the present blueprint lacks, for when the user switches back. */
export class Draft {
  blueprint: BlueprintId;
  readonly #addons: NonNullable<Plan["addons"]>;
  readonly #building: NonNullable<Plan["building"]>;

  constructor(plan: Plan) {
    this.blueprint = plan.blueprint;
    this.#addons = structuredClone(plan.addons ?? {});
    this.#building = { ...(plan.building ?? USUAL_BUILDING) };
  }

  get plan(): Plan {
    const { blueprint } = this;
    const taken = addonsOf(blueprint).filter((addon) => this.#possible(addon) && this.#addons[addon]);
    const addons = Object.fromEntries(taken.map((addon) => [addon, this.#addons[addon] ?? false]));
    return { blueprint, addons, ...(BLUEPRINTS[blueprint].cover === null && { building: { ...this.#building } }) };
  }

  readonly fields: Fields = {
    addon: (text, addon) => (this.#addons[addon] = !!text),
    count: (text, addon) => (this.#addons[addon] = wholeOrZero(text, 0, LIMITS.count)),
    wire: (text, type) =>
      (this.#addons.wire = { ...entrancesOf(this.#addons), [type]: wholeOrZero(text, 0, LIMITS.count) }),
    cover: (text) => (this.#building.cover = whole(text, 0, LIMITS.cover)),
    capacity: (text) => (this.#building.capacity = whole(text, 1, LIMITS.capacity)),
    attic: (text) => (this.#building.attic = !!text),
  };

  #possible(addon: Addon): boolean {
    return addon !== "observation-post" || !!this.#building.attic;
  }

  #priceText(addon: Addon): string {
    const { per, dos } = ADDONS[addon];
    const { plan } = this;
    const listed = dos[this.blueprint] ?? 0;
    if (listed === 0) return t("Price.free");
    if (per !== "bag") return t(`Price.${per}`, { dos: signed(listed) });
    const cost = (taken: boolean): number => quote({ ...plan, addons: { ...plan.addons, [addon]: taken } }).dos;
    return t("Price.work", { dos: signed(cost(true) - cost(false)) });
  }

  /** What stands in `built` cannot be unticked. */
  view(built: Plan | null, hints: Record<string, string | number>): object {
    const { plan } = this;
    const addons = addonsOf(this.blueprint).map((id) => ({
      id,
      name: t(`Addon.${id}.name`),
      hint: t(`Addon.${id}.hint`, hints),
      price: this.#priceText(id),
      value: plan.addons?.[id] ?? 0,
      locked: built?.addons?.[id] === true || !this.#possible(id),
      counted: ADDONS[id].per === "two-traps",
      entrances:
        ADDONS[id].per === "entrance-type" &&
        ENTRANCES.map((type) => ({ type, label: t(`Entrance.${type}`), count: entrancesOf(this.#addons)[type] ?? 0 })),
    }));
    return { addons, building: plan.building };
  }
}
