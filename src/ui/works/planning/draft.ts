import { signed, t } from "../../../foundry/i18n.js";
import { LIMITS } from "../../../rules/limits.js";
import { ENTRANCES, unitOf, type Addon } from "../../../rules/works/addons.js";
import { addonsOf, needsBuilding } from "../../../rules/works/blueprint.js";
import { blueprintOf, wiredEntrances, type Plan } from "../../../rules/works/plan.js";
import { quote } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";
import type { Fields } from "../../framework/panel.js";
import { parseWhole, parseWholeOrZero } from "../../framework/typed.js";
import { ruleFigures } from "../../reference/rule-figures.js";

const USUAL_BUILDING = { cover: 16, capacity: 6, attic: false };

export interface DraftView {
  addons: {
    id: Addon;
    name: string;
    hint: string;
    price: string;
    value: NonNullable<Plan["addons"]>[string];
    locked: boolean;
    counted: boolean;
    entrances: { type: string; label: string; count: number }[] | false;
  }[];
  building: Plan["building"];
  note: string | undefined;
}

/** A plan being edited. It remembers add-ons that the present blueprint lacks, for when the user switches back. */
export class Draft {
  blueprint: Plan["blueprint"];
  readonly #addons: NonNullable<Plan["addons"]>;
  readonly #building: NonNullable<Plan["building"]>;

  constructor(plan: Plan) {
    this.blueprint = plan.blueprint;
    this.#addons = structuredClone(plan.addons ?? {});
    this.#building = { ...(plan.building ?? USUAL_BUILDING) };
  }

  get plan(): Plan {
    const { blueprint } = this;
    const taken = addonsOf(blueprintOf(this)).filter((addon) => this.#possible(addon) && this.#addons[addon]);
    const addons = Object.fromEntries(taken.map((addon) => [addon, this.#addons[addon] ?? false]));
    return { blueprint, addons, ...(needsBuilding(blueprintOf(this)) && { building: { ...this.#building } }) };
  }

  readonly fields: Fields = {
    addon: (text, addon) => (this.#addons[addon] = !!text),
    count: (text, addon) => (this.#addons[addon] = parseWholeOrZero(text, 0, LIMITS.count)),
    wire: (text, type) =>
      (this.#addons.wire = { ...Object.fromEntries(this.#entrances), [type]: parseWholeOrZero(text, 0, LIMITS.count) }),
    cover: (text) => (this.#building.cover = parseWhole(text, 0, LIMITS.cover)),
    capacity: (text) => (this.#building.capacity = parseWhole(text, 1, LIMITS.capacity)),
    attic: (text) => (this.#building.attic = !!text),
  };

  get #entrances(): Map<string, number> {
    return wiredEntrances({ addons: this.#addons });
  }

  #possible(addon: Addon): boolean {
    return addon !== "observation-post" || !!this.#building.attic;
  }

  #priceText(addon: Addon): string {
    const per = unitOf(addon);
    const { plan } = this;
    const listed = blueprintOf(this).addons[addon] ?? 0;
    if (listed === 0) return t("Price.free");
    if (per !== "bag") return t(`Price.${per}`, { dos: signed(listed) });
    const cost = (taken: boolean): number => quote({ ...plan, addons: { ...plan.addons, [addon]: taken } }).dos;
    return t("Price.work", { dos: signed(cost(true) - cost(false)) });
  }

  /** What stands in `built` cannot be unticked. */
  view(built: Plan | null): DraftView {
    const hints = ruleFigures();
    const { plan } = this;
    const addons = addonsOf(blueprintOf(this)).map((id) => ({
      id,
      name: t(`Addon.${id}.name`),
      hint: t(`Addon.${id}.hint`, hints),
      price: this.#priceText(id),
      value: plan.addons?.[id] ?? 0,
      locked: built?.addons?.[id] === true || !this.#possible(id),
      counted: unitOf(id) === "two-traps",
      entrances:
        unitOf(id) === "entrance-type" &&
        ENTRANCES.map((type) => ({ type, label: t(`Entrance.${type}`), count: this.#entrances.get(type) ?? 0 })),
    }));
    return { addons, building: plan.building, note: system.wording().builderNote?.() };
  }
}
