import { refuse } from "../../../commands/refusal.js";
import { directionsOf } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { numberedName } from "../../../foundry/interface/numbering.js";
import { LIMITS } from "../../../rules/limits.js";
import { type Side, SIDES } from "../../../rules/sitrep/sides.js";
import { isDrawable } from "../../../rules/works/blueprint.js";
import { FIRST_BLUEPRINT, GREENDOORS_IDS, OUR_IDS } from "../../../rules/works/blueprints.js";
import { blueprintOf, type Plan } from "../../../rules/works/plan.js";
import { quote } from "../../../rules/works/quote.js";
import { library } from "../../../state/library/library.js";
import { proposalsOn } from "../../../state/preparation/preparation.js";
import { boardOf } from "../../../state/seen/board.js";
import { knownWork, knownWorks } from "../../../state/seen/works.js";
import { hasDirection, type Siting } from "../../../state/works/footprint.js";
import { hasBuilt } from "../../../state/works/work.js";
import { isBuildable } from "../../../state/works/works.js";
import type { SavedPlan } from "../../../storage/library/library.js";
import { arrowsFor, choices } from "../../framework/choices.js";
import { order } from "../../framework/order.js";
import { type Actions, type Fields, openPanels, Panel } from "../../framework/panel.js";
import { parseText } from "../../framework/typed.js";
import { isDrawn } from "../../framework/viewport.js";
import { LibraryWindow } from "../../library/library-window.js";
import { keepPlan } from "../../library/saving.js";
import { overclaimText } from "../../preparation/preparation-text.js";
import type { Site } from "../building/digging.js";
import { squadFor } from "../building/squad.js";
import { WorkWindow } from "../work-window.js";
import { blueprintWith, type ChoosesBlueprint, idOfBlueprint } from "./blueprint-ids.js";
import { Draft } from "./draft.js";
import { DrawingWindow } from "./drawing-window.js";
import { forecastView } from "./forecast.js";
import { blueprintName, figuresOf, iconOf } from "./plan-text.js";
import { type BlueprintTile, type BuilderView, PLAN_LAYOUT, planFields } from "./plan-window.js";

const SET_UP_ON_MAP = ["wire", "grenade-traps", "firing-holes", "barricades", "stairs-removed"] as const;

function tileOf(blueprint: Plan["blueprint"], chosen: Plan["blueprint"]): BlueprintTile {
  return {
    id: idOfBlueprint(blueprint),
    name: blueprintName({ blueprint }),
    price: t("Price.work", { dos: blueprintOf({ blueprint }).dos }),
    icon: iconOf({ blueprint }),
    chosen: blueprint === chosen,
  };
}

/** Prices a new plan. The GM places it, and during a preparation a player proposes it. */
export class Builder extends Panel<BuilderView> implements ChoosesBlueprint {
  #blueprint: string = FIRST_BLUEPRINT;
  readonly #draft = new Draft(() => ({ blueprint: blueprintWith(this.#blueprint) }));
  readonly #opening = { name: "", side: "pc" as Side, hidden: false, finished: false };
  #direction = 0;
  #region = "";

  protected override readonly fields: Fields;

  constructor(readonly scene: Scene) {
    super({ ...PLAN_LAYOUT, key: "builder", scene, dependsOn: ["viewedScene", "selection", "occupants", "sheets"] });
    this.fields = {
      ...planFields(scene, this.#draft, () => ({ plan: this.#draft.plan, tools: true, side: this.#opening.side })),
      blueprint: (id) => (this.#blueprint = id),
      name: (text) => (this.#opening.name = parseText(text, LIMITS.name, false)),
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
    draw: () => {
      const { addons, ...plan } = this.#draft.plan;
      // It will be as long as it is drawn.
      const drawn = { ...plan, addons: { ...addons, "extra-capacity": false } };
      return new DrawingWindow(this.scene, drawn, (siting) => this.place(siting, drawn)).show();
    },
    keep: () => keepPlan(this.scene, { ...this.design, name: this.#opening.name }),
    library: () => new LibraryWindow(this.scene).show(),
  };

  followRenaming(from: string, to: string): void {
    if (this.#blueprint === idOfBlueprint({ name: from })) this.#blueprint = idOfBlueprint({ name: to });
    this.refresh();
  }

  /** All that is chosen here. */
  get design(): SavedPlan {
    return { ...this.opening, direction: this.#direction };
  }

  async place(where: Pick<Siting, "spot"> & Partial<Siting>, plan = this.#draft.plan): Promise<void> {
    const siting = { direction: this.#direction, ...where };
    if (game.user.isGM) return this.#open((opening) => order(this.scene, "placeWork", { ...opening, plan, ...siting }));
    await order(this.scene, "proposeWork", { name: this.opening.name, plan, ...siting });
    this.#opening.name = "";
    this.refresh();
  }

  async #open(send: (opening: Builder["opening"]) => Promise<string>): Promise<void> {
    const work = knownWork(this.scene, await send(this.opening));
    this.#opening.name = "";
    this.refresh();
    // Finished works have no card to lead the GM to what is left to set up.
    if (work && SET_UP_ON_MAP.some((addon) => hasBuilt(work, addon))) await new WorkWindow(this.scene, work.id).show();
  }

  get opening(): { name: string; side: Side; hidden: boolean; finished: boolean; plan: Site["plan"] } {
    return { ...this.#opening, name: this.#opening.name || this.#freeName(), plan: this.#draft.plan };
  }

  #freeName(): string {
    const taken = [...knownWorks(this.scene), ...proposalsOn(this.scene)].map(({ name }) => name);
    return numberedName(blueprintName(this.#draft), taken);
  }

  #freeRegions(): RegionDocument[] {
    const used = new Set(knownWorks(this.scene).flatMap(({ regions }) => regions));
    return this.scene.regions.filter((region) => !used.has(region) && isBuildable(region));
  }

  protected override view(): BuilderView {
    const { scene } = this;
    const { plan } = this.#draft;
    const { dos } = quote(plan);
    const directions = directionsOf(scene);
    const { isGM } = game.user;
    const board = boardOf(scene);
    return {
      ...this.#draft.view(null),
      ...figuresOf(plan),
      ownsBuilding: true,
      blueprints: GREENDOORS_IDS.map((id) => tileOf(id, plan.blueprint)),
      more: [...OUR_IDS, ...library().blueprints].map((blueprint) => tileOf(blueprint, plan.blueprint)),
      forecast: forecastView(scene, { plan, tools: true }, dos, squadFor(scene, this.#opening.side), this.#draft.edges),
      stores:
        !!board &&
        !this.#opening.finished &&
        this.#opening.side === "pc" &&
        overclaimText(board, quote(plan).materials),
      placing: (isGM || board?.preparation.attacked === false) && {
        ...this.#opening,
        freeName: this.#freeName(),
        drawable: isDrawable(blueprintOf(plan)) && isDrawn(scene),
        chip: { kind: "work", image: iconOf(plan), label: t(isGM ? "Builder.drag" : "Builder.propose") },
        sides: choices(SIDES, this.#opening.side, (side) => t(`Side.${side}`)),
        directions:
          hasDirection(plan) &&
          arrowsFor(directions, "Builder.bearing").map((arrow) => ({
            ...arrow,
            chosen: arrow.degrees === (directions.includes(this.#direction) ? this.#direction : directions[0]),
          })),
        regions: (isGM ? this.#freeRegions() : []).map((region) => ({
          value: idOf(region),
          label: region.name,
          chosen: region.id === this.#region,
        })),
      },
    };
  }
}

export const shownBuilder = (): Builder | undefined => openPanels().find((panel) => panel instanceof Builder);
