import { list, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { lacksScale } from "../../state/fighting/sumps.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { countUnplacedHazards, maySumpsMatter } from "../../state/seen/hazards.js";
import { myRequests } from "../../state/seen/requests.js";
import { knownWorks } from "../../state/seen/works.js";
import { stageOf } from "../../state/works/cover.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import { BlastWindow } from "../fighting/blast-window.js";
import { askScale } from "../fighting/grenade.js";
import type { BarView } from "../framework/bar.js";
import type { ChipView } from "../framework/chips.js";
import { type Actions, Panel } from "../framework/panel.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { makeSample } from "../sample/sample-scene.js";
import { clockActions, clockView, type ClockView } from "./building/clock.js";
import { occupantsView } from "./occupants-part.js";
import { Builder } from "./planning/builder.js";
import { iconOf } from "./planning/plan-text.js";
import { progressBar, statusOf, type StatusView, unplacedText } from "./work-text.js";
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
      ...clockActions(scene),
      open: (work) => new WorkWindow(scene, work).show(),
      builder: () => new Builder(scene).show(),
      rolls: () => new RollsWindow().show(),
      scale: () => askScale(scene),
      sample: makeSample,
      blast: () => new BlastWindow(scene).show(),
    };
  }

  override get title(): string {
    return t("Tool.works");
  }

  protected override view(): WorksView {
    const { scene } = this;
    const known = knownWorks(scene);
    const works = known.map((work) => {
      const job = openJob(work);
      const occupants = occupantsView(work);
      return {
        id: work.id,
        name: work.name,
        icon: iconOf(work.plan),
        ...statusOf(stageOf(work)),
        enemy: work.side === "npc",
        hidden: work.hidden,
        bar: job && progressBar(progressOf(job, counting())),
        unplaced: unplacedText(countUnplacedHazards(work)),
        count: occupants && occupants.count,
        names: occupants && list(occupants.rows.map(({ listed }) => listed)),
      };
    });

    return {
      works,
      clock: clockView(scene),
      rollsWanted: myRequests(scene).length > 0,
      board: game.user.isGM || !!preparationOn(scene),
      blast: game.user.isGM && known.some(({ built }) => built),
      needsScale: game.user.isGM && known.some(lacksScale),
      grenade: maySumpsMatter(scene) && { kind: "grenade", icon: "explosion", label: t("Grenade.chip") },
    };
  }
}
