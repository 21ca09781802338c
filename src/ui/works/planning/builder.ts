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

/** These add-ons need further setting up on the map once they are built. */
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

/** This window prices a new plan. The GM can place the plan, and during a preparation a player can propose it. */
export class Builder extends Panel<BuilderView> implements ChoosesBlueprint {
  #blueprint: string = FIRST_BLUEPRINT;
  readonly #draft = new Draft(() => ({ blueprint: blueprintWith(this.#blueprint) }));
  readonly #options = { name: "", side: "pc" as Side, hidden: false, finished: false };
  #direction = 0;
  #region = "";

  protected override readonly fields: Fields;

  constructor(readonly scene: Scene) {
    super({ ...PLAN_LAYOUT, key: "builder", scene, dependsOn: ["viewedScene", "selection", "occupants", "sheets"] });
    this.fields = {
      ...planFields(scene, this.#draft, () => ({ plan: this.#draft.plan, tools: true, side: this.#options.side })),
      blueprint: (id) => (this.#blueprint = id),
      name: (text) => (this.#options.name = parseText(text, LIMITS.name, false)),
      side: (side) => (this.#options.side = side as Side),
      hidden: (text) => (this.#options.hidden = !!text),
      finished: (text) => (this.#options.finished = !!text),
      direction: (degrees) => (this.#direction = Number(degrees)),
      region: (id) => (this.#region = id),
    };
  }

  override get title(): string {
    return t("Tool.builder");
  }

  protected override readonly actions: Actions = {
    apply: () => {
      const regions = this.#listFreeRegions();
      const region = regions.find(({ id }) => id === this.#region) ?? regions[0] ?? refuse("no-region");
      return this.#createWork((opening) => order(this.scene, "applyWork", { ...opening, region: idOf(region) }));
    },
    draw: () => {
      const { addons, ...plan } = this.#draft.plan;
      // A drawn work takes its length from the line, so the extra capacity add-on does not apply.
      const drawnPlan = { ...plan, addons: { ...addons, "extra-capacity": false } };
      return new DrawingWindow(this.scene, drawnPlan, (siting) => this.place(siting, drawnPlan)).show();
    },
    keep: () => keepPlan(this.scene, { ...this.design, name: this.#options.name }),
    library: () => new LibraryWindow(this.scene).show(),
  };

  followRenaming(from: string, to: string): void {
    if (this.#blueprint === idOfBlueprint({ name: from })) this.#blueprint = idOfBlueprint({ name: to });
    this.refresh();
  }

  /** Returns everything that is chosen in this window, in the form of a saved plan. */
  get design(): SavedPlan {
    return { ...this.opening, direction: this.#direction };
  }

  async place(where: Pick<Siting, "spot"> & Partial<Siting>, plan = this.#draft.plan): Promise<void> {
    const siting = { direction: this.#direction, ...where };
    if (game.user.isGM)
      return this.#createWork((opening) => order(this.scene, "placeWork", { ...opening, plan, ...siting }));
    await order(this.scene, "proposeWork", { name: this.opening.name, plan, ...siting });
    this.#options.name = "";
    this.refresh();
  }

  async #createWork(send: (opening: Builder["opening"]) => Promise<string>): Promise<void> {
    const work = knownWork(this.scene, await send(this.opening));
    this.#options.name = "";
    this.refresh();
    // A work that is placed finished has no card to lead the GM to what is left to set up, so its window opens.
    if (work && SET_UP_ON_MAP.some((addon) => hasBuilt(work, addon))) await new WorkWindow(this.scene, work.id).show();
  }

  /** Returns the arguments that the commands for creating a work have in common. */
  get opening(): { name: string; side: Side; hidden: boolean; finished: boolean; plan: Site["plan"] } {
    return { ...this.#options, name: this.#options.name || this.#findUnusedName(), plan: this.#draft.plan };
  }

  #findUnusedName(): string {
    const taken = [...knownWorks(this.scene), ...proposalsOn(this.scene)].map(({ name }) => name);
    return numberedName(blueprintName(this.#draft), taken);
  }

  #listFreeRegions(): RegionDocument[] {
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
      forecast: forecastView(scene, { plan, tools: true }, dos, squadFor(scene, this.#options.side), this.#draft.edges),
      stores:
        !!board &&
        !this.#options.finished &&
        this.#options.side === "pc" &&
        overclaimText(board, quote(plan).materials),
      placing: (isGM || board?.preparation.attacked === false) && {
        ...this.#options,
        freeName: this.#findUnusedName(),
        drawable: isDrawable(blueprintOf(plan)) && isDrawn(scene),
        chip: { kind: "work", image: iconOf(plan), label: t(isGM ? "Builder.drag" : "Builder.propose") },
        sides: choices(SIDES, this.#options.side, (side) => t(`Side.${side}`)),
        directions:
          hasDirection(plan) &&
          arrowsFor(directions, "Builder.bearing").map((arrow) => ({
            ...arrow,
            chosen: arrow.degrees === (directions.includes(this.#direction) ? this.#direction : directions[0]),
          })),
        regions: (isGM ? this.#listFreeRegions() : []).map((region) => ({
          value: idOf(region),
          label: region.name,
          chosen: region.id === this.#region,
        })),
      },
    };
  }
}

export const shownBuilder = (): Builder | undefined => openPanels().find((panel) => panel instanceof Builder);
