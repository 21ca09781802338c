import { refuse } from "../../../commands/refusal.js";
import { directionsOf } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import type { Spot } from "../../../foundry/versions.js";
import { boundsOf, type Box } from "../../../geometry/plane.js";
import { LIMITS } from "../../../rules/limits.js";
import { SIDES, type Side } from "../../../rules/sitrep/events.js";
import { BLUEPRINT_IDS, BLUEPRINTS, FIRST_BLUEPRINT, type BlueprintId } from "../../../rules/works/blueprints.js";
import { quote } from "../../../rules/works/quote.js";
import { proposalsOn } from "../../../state/preparation/preparation.js";
import { boardOf } from "../../../state/seen/board.js";
import { knownWork, knownWorks } from "../../../state/seen/works.js";
import { hasDirection, layOut } from "../../../state/works/footprint.js";
import { hasBuilt } from "../../../state/works/work.js";
import { isBuildable } from "../../../state/works/works.js";
import { choices } from "../../framework/choices.js";
import { order } from "../../framework/order.js";
import { openPanels, Panel, type Actions, type Fields } from "../../framework/panel.js";
import { parseText } from "../../framework/typed.js";
import { overclaimText } from "../../preparation/preparation-text.js";
import type { Site } from "../building/digging.js";
import { squadFor } from "../building/squad.js";
import { WorkWindow } from "../work-window.js";
import { Draft } from "./draft.js";
import { forecastView } from "./forecast.js";
import { blueprintName, figuresOf, iconOf } from "./plan-text.js";
import { PLAN_LAYOUT, planFields, type BuilderView } from "./plan-window.js";

const SET_UP_ON_MAP = ["wire", "grenade-traps", "firing-holes", "barricades", "stairs-removed"] as const;

/** Prices a new plan. The GM places it, and during a preparation a player proposes it. */
export class Builder extends Panel<BuilderView> {
  readonly #draft = new Draft(() => ({ blueprint: FIRST_BLUEPRINT }));
  readonly #opening = { name: "", side: "pc" as Side, hidden: false, finished: false };
  #direction = 0;
  #region = "";

  protected override readonly fields: Fields;

  constructor(readonly scene: Scene) {
    super({ ...PLAN_LAYOUT, key: "builder", scene, local: true, selective: true });
    this.fields = {
      ...planFields(scene, this.#draft, () => ({ plan: this.#draft.plan, tools: true, side: this.#opening.side })),
      blueprint: (id) => (this.#draft.blueprint = id as BlueprintId),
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
  };

  boundsAt(spot: Spot): Box {
    return boundsOf(layOut(this.scene, this.#draft.plan, spot, this.#direction).ring);
  }

  async place(spot: Spot): Promise<void> {
    if (!game.user.isGM) {
      const { name, plan } = this.opening;
      await order(this.scene, "proposeWork", { name, plan, spot, direction: this.#direction });
      this.#opening.name = "";
      this.refresh();
      return;
    }
    return this.#open((opening) => order(this.scene, "placeWork", { ...opening, spot, direction: this.#direction }));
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
    const taken = new Set([...knownWorks(this.scene), ...proposalsOn(this.scene)].map(({ name }) => name));
    const blueprint = blueprintName(this.#draft);
    for (let number = 1; ; number++) {
      const name = t("Builder.numbered", { blueprint, number });
      if (!taken.has(name)) return name;
    }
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
      blueprints: BLUEPRINT_IDS.map((id) => ({
        id,
        name: blueprintName({ blueprint: id }),
        price: t("Price.work", { dos: BLUEPRINTS[id].dos }),
        icon: iconOf({ blueprint: id }),
        chosen: id === plan.blueprint,
      })),
      forecast: forecastView(scene, { plan, tools: true }, dos, squadFor(scene, this.#opening.side)),
      stores:
        !!board &&
        !this.#opening.finished &&
        this.#opening.side === "pc" &&
        overclaimText(board, quote(plan).materials),
      placing: (isGM || board?.preparation.attacked === false) && {
        ...this.#opening,
        freeName: this.#freeName(),
        chip: { kind: "work", image: iconOf(plan), label: t(isGM ? "Builder.drag" : "Builder.propose") },
        sides: choices(SIDES, this.#opening.side, (side) => t(`Side.${side}`)),
        directions:
          hasDirection(plan) &&
          directions.map((degrees) => ({
            degrees,
            label: t("Builder.bearing", { degrees: (degrees + 90) % 360 }),
            chosen: degrees === (directions.includes(this.#direction) ? this.#direction : directions[0]),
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
