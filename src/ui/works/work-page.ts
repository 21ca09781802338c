import { refuse } from "../../commands/refusal.js";
import { formatList, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { getBoxCentre, growBox } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { isWall } from "../../rules/works/plan.js";
import { listSeenHazards } from "../../state/seen/hazards.js";
import { formatWhoName } from "../../state/seen/names.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import {
  canReopenWork,
  findKnownWork,
  findLastHitVictim,
  getSeenDamage,
  listKnownWorks,
  listSeenOccupants,
} from "../../state/seen/works.js";
import { getWorkStage } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import { HAZARDS, type WorkSwitches } from "../../storage/works/entries.js";
import { findCompletingPlan } from "../../storage/works/record.js";
import { describeAblativeLayer } from "../fighting/hit-text.js";
import { askToConfirm } from "../framework/ask.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { showOnMap } from "../framework/panning.js";
import { parseText } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import {
  buildSectionsActions,
  buildSectionsView,
  buildWallsView,
  type SectionsView,
  type WallsView,
} from "../siege/sections-part.js";
import { buildClockActions, buildClockView, type ClockView } from "./building/clock.js";
import { pressRollButton } from "./building/page-roll-button.js";
import { canUndoSettlement, describeCompletion } from "./building/settling.js";
import { buildSiteActions, buildSiteFields, buildSiteView, type SiteView } from "./building/site-part.js";
import { buildHazardsView, chosenStoreys, type HazardsView } from "./hazards-part.js";
import { buildHouseFields, buildHouseView, type HouseView } from "./house-part.js";
import { buildMovingActions, buildMovingView, type MovingView } from "./moving-part.js";
import { buildOccupantsView, type OccupantsView } from "./occupants-part.js";
import {
  buildFiguresView,
  describePlan,
  type FiguresView,
  getPlanIcon,
  listPlanEffects,
} from "./planning/plan-text.js";
import { buildWorkStatusView, isRepairable, type StatusView } from "./work-text.js";

function listWearLines(work: SeenWork): string[] {
  const worn = getSeenDamage(work).wear.flatMap((wear, slot) =>
    wear > 0 ? [t(isWall(work.plan) ? "Work.wornSpace" : "Work.wornSlot", { slot: slot + 1, wear })] : [],
  );
  return [worn.length > 0 && t("Work.wear", { slots: formatList(worn) }), describeAblativeLayer(work)].filter(
    (line) => line !== false,
  );
}

interface WorkView extends StatusView, FiguresView {
  name: string;
  icon: string;
  plan: string;
  hidden: boolean;
  art: boolean;
  sides: Choice[];
  site: SiteView | false;
  clock: ClockView | false;
  occupants: OccupantsView | false;
  built: boolean;
  wear: string[];
  undoHit: string | false;
  repairable: boolean;
  reopen: string | false;
  complete: string | false;
  sections: SectionsView | false;
  walls: WallsView | false;
  hazards: HazardsView | false;
  house: HouseView | false;
  moving: MovingView | false;
}

/** This page shows everything about one work. */
export class WorkPage extends Page<WorkView> {
  #rollsUntilPaid = false;
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(
    readonly scene: Scene,
    readonly work: string,
  ) {
    super({
      key: "work",
      subject: work,
      template: template("work"),
      scene,
      listAreasToAvoid: () =>
        listKnownWorks(scene)
          .filter(({ id }) => id === work)
          .map(({ extent }) => growBox(extent, scene.grid.size)),
      dependsOn: ["selection", "occupants", "sheets"],
    });
    const getWork = (): SeenWork => this.#findWork() ?? refuse("no-work");
    const editWork = (switches: Partial<WorkSwitches>): Promise<unknown> =>
      submitCommand(scene, "editWork", { work, switches });
    this.fields = {
      ...buildSiteFields(getWork),
      ...buildHouseFields(scene, work, getWork),
      name: (text) => editWork({ name: parseText(text, LIMITS.name) }),
      side: (side) => editWork({ side: side as Side }),
      switch: (text, key) => editWork({ [key]: !!text }),
      entrance: (degrees) => editWork({ entrance: Number(degrees) }),
      untilPaid: (text) => (this.#rollsUntilPaid = !!text),
      trapWeapon: (weapon) => weapon && submitCommand(scene, "setTrapWeapon", { work, weapon }),
      hazardStorey: (storey) => chosenStoreys.set(work, storey),
    };
    this.actions = {
      ...buildSiteActions(scene, work, getWork),
      ...buildClockActions(scene),
      ...buildMovingActions(getWork),
      ...buildSectionsActions(scene, getWork),
      roll: () => pressRollButton(getWork(), this.#rollsUntilPaid),
      pan: () => showOnMap(scene, getBoxCentre(getWork().bounds)),
      panHazard: (id) => {
        const placed = HAZARDS.flatMap((kind) => listSeenHazards(getWork(), kind));
        return showOnMap(scene, placed.find((hazard) => hazard.id === id) ?? refuse("no-hazard"));
      },
      lift: (hazard) => submitCommand(scene, "liftHazard", { work, hazard }),
      ladder: () => {
        const ownOccupant = listSeenOccupants(getWork()).find(({ token }) => getCurrentViewer().owns(token));
        if (!ownOccupant && !game.user.isGM) refuse("no-place");
        return submitCommand(scene, "moveLadder", {
          work,
          up: !getWork().ladderUp,
          token: ownOccupant && idOf(ownOccupant.token),
        });
      },
      undoHit: () => submitCommand(scene, "undoHit", { work }),
      repair: () => submitCommand(scene, "repairWork", { work }),
      demolish: async () =>
        (await askToConfirm(t("Work.demolish"), () =>
          this.#findWork() ? [t("Work.demolishHint", { name: getWork().name })] : null,
        )) && submitCommand(scene, "demolishWork", { work }),
    };
  }

  #findWork(): SeenWork | undefined {
    return findKnownWork(this.scene, this.work);
  }

  override get title(): string {
    return this.#findWork()?.name ?? "";
  }

  protected override view(): WorkView | null {
    const work = this.#findWork();
    if (!work) return null;
    const { name } = work;
    // The main figures are those of the finished plan, if there is one. The upgrade's own part of the page shows what
    // an upgrade will make of them.
    const plan = work.built ?? work.plan;
    const victim = findLastHitVictim(work);
    return {
      name,
      hidden: work.hidden,
      art: work.art,
      reopen: canReopenWork(work) && t(canUndoSettlement(work) ? "Settle.undo" : "Work.reopen"),
      complete: describeCompletion(work),
      ...buildWorkStatusView(getWorkStage(work), !!findCompletingPlan(work)),
      ...buildFiguresView(plan),
      icon: getPlanIcon(plan),
      plan: describePlan(plan),
      site: buildSiteView(work, this.#rollsUntilPaid),
      clock: buildClockView(this.scene),
      occupants: buildOccupantsView(work),
      built: !!work.built,
      wear: listWearLines(work),
      undoHit: !!victim && t("Work.undoHit", { name: formatWhoName(this.scene, victim) }),
      repairable: isRepairable(work),
      effects: listPlanEffects(plan, work.walls),
      sections: buildSectionsView(work),
      walls: buildWallsView(work),
      hazards: buildHazardsView(work),
      house: buildHouseView(work),
      moving: buildMovingView(work),
      sides: buildChoices(SIDES, work.side, (side) => t(`Side.${side}`)),
    };
  }
}
