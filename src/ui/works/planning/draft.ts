import { formatSigned, t } from "../../../foundry/i18n.js";
import type { AdvantageState } from "../../../rules/dice/model.js";
import { LIMITS } from "../../../rules/limits.js";
import { type Addon, ADDON_IDS, type Entrance, ENTRANCES, getPriceUnit } from "../../../rules/works/addons.js";
import { listEntranceTypes, needsBuilding } from "../../../rules/works/blueprint.js";
import {
  countWiredEntrances,
  getBlueprint,
  hasAddon,
  isPartialPlan,
  listAvailableAddons,
  type Plan,
  removeBudget,
} from "../../../rules/works/plan.js";
import { quotePlan } from "../../../rules/works/quote.js";
import { system } from "../../../systems/system.js";
import type { Fields } from "../../framework/panel.js";
import { parseWhole, parseWholeOrZero } from "../../framework/parse-fields.js";
import { buildRuleFigures } from "../../reference/rule-figures.js";
import { toBlueprintFieldId } from "./blueprint-ids.js";
import { describeBuiltPart } from "./plan-text.js";
import { isAddonUseful } from "./useful-addons.js";

const DEFAULT_BUILDING = { cover: 16, capacity: 6, attic: false };

/** Builds a blueprint's plan without add-ons. A blueprint that fortifies a building is given the default building. */
export const buildBarePlan = (blueprint: Plan["blueprint"]): Plan => ({
  blueprint,
  ...(needsBuilding(getBlueprint({ blueprint })) && { building: DEFAULT_BUILDING }),
});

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
  coverLabel: string;
  note: string | undefined;
  /** This says how much of the work is planned, if the plan is cut down. */
  part: string | false;
}

/** These are the user's changes to the plan of one blueprint. */
interface Choices {
  addons: NonNullable<Plan["addons"]>;
  wire: Record<string, number>;
  figures: Partial<NonNullable<Plan["building"]>>;
  /** A budget of null overrides the stored plan's budget with none. */
  budget?: number | null;
}

/**
 * A draft is a plan that is being edited. The draft holds only what this user has changed, so that changes which
 * another user saves meanwhile still show. Each blueprint keeps its own choices, which return if the user switches back
 * to it.
 */
export class Draft {
  /** The choices are keyed by the blueprint's field id. */
  readonly #choicesByBlueprint = new Map<string, Choices>();

  /**
   * This map holds the advantage or disadvantage that the odds assume for a builder, in place of what their sheet says.
   * It is keyed by character key.
   */
  readonly edges = new Map<string, AdvantageState>();

  constructor(readonly stored: () => Plan) {}

  get blueprint(): Plan["blueprint"] {
    return this.stored().blueprint;
  }

  get #choices(): Choices {
    const id = toBlueprintFieldId(this.blueprint);
    const choices = this.#choicesByBlueprint.get(id) ?? { addons: {}, wire: {}, figures: {} };
    this.#choicesByBlueprint.set(id, choices);
    return choices;
  }

  followRenaming(from: string, to: string): void {
    const choices = this.#choicesByBlueprint.get(toBlueprintFieldId({ name: from }));
    if (choices) this.#choicesByBlueprint.set(toBlueprintFieldId({ name: to }), choices);
  }

  /** Lists the add-ons on sale, and any that the stored plan has although it would no longer be sold. */
  #listAddons(): Addon[] {
    const stored = removeBudget(this.stored());
    const chosen = {
      ...stored,
      addons: { ...stored.addons, ...this.#choices.addons },
      ...(needsBuilding(getBlueprint(this)) && { building: this.#building }),
    };
    return listAvailableAddons(stored).filter((addon) => hasAddon(stored, addon) || isAddonUseful(chosen, addon));
  }

  get plan(): Plan {
    const { blueprint, length, budget: storedBudget } = this.stored();
    const { budget = storedBudget ?? null } = this.#choices;
    const wire = this.#entrances.filter(({ count }) => count > 0).map(({ type, count }) => [type, count] as const);
    const chosenAddons: NonNullable<Plan["addons"]> = {
      ...this.stored().addons,
      ...this.#choices.addons,
      wire: wire.length > 0 && Object.fromEntries(wire),
    };
    const taken = this.#listAddons().filter((addon) => this.#isPossible(addon) && chosenAddons[addon]);
    const addons = Object.fromEntries(taken.map((addon) => [addon, chosenAddons[addon] ?? false]));
    return {
      blueprint,
      addons,
      ...(length && { length }),
      ...(budget !== null && { budget }),
      ...(needsBuilding(getBlueprint(this)) && { building: this.#building }),
    };
  }

  /** Takes the add-ons and the budget of a smaller plan. */
  adopt(plan: Plan): void {
    Object.assign(this.#choices, {
      addons: Object.fromEntries(ADDON_IDS.map((addon) => [addon, plan.addons?.[addon] ?? false])),
      wire: Object.fromEntries(ENTRANCES.map((type) => [type, countWiredEntrances(plan).get(type) ?? 0])),
      budget: plan.budget ?? null,
    });
  }

  /** Removes the budget, so that the whole work is planned again. */
  planWholeWork(): void {
    this.#choices.budget = null;
  }

  /** Returns the choices for the user to change. Any change removes the budget, which was for the earlier plan. */
  #editChoices(): Choices {
    this.planWholeWork();
    return this.#choices;
  }

  readonly fields: Fields = {
    addon: (text, addon) => (this.#editChoices().addons[addon] = !!text),
    count: (text, addon) => (this.#editChoices().addons[addon] = parseWholeOrZero(text, 0, LIMITS.count)),
    wire: (text, type) => (this.#editChoices().wire[type] = parseWholeOrZero(text, 0, LIMITS.count)),
    cover: (text) => (this.#editChoices().figures.cover = parseWhole(text, 0, LIMITS.cover)),
    capacity: (text) => (this.#editChoices().figures.capacity = parseWhole(text, 1, LIMITS.capacity)),
    attic: (text) => (this.#editChoices().figures.attic = !!text),
  };

  get #building(): NonNullable<Plan["building"]> {
    return { ...(this.stored().building ?? DEFAULT_BUILDING), ...this.#choices.figures };
  }

  /** Lists the blueprint's entrance types and any other that the stored plan has wire at, each with its wire count. */
  get #entrances(): { type: Entrance; count: number }[] {
    const stored = countWiredEntrances(this.stored());
    const types = ENTRANCES.filter((type) => listEntranceTypes(getBlueprint(this)).includes(type) || stored.has(type));
    return types.map((type) => ({ type, count: this.#choices.wire[type] ?? stored.get(type) ?? 0 }));
  }

  #isPossible(addon: Addon): boolean {
    return addon !== "observation-post" || !!this.#building.attic;
  }

  #formatPrice(addon: Addon): string {
    const unit = getPriceUnit(addon);
    const plan = removeBudget(this.plan);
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
    const addons = this.#listAddons().map((id) => ({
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
    const part = isPartialPlan(plan) && t("Builder.part", { part: describeBuiltPart(plan) });
    return {
      addons,
      part,
      building: plan.building,
      coverLabel: t("Builder.cover"),
      note: system.wording().coverRule?.(),
    };
  }
}
