import { refuse } from "../../commands/refusal.js";
import { list, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { owns } from "../../foundry/tokens.js";
import { centreOf } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { SIDES, type Side } from "../../rules/sitrep/events.js";
import { knows } from "../../state/visibility.js";
import { conditionOf } from "../../state/works/cover.js";
import { hazardsOf } from "../../state/works/hazards.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import type { Work } from "../../state/works/work.js";
import { workById } from "../../state/works/works.js";
import { HAZARDS, type Switches } from "../../storage/works/entries.js";
import { costOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { confirm } from "../framework/ask.js";
import { choices, type Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { Panel, type Actions, type Fields } from "../framework/panel.js";
import { parseText } from "../framework/typed.js";
import { panTo } from "../framework/viewport.js";
import { clockActions, clockView, type ClockView } from "./building/clock.js";
import { siteActions, siteFields, siteView, type SiteView } from "./building/site-part.js";
import { ablativeText } from "./fighting/hit-text.js";
import { chosenStoreys, hazardsView, type HazardsView } from "./hazards-part.js";
import { houseFields, houseView, type HouseView } from "./house-part.js";
import { occupantsView, type OccupantsView } from "./occupants-part.js";
import { figuresOf, iconOf, planText, type FiguresView } from "./planning/plan-text.js";
import { statusOf, type StatusView } from "./work-text.js";

function conditionView(work: Work): string[] {
  const worn = work.wear.flatMap((wear, slot) => (wear > 0 ? [t("Work.wornPlace", { place: slot + 1, wear })] : []));
  return [worn.length > 0 && t("Work.wear", { places: list(worn) }), ablativeText(work)].filter(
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
  wear: string[];
  undoHit: string | false;
  repairable: boolean;
  hazards: HazardsView | false;
  house: HouseView | false;
}

/** Everything about one work. */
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
      selective: true,
    });
    const now = (): Work => this.#known() ?? refuse("no-work");
    const edit = (switches: Partial<Switches>): Promise<unknown> => order(scene, "editWork", { work, switches });
    this.fields = {
      ...siteFields(now),
      ...houseFields(scene, work, now),
      name: (text) => edit({ name: parseText(text, LIMITS.name) }),
      side: (side) => edit({ side: side as Side }),
      switch: (text, key) => edit({ [key]: !!text }),
      hazardStorey: (storey) => chosenStoreys.set(work, storey),
    };
    this.actions = {
      ...siteActions(scene, work, now),
      ...clockActions(scene),
      pan: () => panTo(scene, centreOf(now().bounds)),
      panHazard: (id) => {
        const placed = HAZARDS.flatMap((kind) => hazardsOf(now(), kind, now().plan));
        return panTo(scene, placed.find((hazard) => hazard.id === id) ?? refuse("no-hazard"));
      },
      lift: (hazard) => order(scene, "liftHazard", { work, hazard }),
      ladder: () => {
        const mine = occupantsOf(now()).find(({ token }) => owns(game.user, scene.tokens.get(token)?.actor ?? null));
        if (!mine && !game.user.isGM) refuse("no-place");
        return order(scene, "moveLadder", { work, up: !now().ladderUp, token: mine?.token });
      },
      undoHit: () => order(scene, "undoHit", { work }),
      repair: () => order(scene, "repairWork", { work }),
      demolish: async () =>
        (await confirm(t("Work.demolish"), t("Work.demolishHint", { name: now().name }))) &&
        order(scene, "demolishWork", { work }),
    };
  }

  #known(): Work | undefined {
    const work = workById(this.scene, this.work);
    return work && knows(game.user, work) ? work : undefined;
  }

  override get title(): string {
    return this.#known()?.name ?? "";
  }

  protected override view(): WorkView | null {
    const work = this.#known();
    if (!work) return null;
    const { name, plan, hidden, art } = work;
    const job = openJob(work);
    const lastHit = game.user.isGM && work.unrepaired.at(-1);
    return {
      name,
      hidden,
      art,
      ...statusOf(work),
      ...figuresOf(plan, job && costOf(job)),
      icon: iconOf(plan),
      plan: planText(plan),
      site: siteView(work),
      clock: clockView(this.scene),
      occupants: occupantsView(work),
      wear: conditionView(work),
      undoHit: !!lastHit && t("Work.undoHit", { name: lastHit.who.name }),
      repairable: conditionOf(work) === "worn" || work.ablatedHits > 0,
      hazards: hazardsView(work),
      house: houseView(work),
      sides: choices(SIDES, work.side, (side) => t(`Side.${side}`)),
    };
  }
}
