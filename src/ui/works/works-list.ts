import { formatList, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { lacksScale } from "../../state/fighting/sumps.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { countUnplacedHazards, maySumpsMatter } from "../../state/seen/hazards.js";
import { listOwnRequests } from "../../state/seen/requests.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { getWorkStage } from "../../state/works/cover.js";
import { getJobProgress } from "../../storage/works/progress.js";
import { findOpenJob } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";
import { BlastWindow } from "../fighting/blast-window.js";
import { askForScale } from "../fighting/grenade.js";
import type { BarView } from "../framework/bar.js";
import type { ChipView } from "../framework/chips.js";
import { type Actions, Panel } from "../framework/panel.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { createSampleScene } from "../sample/sample-scene.js";
import { buildClockActions, buildClockView, type ClockView } from "./building/clock.js";
import { buildOccupantsView } from "./occupants-part.js";
import { Builder } from "./planning/builder.js";
import { getPlanIcon } from "./planning/plan-text.js";
import { buildProgressBar, buildWorkStatusView, describeUnplacedHazards, type StatusView } from "./work-text.js";
import { WorkWindow } from "./work-window.js";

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
  rollsWanted: boolean;
  board: boolean;
  needsScale: boolean;
  blast: boolean;
  grenade: ChipView | false;
}

/** This window lists a scene's works, with their progress, occupants and condition. */
export class WorksList extends Panel<WorksView> {
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({
      key: "works",
      template: template("works"),
      icon: "shield-halved",
      position: { width: 420, top: 30, left: 110 },
      scene,
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
    this.actions = {
      ...buildClockActions(scene),
      open: (work) => new WorkWindow(scene, work).show(),
      builder: () => new Builder(scene).show(),
      rolls: () => new RollsWindow().show(),
      scale: () => askForScale(scene),
      sample: createSampleScene,
      blast: () => new BlastWindow(scene).show(),
    };
  }

  override get title(): string {
    return t("Tool.works");
  }

  protected override view(): WorksView {
    const { scene } = this;
    const known = listKnownWorks(scene);
    const works = known.map((work) => {
      const job = findOpenJob(work);
      const occupants = buildOccupantsView(work);
      return {
        id: work.id,
        name: work.name,
        icon: getPlanIcon(work.plan),
        ...buildWorkStatusView(getWorkStage(work)),
        enemy: work.side === "npc",
        hidden: work.hidden,
        bar: job && buildProgressBar(getJobProgress(job, getWorldCounting())),
        unplaced: describeUnplacedHazards(countUnplacedHazards(work)),
        count: occupants && occupants.count,
        names: occupants && formatList(occupants.rows.map(({ listed }) => listed)),
      };
    });

    return {
      works,
      clock: buildClockView(scene),
      rollsWanted: listOwnRequests(scene).length > 0,
      board: game.user.isGM || !!findPreparation(scene),
      blast: game.user.isGM && known.some(({ built }) => built),
      needsScale: game.user.isGM && known.some(lacksScale),
      grenade: maySumpsMatter(scene) && { kind: "grenade", icon: "explosion", label: t("Grenade.chip") },
    };
  }
}
