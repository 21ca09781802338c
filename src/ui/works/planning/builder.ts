import { refuse } from "../../../commands/refusal.js";
import { BLUEPRINT_IDS, BLUEPRINTS, LIMITS, quote, SIDES, type BlueprintId, type Side } from "../../../rules/index.js";
import { idOf } from "../../../foundry/flags.js";
import { directionsOf } from "../../../foundry/grid.js";
import { stands } from "../../../state/works/house.js";
import { template } from "../../../foundry/module.js";
import { t } from "../../../foundry/i18n.js";
import type { Spot } from "../../../foundry/versions.js";
import { isBuildable, worksOf } from "../../../state/works/works.js";
import { withWindows } from "../../framework/try-or-warn.js";
import { SHOVEL } from "../../entry-points/buttons.js";
import { choices } from "../../framework/choices.js";
import { order } from "../../framework/order.js";
import { openPanels, Panel, type Actions, type Fields } from "../../framework/panel.js";
import { figuresOf, iconOf } from "./plan-text.js";
import { readTotal } from "../../rolls/roll-form.js";
import { words } from "../../framework/typed.js";
import type { Site } from "../building/digging.js";
import { Draft } from "./draft.js";
import { bestForm, forecastView } from "./forecast.js";
import { ruleFigures } from "../../reference/reference.js";
import { squadFor } from "../building/squad.js";

const SET_UP_ON_MAP = ["wire", "grenade-traps", "firing-holes", "barricades", "stairs-removed"] as const;

export const LOOK = { template: template("builder"), icon: SHOVEL, position: { width: 640, top: 30, left: 110 } };

/** The fields of a plan and of its squad's typed totals. */
export function planFields(scene: Scene, draft: Draft, site: () => Site & { side: Side }): Fields {
  return {
    ...draft.fields,
    total(text, key) {
      const character = squadFor(scene, site().side).find((other) => other.key === key);
      return character && bestForm(scene, site(), character).remember(readTotal(text));
    },
  };
}

/** Prices a new plan, and lets the GM place it. */
export class Builder extends Panel {
  readonly #draft = new Draft({ blueprint: "trench" });
  readonly #opening = { name: "", side: "pc" as Side, hidden: false, finished: false };
  #direction = 0;
  #region = "";

  protected override readonly fields: Fields;

  constructor(readonly scene: Scene) {
    super({ ...LOOK, key: "builder", scene, local: true, selective: true });
    this.fields = {
      ...planFields(scene, this.#draft, () => ({ plan: this.#draft.plan, tools: true, side: this.#opening.side })),
      blueprint: (id) => (this.#draft.blueprint = id as BlueprintId),
      name: (text) => (this.#opening.name = words(text, LIMITS.name, false)),
      side: (side) => (this.#opening.side = side as Side),
      hidden: (text) => (this.#opening.hidden = !!text),
      finished: (text) => (this.#opening.finished = !!text),
      direction: (degrees) => (this.#direction = Number(degrees)),
      region: (id) => (this.#region = id),
    };
  }

  override get title(): string {
    return t("Tool.builder");
  }

  protected override readonly actions: Actions = {
    apply: () => {
      const regions = this.#freeRegions();
      const region = regions.find(({ id }) => id === this.#region) ?? regions[0] ?? refuse("no-region");
      return this.#open((opening) => order(this.scene, "applyWork", { ...opening, region: idOf(region) }));
    },
  };

  place(spot: Spot): Promise<void> {
    return this.#open((opening) => order(this.scene, "placeWork", { ...opening, spot, direction: this.#direction }));
  }

  async #open(send: (opening: Builder["opening"]) => Promise<unknown>): Promise<void> {
    const before = worksOf(this.scene).map(({ id }) => id);
    await send(this.opening);
    this.#opening.name = "";
    this.refresh();
    // Finished works have no card to lead the GM to what is left to set up.
    const work = worksOf(this.scene).find(({ id }) => !before.includes(id));
    if (work && SET_UP_ON_MAP.some((addon) => stands(work, addon)))
      withWindows(({ openWork }) => openWork(this.scene, work.id));
  }

  get opening(): { name: string; side: Side; hidden: boolean; finished: boolean; plan: Site["plan"] } {
    return { ...this.#opening, name: this.#opening.name || this.#freeName(), plan: this.#draft.plan };
  }

  #freeName(): string {
    const taken = new Set(worksOf(this.scene).map(({ name }) => name));
    const blueprint = t(`Blueprint.${this.#draft.blueprint}.name`);
    for (let number = 1; ; number++) {
      const name = t("Builder.numbered", { blueprint, number });
      if (!taken.has(name)) return name;
    }
  }

  #freeRegions(): RegionDocument[] {
    const used = new Set(worksOf(this.scene).flatMap(({ regions }) => regions));
    return this.scene.regions.filter((region) => !used.has(region) && isBuildable(region));
  }

  protected override view(): object {
    const { scene } = this;
    const { plan } = this.#draft;
    const { dos, capacity } = quote(plan);
    const directions = directionsOf(scene);
    return {
      ...this.#draft.view(null, ruleFigures()),
      ...figuresOf(plan),
      ownsBuilding: true,
      blueprints: BLUEPRINT_IDS.map((id) => ({
        id,
        name: t(`Blueprint.${id}.name`),
        price: t("Price.work", { dos: BLUEPRINTS[id].dos }),
        icon: iconOf({ blueprint: id }),
        chosen: id === plan.blueprint,
      })),
      forecast: forecastView(scene, { plan, tools: true }, dos, squadFor(scene, this.#opening.side)),
      placing: game.user.isGM && {
        ...this.#opening,
        freeName: this.#freeName(),
        chip: { kind: "work", image: iconOf(plan), label: t("Builder.drag") },
        sides: choices(SIDES, this.#opening.side, (side) => t(`Side.${side}`)),
        directions:
          plan.blueprint !== "house" &&
          capacity > 1 &&
          directions.map((degrees) => ({
            degrees,
            label: t("Builder.bearing", { degrees: (degrees + 90) % 360 }),
            chosen: degrees === (directions.includes(this.#direction) ? this.#direction : directions[0]),
          })),
        regions: this.#freeRegions().map((region) => ({
          value: region.id,
          label: region.name,
          chosen: region.id === this.#region,
        })),
      },
    };
  }
}

export const shownBuilder = (): Builder | undefined => openPanels().find((panel) => panel instanceof Builder);
