import { formatList, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { lacksScale } from "../../state/fighting/sumps.js";
import { maySumpsMatter } from "../../state/seen/grenades.js";
import { countUnplacedHazards } from "../../state/seen/hazards.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { getWorkStage } from "../../state/works/cover.js";
import { findCompletingPlan } from "../../storage/works/record.js";
import { askForScale } from "../fighting/grenade.js";
import type { BarView } from "../framework/bar.js";
import type { ChipView } from "../framework/chips.js";
import { Page } from "../framework/main-window.js";
import type { Actions } from "../framework/panel.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { buildClockActions, buildClockView, type ClockView } from "./building/clock.js";
import { buildOccupantsView } from "./occupants-part.js";
import { findOpenProgress } from "./open-progress.js";
import { getPlanIcon } from "./planning/plan-text.js";
import { buildProgressBar, buildWorkStatusView, describeUnplacedHazards, type StatusView } from "./work-text.js";

interface WorkRow extends StatusView {
  id: string;
  name: string;
  icon: string;
  enemy: boolean;
  hidden: boolean;
  bar: BarView | undefined;
  unplaced: string | false;
  count: string | false;
  names: string | false;
}

interface WorksView {
  works: WorkRow[];
  clock: ClockView | false;
  next: NextStepView | false;
  needsScale: boolean;
  grenade: ChipView | false;
}

/** This page lists a scene's works, with their progress, occupants and condition. */
export class WorksList extends Page<WorksView> {
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({
      key: "works",
      template: template("works"),
      scene,
      isTabPage: true,
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
    this.actions = {
      ...buildClockActions(scene),
      scale: () => askForScale(scene),
    };
  }

  protected override view(): WorksView {
    const { scene } = this;
    const known = listKnownWorks(scene);
    const works = known.map((work) => {
      const progress = findOpenProgress(work);
      const occupants = buildOccupantsView(work);
      return {
        id: work.id,
        name: work.name,
        icon: getPlanIcon(work.plan),
        ...buildWorkStatusView(getWorkStage(work), !!findCompletingPlan(work)),
        enemy: work.side === "npc",
        hidden: work.hidden,
        bar: progress && buildProgressBar(progress),
        unplaced: describeUnplacedHazards(countUnplacedHazards(work)),
        count: occupants && occupants.count,
        names: occupants && formatList(occupants.rows.map(({ listed }) => listed)),
      };
    });

    return {
      works,
      clock: buildClockView(scene),
      next: buildNextStepView(scene, "works"),
      needsScale: game.user.isGM && known.some(lacksScale),
      grenade: maySumpsMatter(scene) && { kind: "grenade", icon: "explosion", label: t("Grenade.chip") },
    };
  }
}
