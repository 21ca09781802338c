import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/fold.js";
import { counting } from "../../state/characters.js";
import { system } from "../../systems/system.js";
import { stands } from "../../state/works/house.js";
import { template } from "../../foundry/module.js";
import { metresPerSpace } from "../../state/scene-journal.js";
import { list, t } from "../../foundry/i18n.js";
import { knows, worksKnownTo, worksOf } from "../../state/works/works.js";
import { Panel, type Actions } from "../framework/panel.js";
import { iconOf } from "./planning/plan-text.js";
import { progressBar, statusOf, unplacedText } from "./work-text.js";
import { myRequests } from "../entry-points/prompts.js";
import { Builder } from "./planning/builder.js";
import { clockActions, clockView } from "./building/clock.js";
import { askScale } from "./fighting/grenade.js";
import { Rolls } from "../rolls/rolls-window.js";
import { makeSample } from "../sample/sample-scene.js";
import { occupantsView, WorkWindow } from "./work-window.js";

/** A scene's works, with their progress, occupants and condition. */
export class WorksList extends Panel {
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({
      key: "works",
      template: template("works"),
      icon: "shield-halved",
      position: { width: 380, top: 30, left: 110 },
      scene,
      local: true,
    });
    this.actions = {
      ...clockActions(scene),
      open: (work) => new WorkWindow(scene, work).show(),
      builder: () => new Builder(scene).show(),
      rolls: () => new Rolls().show(),
      scale: () => askScale(scene),
      sample: makeSample,
    };
  }

  override get title(): string {
    return t("Tool.works");
  }

  protected override view(): object {
    const { scene } = this;
    const known = worksKnownTo(game.user, scene);
    const works = known.map((work) => {
      const job = openJob(work);
      const occupants = occupantsView(work);
      return {
        id: work.id,
        name: work.name,
        icon: iconOf(work.plan),
        ...statusOf(work),
        enemy: work.side === "npc",
        hidden: work.hidden,
        bar: job && progressBar(progressOf(job, counting())),
        unplaced: unplacedText(work),
        count: occupants && occupants.count,
        names:
          occupants && list(occupants.rows.map(({ name, queued }) => (queued ? t("Works.queued", { name }) : name))),
      };
    });
    const needsScale =
      system.dice() !== "lancer" && known.some((work) => stands(work, "grenade-sumps")) && !metresPerSpace(scene);
    // A player may throw at any works in sight, and is not told which of the enemy's have sumps.
    const throwable = worksOf(scene).some((work) =>
      knows(game.user, work) ? stands(work, "grenade-sumps") : work.built && !work.hidden,
    );
    return {
      works,
      clock: clockView(scene),
      rollsWanted: myRequests(scene).length > 0,
      needsScale: game.user.isGM && needsScale,
      grenade: throwable && { kind: "grenade", icon: "explosion", label: t("Grenade.chip") },
    };
  }
}
