import { formatSigned, t } from "../../../foundry/i18n.js";
import type { AdvantageState } from "../../../rules/dice/model.js";
import { LIMITS } from "../../../rules/limits.js";
import { type Addon, type Entrance, ENTRANCES, getPriceUnit } from "../../../rules/works/addons.js";
import { listEntranceTypes, needsBuilding } from "../../../rules/works/blueprint.js";
import { countWiredEntrances, getBlueprint, listAvailableAddons, type Plan } from "../../../rules/works/plan.js";
import { quotePlan } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";
import type { Fields } from "../../framework/panel.js";
import { parseWhole, parseWholeOrZero } from "../../framework/parse-fields.js";
import { buildRuleFigures } from "../../reference/rule-figures.js";

export const DEFAULT_BUILDING = { cover: 16, capacity: 6, attic: false };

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

/**
 * A draft is a plan that is being edited. The draft holds only what this user has changed, so that changes which
 * another user saves meanwhile still show. It also remembers add-ons that the current blueprint lacks, in case the user
 * switches back.
 */
export class Draft {
  readonly #addons: NonNullable<Plan["addons"]> = {};
  readonly #wire: Record<string, number> = {};
  readonly #figures: Partial<NonNullable<Plan["building"]>> = {};

  /**
   * This map holds the advantage or disadvantage that the odds assume for a builder, in place of what their sheet says.
   * It is keyed by character key.
   */
  readonly edges = new Map<string, AdvantageState>();

  constructor(readonly stored: () => Plan) {}

  get blueprint(): Plan["blueprint"] {
    return this.stored().blueprint;
  }

  get plan(): Plan {
    const { blueprint, length } = this.stored();
    const wire = this.#entrances.filter(({ count }) => count > 0).map(({ type, count }) => [type, count] as const);
    const chosenAddons: NonNullable<Plan["addons"]> = {
      ...this.stored().addons,
      ...this.#addons,
      wire: wire.length > 0 && Object.fromEntries(wire),
    };
    const taken = listAvailableAddons(this.stored()).filter((addon) => this.#isPossible(addon) && chosenAddons[addon]);
    const addons = Object.fromEntries(taken.map((addon) => [addon, chosenAddons[addon] ?? false]));
    return {
      blueprint,
      addons,
      ...(length && { length }),
      ...(needsBuilding(getBlueprint(this)) && { building: this.#building }),
    };
  }

  readonly fields: Fields = {
    addon: (text, addon) => (this.#addons[addon] = !!text),
    count: (text, addon) => (this.#addons[addon] = parseWholeOrZero(text, 0, LIMITS.count)),
    wire: (text, type) => (this.#wire[type] = parseWholeOrZero(text, 0, LIMITS.count)),
    cover: (text) => (this.#figures.cover = parseWhole(text, 0, LIMITS.cover)),
    capacity: (text) => (this.#figures.capacity = parseWhole(text, 1, LIMITS.capacity)),
    attic: (text) => (this.#figures.attic = !!text),
  };

  get #building(): NonNullable<Plan["building"]> {
    return { ...(this.stored().building ?? DEFAULT_BUILDING), ...this.#figures };
  }

  /** Lists the blueprint's entrance types and any other that the stored plan has wire at, each with its wire count. */
  get #entrances(): { type: Entrance; count: number }[] {
    const stored = countWiredEntrances(this.stored());
    const types = ENTRANCES.filter((type) => listEntranceTypes(getBlueprint(this)).includes(type) || stored.has(type));
    return types.map((type) => ({ type, count: this.#wire[type] ?? stored.get(type) ?? 0 }));
  }

  #isPossible(addon: Addon): boolean {
    return addon !== "observation-post" || !!this.#building.attic;
  }

  #formatPrice(addon: Addon): string {
    const unit = getPriceUnit(addon);
    const { plan } = this;
    const listPrice = getBlueprint(this).addons[addon] ?? 0;
    if (listPrice === 0) return t("Price.free");
    if (unit !== "bag") return t(`Price.${unit}`, { dos: formatSigned(listPrice) });
    const computeCost = (taken: boolean): number =>
      quotePlan({ ...plan, addons: { ...plan.addons, [addon]: taken } }).dos;
    return t("Price.work", { dos: formatSigned(computeCost(true) - computeCost(false)) });
  }

  /** Builds the view of the draft. Add-ons that are already part of `built` cannot be unticked. */
  view(built: Plan | null): DraftView {
    const figures = buildRuleFigures();
    const { plan } = this;
    const addons = listAvailableAddons(this.stored()).map((id) => ({
      id,
      name: t(`Addon.${id}.name`),
      hint: t(`Addon.${id}.hint`, figures),
      price: this.#formatPrice(id),
      value: plan.addons?.[id] ?? 0,
      locked: built?.addons?.[id] === true || !this.#isPossible(id),
      counted: getPriceUnit(id) === "two-traps",
      entrances:
        getPriceUnit(id) === "entrance-type" &&
        this.#entrances.map(({ type, count }) => ({ type, label: t(`Entrance.${type}`), count })),
    }));
    return { addons, building: plan.building, note: system.wording().builderNote?.() };
  }
}
