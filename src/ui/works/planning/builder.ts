import { refuse } from "../../../commands/refusal.js";
import { listGridDirections } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { buildNumberedName } from "../../../foundry/interface/numbering.js";
import { template } from "../../../foundry/module.js";
import { readSetting } from "../../../foundry/settings.js";
import { LIMITS } from "../../../rules/limits.js";
import { type Side, SIDES } from "../../../rules/sitrep/sides.js";
import { isDrawable } from "../../../rules/works/blueprint.js";
import { DEFAULT_BLUEPRINT } from "../../../rules/works/blueprints.js";
import { getBlueprint, type Plan, removeBudget } from "../../../rules/works/plan.js";
import { quotePlan } from "../../../rules/works/quote.js";
import { listBlueprints } from "../../../state/library/library.js";
import { listOpenProposals } from "../../../state/preparation/preparation.js";
import { buildBoard } from "../../../state/seen/board.js";
import { findKnownWork, listKnownWorks } from "../../../state/seen/works.js";
import { hasDirection, type Siting } from "../../../state/works/footprint.js";
import { hasBuilt } from "../../../state/works/work.js";
import { isBuildable } from "../../../state/works/works.js";
import type { SavedPlan } from "../../../storage/library/library.js";
import { mayRepeat } from "../../../storage/works/record.js";
import { listFeaturedBlueprints } from "../../../systems/built-in.js";
import { buildArrows, buildChoices } from "../../framework/choices.js";
import { Page } from "../../framework/main-window.js";
import { listOpenPanels } from "../../framework/panel-window.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { parseText } from "../../framework/parse-fields.js";
import { submitCommand } from "../../framework/submit-command.js";
import { isSceneDrawn } from "../../framework/viewport.js";
import { savePlanToLibrary } from "../../library/saving.js";
import { buildNextStepView } from "../../next-step/next-step.js";
import { describeStoreShortfall } from "../../preparation/preparation-text.js";
import { alignGateWithWall } from "../../siege/gate-siting.js";
import { WorkPage } from "../work-page.js";
import { type BlueprintChooser, getBlueprintByFieldId, toBlueprintFieldId } from "./blueprint-ids.js";
import type { BlueprintTile, BuilderView } from "./builder-view.js";
import { Draft } from "./draft.js";
import { DrawingPage } from "./drawing-page.js";
import { buildForecastView } from "./forecast.js";
import { buildLowChanceView, requireRemedy } from "./low-chance.js";
import { applyRemedyToDraft, buildPlanFields, findDraftSituation, listPlannedSquad } from "./plan-form.js";
import { buildFiguresView, getBlueprintName, getPlanIcon } from "./plan-text.js";
import type { Situation } from "./remedies.js";

/** These add-ons need further setting up on the map once they are built. */
const ADDONS_NEEDING_SETUP = ["wire", "grenade-traps", "firing-holes", "barricades", "stairs-removed"] as const;

function buildBlueprintTile(blueprint: Plan["blueprint"], chosen: Plan["blueprint"]): BlueprintTile {
  return {
    id: toBlueprintFieldId(blueprint),
    name: getBlueprintName({ blueprint }),
    price: t("Price.work", { dos: getBlueprint({ blueprint }).dos }),
    icon: getPlanIcon({ blueprint }),
    chosen: blueprint === chosen,
  };
}

/** The commands that create a work have these arguments in common. */
interface WorkArguments {
  name: string;
  side: Side;
  hidden: boolean;
  finished: boolean;
  repeats: boolean;
  plan: Plan;
}

/** This page prices a new plan. The GM can place the plan, and during a preparation a player can propose it. */
export class Builder extends Page<BuilderView> implements BlueprintChooser {
  #blueprint: string = DEFAULT_BLUEPRINT;
  readonly #draft = new Draft(() => ({ blueprint: getBlueprintByFieldId(this.#blueprint) }));
  readonly #options = { name: "", side: "pc" as Side, hidden: false, finished: false, repeats: false };
  #direction = 0;
  #region = "";
  /** This is the plan that was placed last. While the page shows a different plan, Place is the primary button. */
  #placedPlan: string | undefined;

  protected override readonly fields: Fields;

  constructor(readonly scene: Scene) {
    super({
      template: template("builder"),
      key: "builder",
      scene,
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "selection", "occupants", "sheets"],
    });
    this.fields = {
      ...buildPlanFields(scene, this.#draft, () => ({ plan: this.#draft.plan, tools: true, side: this.#options.side })),
      blueprint: (id) => (this.#blueprint = id),
      name: (text) => (this.#options.name = parseText(text, LIMITS.name, false)),
      side: (side) => (this.#options.side = side as Side),
      hidden: (text) => (this.#options.hidden = !!text),
      finished: (text) => (this.#options.finished = !!text),
      repeats: (text) => (this.#options.repeats = !!text),
      direction: (degrees) => (this.#direction = Number(degrees)),
      region: (id) => (this.#region = id),
    };
  }

  protected override readonly actions: Actions = {
    apply: () => {
      const regions = this.#listFreeRegions();
      const region = regions.find(({ id }) => id === this.#region) ?? regions[0] ?? refuse("no-region");
      return this.#createWork((args) => submitCommand(this.scene, "applyWork", { ...args, region: idOf(region) }));
    },
    draw: () => {
      const { addons, ...plan } = removeBudget(this.#draft.plan);
      // A drawn work takes its length from the line, so the extra capacity add-on does not apply.
      const drawnPlan = { ...plan, addons: { ...addons, "extra-capacity": false } };
      return new DrawingPage(this.scene, drawnPlan, (siting) => this.place(siting, drawnPlan)).show();
    },
    planAll: () => {
      this.#draft.planWholeWork();
    },
    remedy: (kind) => {
      const situation = this.#findSituation() ?? refuse("moved-on");
      const remedy = requireRemedy(situation, kind);
      if (remedy.allowsRepeats) this.#options.repeats = true;
      return applyRemedyToDraft(this.#draft, situation, remedy);
    },
    keep: () => savePlanToLibrary(this.scene, { ...this.design, name: this.#options.name }),
  };

  #findSituation(): Situation | undefined {
    const { side, finished } = this.#options;
    const { plan } = this.#draft;
    const repeats = this.#options.repeats || mayRepeat(getBlueprint(plan), readSetting("furtherShifts"));
    const job = { scene: this.scene, side, plan, tools: true, from: null, pool: 0, tested: false, repeats };
    return finished ? undefined : findDraftSituation(this.#draft, job);
  }

  followRenaming(from: string, to: string): void {
    this.#draft.followRenaming(from, to);
    if (this.#blueprint === toBlueprintFieldId({ name: from })) this.#blueprint = toBlueprintFieldId({ name: to });
    this.refresh();
  }

  /** Returns everything that is chosen on this page, in the form of a saved plan. */
  get design(): SavedPlan {
    const { name, side, hidden, finished, plan } = this.#workArguments;
    return { name, side, hidden, finished, plan, direction: this.#direction };
  }

  async place(where: Pick<Siting, "spot"> & Partial<Siting>, plan = this.#draft.plan): Promise<void> {
    const siting = alignGateWithWall(this.scene, plan, { direction: this.#direction, ...where });
    if (game.user.isGM)
      return this.#createWork((args) => submitCommand(this.scene, "placeWork", { ...args, plan, ...siting }));
    await submitCommand(this.scene, "proposeWork", { name: this.#workArguments.name, plan, ...siting });
    this.#onPlaced();
  }

  #onPlaced(): void {
    this.#options.name = "";
    this.#placedPlan = JSON.stringify(this.#draft.plan);
    this.refresh();
  }

  async #createWork(send: (args: WorkArguments) => Promise<string>): Promise<void> {
    const work = findKnownWork(this.scene, await send(this.#workArguments));
    this.#onPlaced();
    // A work that is placed finished has no card to lead the GM to what is left to set up, so its page opens.
    if (work && ADDONS_NEEDING_SETUP.some((addon) => hasBuilt(work, addon)))
      await new WorkPage(this.scene, work.id).show();
  }

  get #workArguments(): WorkArguments {
    return { ...this.#options, name: this.#options.name || this.#findUnusedName(), plan: this.#draft.plan };
  }

  #findUnusedName(): string {
    const taken = [...listKnownWorks(this.scene), ...listOpenProposals(this.scene)].map(({ name }) => name);
    return buildNumberedName(getBlueprintName(this.#draft), taken);
  }

  #listFreeRegions(): RegionDocument[] {
    const used = new Set(listKnownWorks(this.scene).flatMap(({ regions }) => regions));
    return this.scene.regions.filter((region) => !used.has(region) && isBuildable(region));
  }

  protected override view(): BuilderView {
    const { scene } = this;
    const { plan } = this.#draft;
    const { dos } = quotePlan(plan);
    const directions = listGridDirections(scene);
    const { isGM } = game.user;
    const board = buildBoard(scene);
    const situation = this.#findSituation();
    const featured = listFeaturedBlueprints().map(getBlueprintByFieldId);
    const next = buildNextStepView(scene, "builder");
    const isPlacingNext = !next || !next.button || this.#placedPlan !== JSON.stringify(plan);
    const chipLabel = t(isGM ? "Builder.drag" : "Builder.propose", { name: getBlueprintName(plan), dos });
    return {
      ...this.#draft.view(null),
      ...buildFiguresView(plan),
      next: next && { ...next, isSecondary: isPlacingNext },
      ownsBuilding: true,
      blueprints: featured.map((blueprint) => buildBlueprintTile(blueprint, plan.blueprint)),
      more: listBlueprints()
        .filter((blueprint) => !featured.includes(blueprint))
        .map((blueprint) => buildBlueprintTile(blueprint, plan.blueprint)),
      forecast: buildForecastView(
        scene,
        { plan, tools: true },
        dos,
        listPlannedSquad(scene, this.#options.side),
        this.#draft.edges,
      ),
      lowChance: !!situation && buildLowChanceView(situation),
      stores:
        !!board &&
        !this.#options.finished &&
        this.#options.side === "pc" &&
        describeStoreShortfall(board, quotePlan(plan).materials),
      placing: (isGM || board?.preparation.attacked === false) && {
        ...this.#options,
        freeName: this.#findUnusedName(),
        drawable: isDrawable(getBlueprint(plan)) && isSceneDrawn(scene),
        chip: { kind: "work", image: getPlanIcon(plan), label: chipLabel, isPrimary: isPlacingNext },
        sides: buildChoices(SIDES, this.#options.side, (side) => t(`Side.${side}`)),
        directions:
          hasDirection(plan) &&
          buildArrows(directions, "Builder.bearing").map((arrow) => ({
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

export const findOpenBuilder = (): Builder | undefined => listOpenPanels().find((panel) => panel instanceof Builder);
