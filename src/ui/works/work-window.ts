import { refuse } from "../../commands/refusal.js";
import { list, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { centreOf, grownBy } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { isWall } from "../../rules/works/plan.js";
import { seenHazards } from "../../state/seen/hazards.js";
import { nameOfWho } from "../../state/seen/names.js";
import { me } from "../../state/seen/viewer.js";
import { canReopen, knownWork, knownWorks, lastHitVictim, seenOccupants } from "../../state/seen/works.js";
import { stageOf } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import { HAZARDS, type Switches } from "../../storage/works/entries.js";
import { ablativeText } from "../fighting/hit-text.js";
import { confirm } from "../framework/ask.js";
import { type Choice, choices } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { showOnMap } from "../framework/sight.js";
import { parseText } from "../framework/typed.js";
import { clockActions, clockView, type ClockView } from "./building/clock.js";
import { siteActions, siteFields, siteView, type SiteView } from "./building/site-part.js";
import { chosenStoreys, hazardsView, type HazardsView } from "./hazards-part.js";
import { houseFields, houseView, type HouseView } from "./house-part.js";
import { movingActions, movingView, type MovingView } from "./moving-part.js";
import { occupantsView, type OccupantsView } from "./occupants-part.js";
import { figuresOf, type FiguresView, iconOf, planText } from "./planning/plan-text.js";
import { isRepairable, statusOf, type StatusView } from "./work-text.js";

function conditionView(work: SeenWork): string[] {
  const worn = work.wear.flatMap((wear, slot) =>
    wear > 0 ? [t(isWall(work.plan) ? "Work.wornSpace" : "Work.wornSlot", { slot: slot + 1, wear })] : [],
  );
  return [worn.length > 0 && t("Work.wear", { slots: list(worn) }), ablativeText(work)].filter(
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
  reopenable: boolean;
  hazards: HazardsView | false;
  house: HouseView | false;
  moving: MovingView | false;
}

/** This window shows everything about one work. */
export class WorkWindow extends Panel<WorkView> {
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(
    readonly scene: Scene,
    readonly work: string,
  ) {
    super({
      key: `work-${work}`,
      template: template("work"),
      icon: "shield-halved",
      position: { width: 500, top: 30, left: 500 },
      scene,
      clearOf: () =>
        knownWorks(scene)
          .filter(({ id }) => id === work)
          .map(({ extent }) => grownBy(extent, scene.grid.size)),
      dependsOn: ["selection", "occupants", "sheets"],
    });
    const getWork = (): SeenWork => this.#findWork() ?? refuse("no-work");
    const editWork = (switches: Partial<Switches>): Promise<unknown> => order(scene, "editWork", { work, switches });
    this.fields = {
      ...siteFields(getWork),
      ...houseFields(scene, work, getWork),
      name: (text) => editWork({ name: parseText(text, LIMITS.name) }),
      side: (side) => editWork({ side: side as Side }),
      switch: (text, key) => editWork({ [key]: !!text }),
      hazardStorey: (storey) => chosenStoreys.set(work, storey),
    };
    this.actions = {
      ...siteActions(scene, work, getWork),
      ...clockActions(scene),
      ...movingActions(getWork),
      pan: () => showOnMap(scene, centreOf(getWork().bounds)),
      panHazard: (id) => {
        const placed = HAZARDS.flatMap((kind) => seenHazards(getWork(), kind));
        return showOnMap(scene, placed.find((hazard) => hazard.id === id) ?? refuse("no-hazard"));
      },
      lift: (hazard) => order(scene, "liftHazard", { work, hazard }),
      ladder: () => {
        const ownOccupant = seenOccupants(getWork()).find(({ token }) => me().owns(token));
        if (!ownOccupant && !game.user.isGM) refuse("no-place");
        return order(scene, "moveLadder", {
          work,
          up: !getWork().ladderUp,
          token: ownOccupant && idOf(ownOccupant.token),
        });
      },
      undoHit: () => order(scene, "undoHit", { work }),
      repair: () => order(scene, "repairWork", { work }),
      demolish: async () =>
        (await confirm(t("Work.demolish"), [t("Work.demolishHint", { name: getWork().name })])) &&
        order(scene, "demolishWork", { work }),
    };
  }

  #findWork(): SeenWork | undefined {
    return knownWork(this.scene, this.work);
  }

  override get title(): string {
    return this.#findWork()?.name ?? "";
  }

  protected override view(): WorkView | null {
    const work = this.#findWork();
    if (!work) return null;
    const { name } = work;
    // The main figures are those of the finished plan, if there is one. The upgrade's own part of the window shows what
    // an upgrade will make of them.
    const plan = work.built ?? work.plan;
    const victim = lastHitVictim(work);
    return {
      name,
      hidden: work.hidden,
      art: work.art,
      reopenable: canReopen(work),
      ...statusOf(stageOf(work)),
      ...figuresOf(plan),
      icon: iconOf(plan),
      plan: planText(plan),
      site: siteView(work),
      clock: clockView(this.scene),
      occupants: occupantsView(work),
      built: !!work.built,
      wear: conditionView(work),
      undoHit: !!victim && t("Work.undoHit", { name: nameOfWho(this.scene, victim) }),
      repairable: isRepairable(work),
      hazards: hazardsView(work),
      house: houseView(work),
      moving: movingView(work),
      sides: choices(SIDES, work.side, (side) => t(`Side.${side}`)),
    };
  }
}
